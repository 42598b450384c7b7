//! Known failures, with reasons. An entry that is no longer true fails the gate, so the list cannot rot.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde::Deserialize;

use super::{Entry, Problem, Report, one_line};
use crate::common::json;
use crate::common::yaml::{self, Document, FileError, FormatVersion};
use crate::suite::judge::{Level, Verdict};
use crate::suite::scenario::Spec;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    #[serde(default, rename = "version")]
    _version: FormatVersion,
    known: Option<BTreeMap<String, Known>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    verdict: Verdict,
    reason: String,
    /// The fault is a race, so any verdict is excused.
    #[serde(default)]
    flaky: bool,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let document = Document::read(path)?;
        let baseline: Self = document.parse()?;
        let is_inexcusable =
            |known: &Known| matches!(known.verdict, Verdict::Error | Verdict::Pass | Verdict::Unsupported);
        if let Some((id, known)) = baseline.entries().find(|(_, known)| is_inexcusable(known)) {
            return Err(document.error_at(["known", id], format!("a baseline cannot list `{}`", known.verdict.name())));
        }
        Ok(baseline)
    }

    /// Excuses the known failures in `report`, and makes its problems those that are left.
    pub fn apply(&self, report: &mut Report, spec: &Spec) {
        report.has_baseline = true;
        report.problems = report.results.iter_mut().filter_map(|entry| self.excuse(entry, report.level)).collect();
        report.problems.extend(self.unknown_entries(spec));
    }

    /// Marks `entry` as known, or says why it fails the gate.
    pub fn excuse(&self, entry: &mut Entry, level: Level) -> Option<Problem> {
        let (verdict, fails) = (entry.verdict, entry.verdict.fails(level));
        let (message, fix) = match self.get(&entry.id) {
            _ if verdict == Verdict::Error => (entry.headline(), None),
            None if !fails => return None,
            None => (
                format!("is a new failure, {}", entry.headline()),
                Some(format!("mend the sink, or add under `known`: {}", line(&entry.id, &Known::of(entry)))),
            ),
            Some(known) if known.flaky || fails && known.verdict == verdict => {
                entry.known = fails.then(|| one_line(&known.reason));
                return None;
            }
            Some(known) if fails => (
                format!("was {} and is now {}", known.verdict.name(), entry.headline()),
                Some(format!("mend the sink, or change its entry to: {}", line(&entry.id, &Known::of(entry)))),
            ),
            Some(known) => {
                let now = if verdict == Verdict::Unsupported { "is no longer played" } else { "now passes" };
                (format!("was {} and {now}", known.verdict.name()), Some("remove its entry".to_owned()))
            }
        };
        Some(Problem { id: entry.id.clone(), message, fix })
    }

    pub fn unknown_entries(&self, spec: &Spec) -> Vec<Problem> {
        let unknown = self.entries().filter(|(id, _)| spec.source(id).is_none());
        let problem = |id: &str| Problem {
            id: one_line(id),
            message: format!(
                "names no scenario{}",
                yaml::suggestion(id, spec.sources.iter().map(|source| &*source.id))
            ),
            fix: Some("remove or rename its entry".to_owned()),
        };
        unknown.map(|(id, _)| problem(id)).collect()
    }

    /// Makes the baseline true of `report`. Reasons stay, as do entries for scenarios that were not played.
    pub fn update(&mut self, report: &Report, spec: &Spec) {
        let known = self.known.get_or_insert_default();
        known.retain(|id, _| spec.source(id).is_some());
        for entry in report.results.iter().filter(|entry| entry.verdict != Verdict::Error) {
            let fails = entry.verdict.fails(report.level);
            match known.get(&entry.id) {
                Some(old) if old.flaky || fails && old.verdict == entry.verdict => None,
                _ if fails => known.insert(entry.id.clone(), Known::of(entry)),
                _ => known.remove(&entry.id),
            };
        }
    }

    /// Through a temporary file, so that a failed write costs nobody their reasons.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let lines: String = self.entries().map(|(id, known)| format!("  {}\n", line(id, known))).collect();
        let write = || {
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(
                path.metadata().map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()),
            );
            let mut file = builder.tempfile_in(path.parent().unwrap_or(&path))?;
            write!(file, "version: 1\nknown:\n{lines}")?;
            file.persist(path).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(|error: std::io::Error| FileError::new(path, error))
    }

    fn get(&self, id: &str) -> Option<&Known> {
        self.known.as_ref()?.get(id)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &Known)> {
        self.known.iter().flatten().map(|(id, known)| (id.as_str(), known))
    }
}

impl Known {
    fn of(entry: &Entry) -> Self {
        Self { verdict: entry.verdict, reason: entry.cause().chars().take(160).collect(), flaky: false }
    }
}

fn line(id: &str, known: &Known) -> String {
    let is_bare = id.chars().all(|character| character.is_alphanumeric() || "/-_.".contains(character));
    let (id, flaky) =
        (if is_bare { id.to_owned() } else { json::quoted(id) }, if known.flaky { ", flaky: true" } else { "" });
    format!("{id}: {{ verdict: {}, reason: {}{flaky} }}", known.verdict.name(), json::quoted(&known.reason))
}
