//! Small runs, each of which shows one habit of a sink.

use serde_json::{Value, json};

use super::settings::Settings;
use crate::suite::judge::{Finding, Level, Verdict, judge};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Observation, bytes_at};
use crate::suite::runner::Runner;
use crate::suite::scenario::{Scenario, Source, Spec};

const PATH: &str = "out.csv";
/// Each plain record holds this, so that the files with rows can be told from a sink's others.
const MARKER: &str = "probeword";

/// One run of the sink, and what it left.
pub struct Probe {
    pub title: &'static str,
    scenario: Scenario,
    observation: Observation,
}

pub struct Prober<'a> {
    pub runner: &'a Runner<'a>,
    pub spec: &'a Spec,
}

impl Prober<'_> {
    /// Enough rows and batches that a sink which makes small parts makes several.
    pub fn plain(&self) -> Result<Probe, String> {
        let record = |id| json!({ "id": id, "word": format!("{MARKER}{id}") });
        let batches = [1, 5, 9].map(|first| (first..first + 4).map(record).collect());
        self.play("plain rows", &batches)
    }

    /// One record for each value, which stands under `word`.
    pub fn values(&self, title: &'static str, values: &[Value]) -> Result<Probe, String> {
        let records = values.iter().zip(1..).map(|(value, id)| json!({ "id": id, "word": value }));
        self.play(title, &[records.collect()])
    }

    pub fn play(&self, title: &'static str, batches: &[Value]) -> Result<Probe, String> {
        let steps: Vec<Value> = batches.iter().map(|batch| json!({ "write": batch })).chain([json!("close")]).collect();
        let file =
            json!({ "title": title, "rules": ["ROW-1"], "steps": steps, "expect": { PATH: { "acknowledged": true } } });
        let source = Source { id: "probe".into(), file: "probe".into(), text: file.to_string().into() };
        let scenario = self.spec.load(&source).map_err(|error| error.to_string())?;
        let played = self.runner.play(&scenario);
        match played.judgement.findings.first() {
            Some(finding) if matches!(finding.verdict, Verdict::Error | Verdict::Unsupported) => {
                Err(format!("cannot play a probe: {}", finding.message))
            }
            _ => Ok(Probe { title, scenario, observation: played.observation }),
        }
    }
}

impl Probe {
    /// The gravest thing that is wrong when the files are read with these settings.
    pub fn fault(&self, settings: &Settings) -> Option<Finding> {
        let dialect = settings.to_dialect().unwrap_or_default();
        let findings = judge(&self.scenario, &self.observation, &dialect, Level::Data).findings;
        findings.into_iter().find(|finding| finding.verdict.fails(Level::Data))
    }

    pub fn is_read_whole(&self, settings: &Settings) -> bool {
        settings.to_dialect().is_some() && self.fault(settings).is_none()
    }

    /// The names of the files that hold a plain probe's rows. A copy of the JSON is no such file.
    pub fn files_with_rows(&self) -> impl Iterator<Item = &str> {
        let has_rows = |text: Vec<u8>| {
            memchr::memmem::find(&text, MARKER.as_bytes()).is_some() && !matches!(text.first(), Some(b'{' | b'['))
        };
        self.observation.files.iter().filter_map(move |(name, entry)| match entry {
            Entry::File { bytes, .. } if !format!("/{name}").contains("/.") && has_rows(decoded(bytes)) => {
                Some(&**name)
            }
            _ => None,
        })
    }

    pub fn is_one_plain_file(&self) -> bool {
        let is_plain = |bytes| Codec::by_magic(bytes) == Codec::Plain;
        self.files_with_rows().eq([PATH]) && bytes_at(&self.observation.files, PATH).is_some_and(is_plain)
    }

    /// The text of each of the output's files.
    pub fn texts(&self, settings: &Settings) -> Vec<Vec<u8>> {
        let files = &self.observation.files;
        let names = match settings.to_dialect().and_then(|dialect| dialect.output) {
            Some(output) => output.parts(PATH, files).into_iter().map(String::as_str).collect(),
            None => vec![PATH],
        };
        names.into_iter().filter_map(|name| bytes_at(files, name)).map(decoded).collect()
    }

    /// Each data row, as its columns' names and its cells.
    pub fn rows(&self, settings: &Settings) -> Vec<Vec<(String, String)>> {
        let dialect = settings.to_dialect().unwrap_or_default();
        let text_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut rows = Vec::new();
        for text in self.texts(settings) {
            let sheet = dialect.sheet(&text, b",", true);
            let names = sheet.names();
            for row in sheet.data_rows() {
                rows.push(
                    names.iter().zip(row.cells).map(|(name, cell)| (text_of(name), text_of(&cell.text))).collect(),
                );
            }
        }
        rows
    }

    /// The cell that holds the value of this number, counted from 1, among those given to `Prober::values`.
    pub fn cell(&self, settings: &Settings, id: usize) -> Option<String> {
        let under = |row: &[(String, String)], key: &str| {
            row.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, cell)| cell.clone())
        };
        let rows = self.rows(settings);
        under(rows.iter().find(|row| under(row, "id") == Some(id.to_string()))?, "word")
    }
}

fn decoded(bytes: &[u8]) -> Vec<u8> {
    Codec::by_magic(bytes).decode(bytes).members.concat()
}
