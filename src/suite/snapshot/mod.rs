//! An observation as readable text, the same on every run, for golden files.

mod changes;
mod fold;

use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use regex::Regex;

pub use self::changes::{Edits, edits};
pub use self::fold::folded;
use crate::common::escape;
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, Observation, Outcome, parts_named};
use crate::suite::report::steps;
use crate::suite::scenario::{Action, AtLimit, Expected, Role, Scenario, Step};

/// Past this many steps, repeats are folded.
const MAX_LISTED_STEPS: usize = 40;

/// In a part's name, with the number that follows when two share a second.
static TIMESTAMP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-[0-9]{14}(_[0-9]{6})?\.").expect("it is a constant"));

pub struct Snapshot<'a>(pub &'a Scenario, pub &'a Observation);

impl Display for Snapshot<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(scenario, observation) = *self;
        let mut lines = String::new();
        for (step, result) in scenario.steps.iter().zip(&observation.steps) {
            let outcome = if step.is_race() {
                "(depends on timing)".to_owned()
            } else {
                steps::outcome(result).replace('\n', "\\n")
            };
            lines += &format!("{} -> {}\n", steps::call(step), outcome.trim_end());
            // How much comes before an error depends on how far ahead the source has read.
            if matches!(result.outcome, Outcome::Done { .. }) {
                let records: String = result.pages.iter().flatten().flat_map(|record| [record, "\n"]).collect();
                lines.extend(folded(records.as_bytes()).iter().map(|line| format!("  | {line}\n")));
            }
            if let (Action::Check(expected), Some(files)) = (&step.action, &result.files) {
                lines += &self
                    .files(files, |name| {
                        expected.keys().any(|pattern| pattern == name || parts_named(pattern, files).contains(&name))
                    })
                    .lines()
                    .map(|line| format!("    {line}\n"))
                    .collect::<String>();
            }
        }
        if scenario.steps.len() > MAX_LISTED_STEPS {
            lines = folded(lines.as_bytes()).join("\n") + "\n";
        }
        // What a killed sink leaves beside its output has no fixed name or content.
        let leaves_litter = scenario.steps.iter().rfind(|step| step.ends_run()).is_some_and(Step::kills)
            || scenario
                .runs()
                .next_back()
                .and_then(|run| run.file_limit)
                .is_some_and(|limit| limit.then == AtLimit::Kill);
        // A pipeline's bookmarks hold paths and times.
        let files = self.files(&observation.files, |name| {
            !(leaves_litter || scenario.role == Role::Pipeline && name.starts_with("state/"))
                || scenario.expect.contains_key(name)
        });
        let text = format!("{lines}\n{}", if files.is_empty() { "no files\n" } else { &files });
        let may_roll = matches!(scenario.role, Role::RollingSink | Role::Pipeline);
        out.write_str(&if may_roll { TIMESTAMP.replace_all(&text, "-{timestamp}.") } else { text.as_str().into() })
    }
}

impl Snapshot<'_> {
    fn files(&self, files: &Files, is_shown: impl Fn(&String) -> bool) -> String {
        let shown = files.iter().filter(|(name, _)| is_shown(name));
        shown.map(|(name, entry)| format!("{}{}\n", escape::bytes(name.as_bytes()), self.entry(name, entry))).collect()
    }

    fn entry(&self, name: &str, entry: &Entry) -> String {
        let (bytes, mode) = match entry {
            Entry::File { bytes, mode } => (bytes, mode),
            Entry::Symlink(target) => return format!(": a link to {}", escape::bytes(target.as_bytes())),
            Entry::Folder => return ": a folder".to_owned(),
            Entry::Other(what) => return format!(": {what}"),
        };
        if !self.0.role.is_sink()
            && matches!(self.0.existing.get(name), Some(Entry::File { bytes: given, .. }) if given == bytes)
        {
            return ": as given".to_owned();
        }
        if self.0.steps.iter().any(Step::is_race) {
            return ": (depends on timing)".to_owned();
        }
        // Other permissions follow the user's umask.
        let has_pinned_mode = matches!(self.0.expect.get(name), Some(Expected::Text { mode: Some(_), .. }));
        let mut text = match mode {
            Some(mode) if has_pinned_mode => format!(" (mode {mode:o})"),
            _ => String::new(),
        };
        let codec = Codec::by_magic(bytes);
        let decoded = codec.decode(bytes);
        text += if bytes.is_empty() { ": empty" } else { ":" };
        for (index, member) in decoded.members.iter().enumerate() {
            if codec != Codec::Plain {
                text += &format!("\n  {} member {}:", codec.name(), index + 1);
            }
            text.extend(self.content(member).iter().map(|line| format!("\n  | {line}")));
        }
        text + if decoded.damage.is_some() { "\n  then bytes that do not decode" } else { "" }
    }

    fn content(&self, text: &[u8]) -> Vec<String> {
        if !self.0.steps.iter().any(|step| matches!(step.action, Action::WriteConcurrently(_))) {
            return folded(text);
        }
        // Concurrent batches land in any order. Shorter lines go first, so that numbers count up and fold.
        let mut lines: Vec<&[u8]> = text.split_inclusive(|byte| *byte == b'\n').collect();
        lines.sort_by_key(|line| (line.len(), *line));
        std::iter::once("(lines sorted)".to_owned()).chain(folded(&lines.concat())).collect()
    }
}
