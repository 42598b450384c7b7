//! One scenario's result.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use super::steps;
use crate::common::escape;
use crate::suite::adapter::Need;
use crate::suite::causes::{self, Triggers};
use crate::suite::judge::{Finding, Kind, Verdict};
use crate::suite::observation::{Outcome, StepResult};
use crate::suite::runner::Played;
use crate::suite::scenario::Scenario;
use crate::suite::shrink;

/// How much of a message or of stderr a report keeps.
const MAX_PROSE_CHARS: usize = 2000;
const MAX_FINDINGS: usize = 8;

/// Every text in it is safe to print: control characters are escaped.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub id: String,
    pub verdict: Verdict,
    pub rules: Vec<String>,
    pub title: String,
    /// Equal for equal damage. Absent where the damage depends on timing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// The sink's system calls around the failed call or the crash that did the harm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// How many failed calls, kills and power cuts were tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mishaps: Option<NonZeroUsize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The command that plays it again and keeps its files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rerun: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept_folder: Option<String>,
    /// The baseline's reason, if it excuses this result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// What the baseline lists for this scenario, if that is another failure than this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    #[serde(skip)]
    pub need: Option<Need>,
    /// Whether any call failed or warned, which a scenario may allow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protest: Option<Protest>,
    /// What the scenario holds that could set off a fault.
    #[serde(default, skip_serializing_if = "Triggers::is_empty")]
    pub triggers: Triggers,
    /// A rough count of the scenario's bytes, to choose examples by.
    #[serde(default)]
    pub size: usize,
    #[serde(skip)]
    pub took: std::time::Duration,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Protest {
    Warning,
    Error,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Note {
    pub kind: Kind,
    pub message: String,
    /// The sorts of the damaged values.
    #[serde(default, skip_serializing_if = "Triggers::is_empty")]
    pub values: Triggers,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Excerpt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Excerpt>,
}

impl Entry {
    pub fn new(scenario: &Scenario, played: &Played) -> Self {
        let judgement = &played.judgement;
        let mut entry = Self {
            id: one_line(&scenario.id),
            verdict: judgement.verdict,
            rules: scenario.rules.clone(),
            title: one_line(&scenario.title),
            damage: None,
            findings: judgement
                .findings
                .iter()
                .take(MAX_FINDINGS)
                .map(|finding| Note::new(finding, scenario))
                .collect(),
            steps: Vec::new(),
            calls: played.observation.calls.iter().map(|call| one_line(call)).collect(),
            mishaps: NonZeroUsize::new(played.observation.mishaps),
            stderr: String::new(),
            rerun: None,
            kept_folder: played.kept_folder.as_ref().map(|folder| folder.display().to_string()),
            known: None,
            was: None,
            need: played.need.clone(),
            protest: Protest::in_steps(&played.observation.steps),
            triggers: Triggers::new(),
            size: shrink::size_of(scenario),
            took: played.took,
        };
        if entry.verdict != Verdict::Unsupported {
            entry.triggers = causes::triggers_of(scenario);
        }
        if entry.verdict > Verdict::Pass {
            let focus = judgement.findings.iter().find_map(|finding| finding.step);
            entry.steps = steps::around(played.scenario(scenario), &played.observation, focus);
            entry.stderr = shortened(played.observation.stderr.trim());
            entry.damage = if scenario.depends_on_timing() { None } else { judgement.damage() };
        } else if entry.protest.is_some() {
            entry.steps = steps::around(scenario, &played.observation, None);
        }
        entry
    }

    pub fn is_judged(&self) -> bool {
        !matches!(self.verdict, Verdict::Unsupported | Verdict::Error)
    }

    pub fn area(&self) -> &str {
        self.id.split_once('/').map_or("other", |(area, _)| area)
    }

    /// The first line of the gravest finding.
    pub fn summary(&self) -> &str {
        self.findings.first().and_then(|note| note.message.lines().next()).unwrap_or_default()
    }

    pub fn headline(&self) -> String {
        format!("{}: {}", self.verdict.name(), self.summary())
    }

    /// Whether it is known to be another failure than one with this verdict and damage.
    pub fn differs_from(&self, verdict: Verdict, damage: Option<&str>) -> bool {
        self.verdict != verdict || self.damage.as_deref().zip(damage).is_some_and(|(own, other)| own != other)
    }
}

impl Protest {
    fn in_steps(steps: &[StepResult]) -> Option<Self> {
        if steps.iter().any(|step| matches!(step.outcome, Outcome::Refused(_))) {
            return Some(Self::Error);
        }
        steps.iter().any(|step| !step.warnings.is_empty()).then_some(Self::Warning)
    }
}

impl Note {
    fn new(finding: &Finding, scenario: &Scenario) -> Self {
        let step = finding.step.map(|step| format!("step {}: ", step + 1)).unwrap_or_default();
        let file = finding.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
        let delimiter = scenario.runs().next_back().and_then(|run| run.config.delimiter()).unwrap_or(b',');
        let evidence = finding.evidence.as_ref();
        Self {
            kind: finding.kind,
            message: shortened(&format!("{step}{file}{}", finding.message)),
            values: finding.suspects.iter().flat_map(|value| causes::of_value(value, delimiter)).collect(),
            expected: evidence.and_then(|evidence| evidence.expected.as_ref()).map(Excerpt::around),
            actual: evidence.map(|evidence| Excerpt::around(&evidence.actual)),
        }
    }
}

pub fn one_line(text: &str) -> String {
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
