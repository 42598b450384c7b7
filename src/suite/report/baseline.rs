//! Known failures, with reasons. An entry that is no longer true fails the gate, so the list cannot rot.

use std::path::Path;

use super::baseline_file::{self, Known, KnownFailures, line};
use super::cause::causes;
use super::entry::{Entry, one_line};
use super::model::{Problem, Report};
use crate::common::yaml::{self, FileError};
use crate::suite::judge::{Level, Verdict};
use crate::suite::scenario::Spec;

const MAX_SEEN_CHARS: usize = 160;

#[derive(Debug, Default)]
pub struct Baseline(KnownFailures);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        baseline_file::read(path).map(Self)
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        baseline_file::write(&self.0, path).map_err(|error| FileError::new(path, error))
    }

    /// Excuses the known failures in `report`, and makes its problems those that are left.
    pub fn apply(&self, report: &mut Report, spec: &Spec) {
        report.has_baseline = true;
        report.problems = report.results.iter_mut().filter_map(|entry| self.excuse(entry, report.level)).collect();
        report.problems.extend(self.unknown_entries(spec));
    }

    /// Marks `entry` as known, or says why it fails the gate.
    pub fn excuse(&self, entry: &mut Entry, level: Level) -> Option<Problem> {
        let fails = entry.verdict.fails(level);
        let as_it_is = || line(&entry.id, &Known::of(entry));
        let (message, fix) = match self.0.get(&entry.id) {
            _ if entry.verdict == Verdict::Error => (entry.headline(), None),
            None if !fails => return None,
            None => (
                format!("is a new failure, {}", entry.headline()),
                Some(format!("mend the sink, or add under a cause: {}", as_it_is())),
            ),
            Some(known) if known.excuses(entry, level) => {
                if fails {
                    entry.known = Some(one_line(known.reason.as_ref().unwrap_or(&known.cause)));
                }
                return None;
            }
            Some(known) if fails => {
                let was = known.in_words();
                let change = if known.verdict == entry.verdict { "has other damage: it was" } else { "was" };
                let problem = (
                    format!("{change} {was}; it is now {}", entry.headline()),
                    Some(format!("mend the sink, or change its entry to: {}", as_it_is())),
                );
                entry.was = Some(was);
                problem
            }
            Some(known) => {
                let now = if entry.verdict == Verdict::Unsupported { "is no longer played" } else { "now passes" };
                (format!("was {} and {now}", known.verdict.name()), Some("remove its entry".to_owned()))
            }
        };
        Some(Problem { id: entry.id.clone(), message, fix })
    }

    pub fn unknown_entries(&self, spec: &Spec) -> Vec<Problem> {
        let unknown = self.0.keys().filter(|id| spec.source(id).is_none());
        let problem = |id: &String| Problem {
            id: one_line(id),
            message: format!(
                "names no scenario{}",
                yaml::suggestion(id, spec.sources.iter().map(|source| &*source.id))
            ),
            fix: Some("remove or rename its entry".to_owned()),
        };
        unknown.map(problem).collect()
    }

    /// Makes the baseline true of `report`. Reasons stay, as do entries for scenarios that were not played.
    pub fn update(&mut self, report: &Report, spec: &Spec) {
        self.0.retain(|id, _| spec.source(id).is_some());
        for entry in report.results.iter().filter(|entry| entry.verdict != Verdict::Error) {
            let old = self.0.remove(&entry.id);
            let new = match old {
                Some(old) if old.flaky => old,
                _ if !entry.verdict.fails(report.level) => continue,
                Some(old) if old.excuses(entry, report.level) => old.completed(entry),
                _ => Known::of(entry),
            };
            self.0.insert(entry.id.clone(), new);
        }
        // A part of the suite is too little evidence to move known failures to other causes.
        let is_whole = self.0.keys().all(|id| report.entry(id).is_some());
        for cause in causes(&report.results, |entry| entry.verdict.fails(report.level)) {
            for id in &cause.scenarios {
                if let Some(known) = self.0.get_mut(id)
                    && (is_whole || known.cause.is_empty())
                {
                    known.cause = cause.title.clone();
                }
            }
        }
    }
}

impl Known {
    fn of(entry: &Entry) -> Self {
        Self {
            verdict: entry.verdict,
            damage: entry.damage.clone(),
            seen: Some(entry.summary().chars().take(MAX_SEEN_CHARS).collect()),
            reason: None,
            flaky: false,
            cause: String::new(),
        }
    }

    fn excuses(&self, entry: &Entry, level: Level) -> bool {
        self.flaky || entry.verdict.fails(level) && !entry.differs_from(self.verdict, self.damage.as_deref())
    }

    /// With the damage that a version 1 file lacks. Such a file's first reasons were only the damage in words.
    fn completed(self, entry: &Entry) -> Self {
        let new = Self::of(entry);
        Self {
            reason: if self.reason == new.seen { None } else { self.reason },
            damage: new.damage,
            seen: self.seen.or(new.seen),
            ..self
        }
    }

    fn in_words(&self) -> String {
        let damage = self.seen.as_ref().or(self.damage.as_ref()).map(|words| format!(": {}", one_line(words)));
        format!("{}{}", self.verdict.name(), damage.unwrap_or_default())
    }
}
