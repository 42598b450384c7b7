//! From a cause to a small scenario that shows it.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::run::{BATCH, Trial, lines};
use crate::common::json;
use crate::suite::fuzz::printable;
use crate::suite::judge::matching::{Sort, Want};
use crate::suite::judge::{Kind, Level};
use crate::suite::scenario::{Batch, Scenario, Source, Spec};
use crate::suite::shrink::shrink;
use crate::suite::verify::read::Input;
use crate::suite::verify::report::Cause;

/// How long one cause may be shrunk.
const BUDGET: Duration = Duration::from_secs(20);
/// A sink that guesses types or columns looks at its first records. These counts pass the usual samples.
const SAMPLES: [usize; 4] = [1, 128, 2048, 32_768];

pub struct Saved {
    pub id: String,
    pub yaml: String,
}

/// The records that may have a part in a fault.
struct Context {
    first: Batch,
    /// They end with the record at fault.
    last: Batch,
}

/// `None` if no few of the records make a scenario that the sink fails in this way.
pub fn shrunk(trial: &Trial<'_>, records: &Input, cause: &Cause, spec: &Spec) -> io::Result<Option<Saved>> {
    let context = Context::read(records, cause.places.iter().find_map(|place| place.record))?;
    let deadline = Instant::now() + BUDGET;
    let shows = |batches: &[Batch]| -> io::Result<bool> {
        let input = Input::of_bytes("records", batches.concat().join("\n").into_bytes());
        let found = trial.run(&input, true, tempfile::tempdir()?.path()).map_or(Vec::new(), |found| found.causes);
        Ok(found.iter().any(|other| (other.kind, &other.field) == (cause.kind, &cause.field)))
    };
    for candidate in context.candidates(cause.field.as_deref()).take_while(|_| !(trial.runner.stop)()) {
        let mut batches: Vec<Batch> = candidate.chunks(BATCH).map(<[String]>::to_vec).collect();
        if !shows(&batches)? {
            continue;
        }
        let Some(scenario) = load(spec, yaml(trial, cause, &batches)) else { continue };
        let played = trial.runner.play(&scenario);
        if !played.judgement.verdict.fails(Level::Data) {
            continue;
        }
        // A run of equal records is as short to write as one.
        let is_small = candidate.chunk_by(String::eq).count() <= 2 && candidate.len() > BATCH;
        if !is_small && let Some((smaller, _)) = shrink(trial.runner, &scenario, &played, deadline) {
            let smaller: Vec<Batch> = smaller.steps.iter().flat_map(|step| step.action.batches()).cloned().collect();
            if shows(&smaller)? {
                batches = smaller;
            }
        }
        let yaml = yaml(trial, cause, &batches);
        // The content's hash keeps one run from overwriting what another found.
        return Ok(Some(Saved { id: format!("{}-{:08x}", cause.kind.name(), crc32fast::hash(yaml.as_bytes())), yaml }));
    }
    Ok(None)
}

impl Context {
    /// `culprit` is the number of the record at fault, where that is known.
    fn read(records: &Input, culprit: Option<u64>) -> io::Result<Self> {
        let most = SAMPLES[SAMPLES.len() - 1];
        let (mut first, mut last) = (Vec::new(), VecDeque::new());
        for (line, number) in lines(records)?.zip(1..).take(culprit.map_or(most, |number| most.max(number as usize))) {
            let line = line?;
            if first.len() < most {
                first.push(line.clone());
            }
            if culprit.is_some_and(|culprit| number <= culprit) {
                last.drain(..usize::from(last.len() == BATCH));
                last.push_back(line);
            }
        }
        Ok(Self { first, last: last.into() })
    }

    /// The simplest first: with only the field at fault, and then with all.
    fn candidates(&self, field: Option<&str>) -> impl Iterator<Item = Batch> {
        let narrow = field.map(|field| self.with_only(field));
        let whole = Self { first: self.first.clone(), last: self.last.clone() };
        narrow.into_iter().chain([whole]).flat_map(|Self { first, last }| {
            let culprit = Vec::from_iter(last.last().cloned());
            let mut candidates = vec![culprit.clone()];
            if let Some(record) = first.first().filter(|_| !culprit.is_empty()) {
                candidates.extend(SAMPLES.map(|count| [vec![record.clone(); count], culprit.clone()].concat()));
            }
            candidates.push(last);
            candidates.extend(SAMPLES.map(|count| [&first[..count.min(first.len())], &culprit].concat()));
            candidates.dedup();
            candidates.into_iter().filter(|candidate| !candidate.is_empty())
        })
    }

    /// The field, beside a constant, so that no record is empty and no other data is given away.
    fn with_only(&self, field: &str) -> Self {
        let other = if field == "n" { "m" } else { "n" };
        let narrowed = |record: &String| {
            let fields = json::fields(record).unwrap_or_default();
            json::object([(other, "1")].into_iter().chain(fields.get(field).map(|value| (field, value.get()))))
        };
        Self { first: self.first.iter().map(narrowed).collect(), last: self.last.iter().map(narrowed).collect() }
    }
}

fn load(spec: &Spec, yaml: String) -> Option<Scenario> {
    spec.load(&Source { id: "records".into(), file: "records.yaml".into(), text: yaml.into() }).ok()
}

fn yaml(trial: &Trial<'_>, cause: &Cause, batches: &[Batch]) -> String {
    let sort = || {
        let fields = json::fields(batches.iter().flatten().last()?)?;
        Some(Want::of_json(fields.get(cause.field.as_ref()?)?.get(), false).sort)
    };
    let rule = match cause.kind {
        Kind::MissingColumn => "COL-1",
        Kind::ChangedValue | Kind::LostValue => match sort() {
            Some(Sort::Null) => "CELL-1",
            Some(Sort::Boolean) => "CELL-3",
            Some(Sort::Number) => "CELL-4",
            Some(Sort::Nested) => "CELL-6",
            _ => "CELL-2",
        },
        Kind::NotJson => "CELL-6",
        Kind::LikeNull => "CELL-7",
        Kind::StrayQuote | Kind::OpenQuote => "QUOTE-1",
        Kind::RaggedRow => "ROW-2",
        _ => "ROW-1",
    };
    let field = cause.field.as_ref().map(|field| format!(", in the field `{field}`")).unwrap_or_default();
    let title = printable(&json::quoted(&format!("{}{field}", cause.kind.title())));
    let config = trial.config().0;
    let config =
        if config.is_empty() { String::new() } else { format!("config: {}\n", serde_json::Value::from(config)) };
    let steps: String = batches.iter().map(|batch| format!("  - {}\n", write_step(batch))).collect();
    format!(
        "title: {title}\nrules: [{rule}]\n{config}steps:\n{steps}  - close\nexpect:\n  out.csv: {{ acknowledged: true }}\n"
    )
}

fn write_step(batch: &Batch) -> String {
    let part = |run: &[String]| {
        let text = printable(&json::quoted(&run[0]));
        if run.len() == 1 {
            format!("\n      - {text}")
        } else {
            format!("\n      - {{ repeat: {}, text: {text} }}", run.len())
        }
    };
    format!("write_json:{}", batch.chunk_by(String::eq).map(part).collect::<String>())
}
