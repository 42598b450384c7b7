//! A scenario's steps and their outcomes, in words.

use crate::common::escape;
use crate::suite::observation::{Entry, Observation, Outcome, StepResult};
use crate::suite::scenario::{Action, Crash, FileSystem, Hazards, Scenario, Step};

const MAX_SHOWN_STEPS: usize = 12;
const MAX_SHOWN_CHARS: usize = 90;

/// The existing files, then the numbered steps near `focus`.
pub fn around(scenario: &Scenario, observation: &Observation, focus: Option<usize>) -> Vec<String> {
    let last = observation.steps.iter().rposition(|result| result.outcome != Outcome::Skipped).unwrap_or(0);
    let first = (focus.unwrap_or(last) + 1).saturating_sub(MAX_SHOWN_STEPS);
    let steps =
        scenario.steps.iter().zip(&observation.steps).enumerate().take(last + 1).skip(first).take(MAX_SHOWN_STEPS);
    let steps = steps.map(|(index, (step, result))| {
        format!("{}. {} -> {}", index + 1, call(step), cut(&outcome(result).replace('\n', " ")))
    });
    scenario
        .existing
        .iter()
        .take(4)
        .map(|(name, entry)| format!("given {}", file(name, Some(entry))))
        .chain(steps)
        .collect()
}

pub fn call(step: &Step) -> String {
    let detail = match &step.action {
        Action::Open(run) => {
            let limit = run.file_limit.map(|limit| format!(", with files limited to {} bytes", limit.bytes));
            format!(" {}{}", cut(&serde_json::Value::from(run.config.0.clone()).to_string()), limit.unwrap_or_default())
                + &hazards(&run.hazards)
        }
        Action::Write(batch) if batch.len() > 4 => {
            format!(" {} records: {}", batch.len(), cut(&batch[..2].join(","))) + ",…"
        }
        Action::Write(batch) => format!(" [{}]", cut(&batch.join(","))),
        Action::WriteConcurrently(batches) => format!(" {} batches", batches.len()),
        Action::Put(changes) => {
            changes.iter().map(|(name, entry)| format!(" {}", file(name, entry.as_ref()))).collect()
        }
        Action::Move(names) => names.iter().map(|(old, new)| format!(" {old} to {new}")).collect(),
        Action::Touch(times) => format!(" {}", serde_json::json!(times)),
        _ => String::new(),
    };
    let writer = if step.writer > 0 { "writer 2: " } else { "" };
    let kill = if step.kill_during { ", killed meanwhile" } else { "" };
    format!("{writer}{}{}{kill}", step.action.name(), escape::prose(&detail))
}

fn hazards(hazards: &Hazards) -> String {
    let mut words = String::new();
    if !hazards.fail_each.is_empty() {
        let kinds: Vec<_> = hazards.fail_each.iter().map(|kind| format!("{kind:?}").to_lowercase()).collect();
        words += &format!(", failing each {}", kinds.join(" and "));
    }
    words += match hazards.crash {
        None => "",
        Some(Crash::Kill) => ", killed at each call",
        Some(Crash::PowerCut(FileSystem::Ext4)) => ", with a power cut on ext4 at each call",
        Some(Crash::PowerCut(FileSystem::Posix)) => ", with a power cut under POSIX at each call",
    };
    words + if hazards.no_leaks { ", counting descriptors" } else { "" }
}

pub fn outcome(result: &StepResult) -> String {
    let outcome = match &result.outcome {
        Outcome::Done { written: Some(count) } => format!("ok, {count} written"),
        Outcome::Done { written: None } if !result.pages.is_empty() => {
            format!("ok, {} read", result.pages.iter().map(Vec::len).sum::<usize>())
        }
        Outcome::Done { written: None } => "ok".to_owned(),
        Outcome::Refused(error) => format!("error: {error}"),
        Outcome::Unanswered => "no reply".to_owned(),
        Outcome::Broke(cause) => cause.clone(),
        Outcome::Skipped => "skipped".to_owned(),
    };
    escape::prose(&result.warnings.iter().fold(outcome, |text, warning| format!("{text}; warning: {warning}")))
}

fn file(name: &str, entry: Option<&Entry>) -> String {
    let content = match entry {
        Some(Entry::File { bytes, .. }) => match crate::suite::members::Codec::by_magic(bytes) {
            crate::suite::members::Codec::Plain => escape::quoted(bytes),
            codec => {
                let decoded = codec.decode(bytes);
                format!(
                    "{} of {}{}",
                    codec.name(),
                    escape::quoted(&decoded.members.concat()),
                    decoded.damage.map_or("", |_| ", then damage")
                )
            }
        },
        Some(Entry::Symlink(target)) => format!("a link to {target}"),
        Some(Entry::Folder | Entry::Other(_)) => "a folder".to_owned(),
        None => "deleted".to_owned(),
    };
    escape::prose(&format!("{name}: {content}"))
}

fn cut(text: &str) -> String {
    text.char_indices().nth(MAX_SHOWN_CHARS).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
