//! Settles one habit of a sink after another.

use serde_json::{Value, json};

use super::file_names::glob_of;
use super::probes::{Probe, Prober};
use super::settings::Settings;
use crate::common::json;
use crate::suite::judge::{Finding, PartOrder, Verdict};
use crate::suite::runner::Runner;
use crate::suite::scenario::Spec;

/// `None` is the standard one.
const QUOTES: [Option<&str>; 6] = [None, Some("'"), Some("`"), Some("|"), Some("~"), Some("^")];

pub struct Detection {
    pub settings: Settings,
    /// What the probes lost even so, each with its probe's title.
    pub losses: Vec<(&'static str, Finding)>,
    /// Some of those are only parts that are out of order by name. The user may excuse that, with `part_order: any`.
    pub has_parts_out_of_order: bool,
}

struct Search<'a> {
    prober: Prober<'a>,
    settings: Settings,
    played: Vec<Probe>,
}

/// What is `declared` stays wherever it reads a probe whole.
pub fn detect(runner: &Runner<'_>, declared: &Settings) -> Result<Detection, String> {
    let spec = Spec::embedded().map_err(|error| error.to_string())?;
    let mut search = Search { prober: Prober { runner, spec: &spec }, settings: declared.clone(), played: Vec::new() };
    if search.table()? {
        search.names()?;
        search.quoting()?;
        search.null()?;
        search.booleans()?;
        search.nesting()?;
        search.late_fields()?;
    }
    let Search { settings, played, .. } = search;
    let faults = played.iter().filter_map(|probe| Some((probe.title, probe.fault(&settings)?)));
    let losses = faults.filter(|(_, finding)| finding.verdict == Verdict::Corrupt).collect();
    let in_any_order = Settings { part_order: PartOrder::Any, ..settings.clone() };
    let has_parts_out_of_order =
        played.iter().any(|probe| !probe.is_read_whole(&settings) && probe.is_read_whole(&in_any_order));
    Ok(Detection { settings, losses, has_parts_out_of_order })
}

impl Search<'_> {
    /// Takes the first of the changes with which the probe is read whole, if it needs one.
    fn settle(&mut self, probe: Probe, changes: impl IntoIterator<Item = Value>) {
        let mut choices = [json!({})].into_iter().chain(changes).map(|change| self.settings.with(&change));
        if let Some(settings) = choices.find(|settings| probe.is_read_whole(settings)) {
            self.settings = settings;
        }
        self.played.push(probe);
    }

    /// Finds the files, the delimiter and the sink's own columns. `false` if there is no table to go on with.
    fn table(&mut self) -> Result<bool, String> {
        let probe = self.prober.plain()?;
        if let Some(finding) = probe.fault(&self.settings).filter(|finding| finding.verdict != Verdict::Corrupt) {
            return Err(format!("the sink did not take plain rows: {}", finding.message));
        }
        if !probe.is_read_whole(&self.settings) {
            self.find_files(&probe)?;
        }
        let header = probe.texts(&self.settings).into_iter().find(|text| !text.is_empty()).unwrap_or_default();
        let header = String::from_utf8_lossy(header.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default());
        // The header is enough to go by, so that a sink which loses rows still gets its dialect.
        let choices = [json!({})].into_iter().chain(syntaxes(&header)).map(|change| self.settings.with(&change));
        let readable = choices.filter_map(|settings| Some((own_columns(&probe, &settings)?, settings)));
        // A quote that is taken for the delimiter also gives the names, with columns of nothing between them.
        let Some((own_columns, settings)) = readable.min_by_key(|(own_columns, _)| own_columns.len()) else {
            self.played.push(probe);
            return Ok(false);
        };
        self.settings = settings;
        let dialect = self.settings.to_dialect().unwrap_or_default();
        let undeclared = own_columns.iter().filter(|name| !dialect.is_extra_column(name.as_bytes()));
        self.settings.extra_columns.extend(undeclared.map(|name| globset::escape(name)));
        if header.ends_with("\r\n") {
            self.settings = self.settings.with(&json!({ "line_ending": "crlf" }));
        }
        self.played.push(probe);
        Ok(true)
    }

    /// The glob takes in every file that holds rows, so that it hides none that is there twice.
    fn find_files(&mut self, probe: &Probe) -> Result<(), String> {
        if probe.is_one_plain_file() {
            self.settings.output = None;
        } else if probe.files_with_rows().next().is_some() {
            // A second run shows which letters of a name are chance.
            let again = self.prober.plain()?;
            let names: Vec<&str> = probe.files_with_rows().chain(again.files_with_rows()).collect();
            self.settings.output = Some(glob_of(&names));
        }
        Ok(())
    }

    fn quoting(&mut self) -> Result<(), String> {
        let delimiter = self.settings.dialect.get("delimiter").and_then(Value::as_str).unwrap_or(",");
        let probe = self.prober.values("a delimiter in a value", &[json!(format!("left{delimiter}right"))])?;
        let unquoted = json!({ "escape": "\\", "escape_unquoted": true });
        self.settle(probe, QUOTES.map(|quote| json!({ "quote": quote })).into_iter().chain([unquoted.clone()]));

        let escapes = [
            json!({ "escape": "\\", "escape_unquoted": null }),
            unquoted,
            json!({ "escape": null, "escape_unquoted": null }),
        ];
        let quote = self.settings.dialect.get("quote").and_then(Value::as_str).unwrap_or("\"").to_owned();
        let probe = self.prober.values("a quote in a value", &[json!(format!("say {quote}yes{quote} now"))])?;
        self.settle(probe, escapes.clone());
        let values = [json!(r"a\b"), json!(r"a\\b"), json!(format!(r"a\{quote}b\"))];
        let probe = self.prober.values("backslashes in a value", &values)?;
        self.settle(probe, escapes);
        Ok(())
    }

    fn names(&mut self) -> Result<(), String> {
        let probe =
            self.prober.play("names", &[json!([{ "id": 1, "firstName": "a", "Last Name": "b", "e-mail": "c" }])])?;
        let spaces = json!({ "replace": " ", "with": "_" });
        let signs = json!({ "replace": r"\W", "with": "_" });
        let mut renamings = vec![Value::Null, json!("lowercase"), json!("uppercase"), json!("snake_case")];
        renamings.push(json!(["snake_case", "uppercase"]));
        for step in [spaces, signs] {
            renamings.extend([json!([step]), json!([step, "lowercase"]), json!([step, "uppercase"])]);
        }
        self.settle(probe, renamings.into_iter().map(|rename| json!({ "rename": rename })));
        if self.settings.dialect.contains_key("rename") {
            let record = json!({ "id": 1, "a b": "a", "a_b": "b", "Word": "c", "word": "d" });
            self.played.push(self.prober.play("names that are nearly alike", &[json!([record])])?);
        }
        Ok(())
    }

    fn null(&mut self) -> Result<(), String> {
        let probe = self.prober.values("null", &[json!("a"), Value::Null, json!("b"), Value::Null])?;
        // A null that is written as a value of another type has become that value.
        let is_a_word = |cell: &String| !json::is_number(cell) && cell.to_lowercase().parse::<bool>().is_err();
        let word = probe.cell(&self.settings, 2).filter(is_a_word);
        self.settle(probe, word.map(|word| json!({ "null": word })));
        if let Some(word) = self.settings.dialect.get("null") {
            self.played.push(self.prober.values("text that looks like null", &[word.clone(), Value::Null])?);
        }
        Ok(())
    }

    /// With a null among them, words that cannot be told from it are not taken.
    fn booleans(&mut self) -> Result<(), String> {
        let probe = self.prober.values("booleans", &[json!(true), json!(false), Value::Null])?;
        let words = probe.cell(&self.settings, 1).zip(probe.cell(&self.settings, 2));
        self.settle(probe, words.map(|words| json!({ "booleans": words })));
        Ok(())
    }

    /// A sink that makes parts may start one for each new field, which shows whether their names keep them in order.
    fn late_fields(&mut self) -> Result<(), String> {
        if self.settings.output.is_some() {
            let batches = ["a", "b", "c", "d", "e", "f"].map(|key| json!([{ "id": key, key: "late" }]));
            self.played.push(self.prober.play("fields that appear late", &batches)?);
        }
        Ok(())
    }

    fn nesting(&mut self) -> Result<(), String> {
        let probe = self.prober.values("an object", &[json!({ "inner": "a", "other": "b" })])?;
        let names = probe.rows(&self.settings).into_iter().flatten().map(|(name, _)| name.to_lowercase());
        let separators = names.filter_map(|name| Some(name.strip_prefix("word")?.strip_suffix("inner")?.to_owned()));
        let changes: Vec<_> = separators.map(|it| json!({ "nested": "flatten", "separator": it })).collect();
        self.settle(probe, changes);
        let probe = self.prober.values("an array", &[json!(["a", "b"])])?;
        self.settle(probe, [0, 1].map(|first| json!({ "nested": "flatten", "first_index": first })));
        Ok(())
    }
}

/// Each delimiter and quote that a header may have been written with.
fn syntaxes(header: &str) -> Vec<Value> {
    let mut syntaxes = Vec::new();
    for quote in QUOTES {
        let gaps = header.trim_end_matches(['\r', '\n']).split(|it: char| it.is_alphanumeric() || it == '_');
        for gap in gaps.map(|gap| gap.replace(quote.unwrap_or("\""), "")).filter(|gap| !gap.is_empty()) {
            let delimiter = if gap == "," { None } else { Some(gap) };
            syntaxes.push(json!({ "delimiter": delimiter, "quote": quote }));
        }
    }
    syntaxes
}

/// The columns besides the plain probe's own. `None` if these settings do not find the probe's.
fn own_columns(probe: &Probe, settings: &Settings) -> Option<Vec<String>> {
    settings.to_dialect()?;
    let names = probe.rows(settings).into_iter().next()?.into_iter().map(|(name, _)| name);
    let (probed, own): (Vec<_>, Vec<_>) = names.partition(|name| matches!(&*name.to_lowercase(), "id" | "word"));
    (probed.len() == 2).then_some(own)
}
