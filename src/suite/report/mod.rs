//! Verdicts as a report. The JSON form is the report itself; every other format is made from it.

mod baseline;
mod diff;
mod excerpt;
pub mod html;
pub mod junit;
pub mod markdown;
pub(crate) mod steps;
pub mod text;

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use self::baseline::Baseline;
pub use self::diff::Diff;
pub use self::excerpt::Excerpt;
use crate::common::escape;
use crate::common::yaml::{FileError, FormatVersion};
use crate::suite::adapter::Adapter;
use crate::suite::judge::{Level, Verdict};
use crate::suite::runner::Played;
use crate::suite::scenario::{Rule, Scenario, Spec};

/// How much of a message or of stderr a report keeps.
const MAX_PROSE_CHARS: usize = 2000;

#[derive(Debug, Deserialize, Serialize)]
pub struct Report {
    pub version: FormatVersion,
    /// The release whose scenarios were played.
    pub sinkspec: String,
    pub sink: Subject,
    pub level: Level,
    pub summary: IndexMap<Verdict, usize>,
    /// Why the run fails its gate. Empty if it passes.
    pub problems: Vec<Problem>,
    pub has_baseline: bool,
    pub results: Vec<Entry>,
    pub rules: IndexMap<String, Rule>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Subject {
    pub name: String,
    pub version: Option<String>,
    pub options: Option<String>,
    pub features: Vec<String>,
}

/// One scenario's result. Every text in it is safe to print: control characters are escaped.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub id: String,
    pub verdict: Verdict,
    pub rules: Vec<String>,
    pub title: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The command that plays it again and keeps its files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rerun: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept_folder: Option<String>,
    /// The baseline's reason, if it excuses this verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Note {
    pub kind: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Excerpt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Excerpt>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Problem {
    pub id: String,
    pub message: String,
    /// What to change in the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Report {
    pub fn new(adapter: &Adapter, version: Option<&str>, level: Level, spec: &Spec, results: Vec<Entry>) -> Self {
        let count = |verdict| (verdict, results.iter().filter(|entry| entry.verdict == verdict).count());
        let named_rules = results.iter().flat_map(|entry| &entry.rules).filter_map(|id| spec.rules.get(id));
        let mut rules: IndexMap<_, _> =
            named_rules.map(|rule| (rule.id.clone(), Rule { text: one_line(&rule.text), ..rule.clone() })).collect();
        rules.sort_keys();
        let failures = results.iter().filter(|entry| entry.verdict.fails(level));
        Self {
            version: FormatVersion,
            sinkspec: env!("CARGO_PKG_VERSION").to_owned(),
            sink: Subject {
                name: one_line(&adapter.name),
                version: version.map(one_line),
                options: adapter.options.as_deref().map(one_line),
                features: adapter.features.iter().map(|feature| feature.name().to_owned()).collect(),
            },
            level,
            summary: Verdict::ALL.into_iter().map(count).collect(),
            problems: failures
                .map(|entry| Problem { id: entry.id.clone(), message: entry.headline(), fix: None })
                .collect(),
            has_baseline: false,
            rules,
            results,
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = std::io::read_to_string(crate::common::yaml::open_text(path)?)
            .map_err(|error| FileError::new(path, error))?;
        serde_json::from_str(&text).map_err(|error| {
            FileError::new(path, format!("not a report from `sinkspec check --format json`: {error}"))
                .at(error.line().max(1))
        })
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.summary.get(&verdict).copied().unwrap_or(0)
    }

    pub fn judged(&self) -> usize {
        self.results.iter().filter(|entry| !matches!(entry.verdict, Verdict::Unsupported | Verdict::Error)).count()
    }

    /// The results that fail the gate, `corrupt` first.
    pub fn failures(&self) -> Vec<&Entry> {
        let mut failures: Vec<_> =
            self.results.iter().filter(|entry| entry.verdict.fails(self.level) && entry.known.is_none()).collect();
        failures.sort_by_key(|entry| Verdict::ALL.iter().position(|verdict| *verdict == entry.verdict));
        failures
    }

    /// Such as `3 corrupt, 540 pass`.
    pub fn tally(&self) -> String {
        let counts = self.summary.iter().filter(|(_, count)| **count > 0);
        counts.map(|(verdict, count)| format!("{count} {}", verdict.name())).collect::<Vec<_>>().join(", ")
    }
}

impl Subject {
    pub fn label(&self) -> String {
        self.version.as_ref().map_or_else(|| self.name.clone(), |version| format!("{} {version}", self.name))
    }
}

impl Entry {
    pub fn new(scenario: &Scenario, played: &Played) -> Self {
        let (verdict, findings) = (played.judgement.verdict, &played.judgement.findings);
        let is_at_fault = verdict > Verdict::Pass;
        let note = |finding: &crate::suite::judge::Finding| {
            let step = finding.step.map(|step| format!("step {}: ", step + 1)).unwrap_or_default();
            let file = finding.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
            let evidence = finding.evidence.as_ref();
            Note {
                kind: finding.kind.to_owned(),
                message: shortened(&format!("{step}{file}{}", finding.message)),
                expected: evidence
                    .and_then(|evidence| evidence.expected.as_ref())
                    .map(|(text, at)| Excerpt::around(text, *at)),
                actual: evidence.map(|evidence| Excerpt::around(&evidence.actual.0, evidence.actual.1)),
            }
        };
        let focus = findings.iter().find_map(|finding| finding.step);
        Self {
            id: one_line(&scenario.id),
            verdict,
            rules: scenario.rules.clone(),
            title: one_line(&scenario.title),
            findings: findings.iter().take(8).map(note).collect(),
            steps: if is_at_fault { steps::around(scenario, &played.observation, focus) } else { Vec::new() },
            stderr: if is_at_fault { shortened(played.observation.stderr.trim()) } else { String::new() },
            rerun: None,
            kept_folder: played.kept_folder.as_ref().map(|folder| folder.display().to_string()),
            known: None,
        }
    }

    pub fn area(&self) -> &str {
        self.id.split_once('/').map_or("other", |(area, _)| area)
    }

    /// The first line of the gravest finding.
    pub fn cause(&self) -> &str {
        self.findings.first().and_then(|note| note.message.lines().next()).unwrap_or_default()
    }

    pub fn headline(&self) -> String {
        format!("{}: {}", self.verdict.name(), self.cause())
    }
}

fn one_line(text: &str) -> String {
    escape::prose(text.trim()).replace('\n', " ")
}

/// Keeps both ends: an error tends to start with its subject and end with its cause.
fn shortened(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= MAX_PROSE_CHARS {
        return escape::prose(text);
    }
    let (start, end) = (&characters[..MAX_PROSE_CHARS / 4], &characters[characters.len() - MAX_PROSE_CHARS * 3 / 4..]);
    escape::prose(&start.iter().chain(&['…']).chain(end).collect::<String>())
}
