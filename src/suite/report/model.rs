use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::cause::{Cause, causes};
use super::entry::{Entry, one_line};
use crate::common::yaml::{FileError, FormatVersion};
use crate::suite::adapter::Adapter;
use crate::suite::judge::{Level, Verdict};
use crate::suite::scenario::{Role, Rule, Spec};

#[derive(Debug, Deserialize, Serialize)]
pub struct Report {
    pub version: FormatVersion,
    /// The release whose scenarios were played.
    pub sinkspec: String,
    pub sink: Subject,
    pub level: Level,
    pub summary: IndexMap<Verdict, usize>,
    /// What to read first: the settings that the adapter seems to lack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// Gravest first. Every result that fails the gate is in exactly one.
    #[serde(default)]
    pub causes: Vec<Cause>,
    /// The causes of the failures that the baseline excuses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_causes: Vec<Cause>,
    /// Why the run fails its gate. Empty if it passes.
    pub problems: Vec<Problem>,
    pub has_baseline: bool,
    /// Sorted by id.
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

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Problem {
    pub id: String,
    pub message: String,
    /// What to change in the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Report {
    /// Its causes are found later, once a baseline has had its say.
    pub fn new(adapter: &Adapter, version: Option<&str>, level: Level, spec: &Spec, mut results: Vec<Entry>) -> Self {
        results.sort_by(|left, right| left.id.cmp(&right.id));
        let mut declared: Vec<&str> = adapter.features.iter().map(|feature| feature.name()).collect();
        if adapter.roles.iter().any(|role| *role != Role::Sink) {
            declared.extend(adapter.roles.iter().map(|role| role.name()));
        }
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
                features: declared.into_iter().map(String::from).collect(),
            },
            level,
            summary: Verdict::ALL.into_iter().map(count).collect(),
            problems: failures
                .map(|entry| Problem { id: entry.id.clone(), message: entry.headline(), fix: None })
                .collect(),
            advice: None,
            causes: Vec::new(),
            known_causes: Vec::new(),
            has_baseline: false,
            rules,
            results,
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = std::io::read_to_string(crate::common::yaml::open_text(path)?)
            .map_err(|error| FileError::new(path, error))?;
        let mut report: Self = serde_json::from_str(&text).map_err(|error| {
            FileError::new(path, format!("not a report from `sinkspec check --format json`: {error}"))
                .at(error.line().max(1))
        })?;
        report.results.sort_by(|left, right| left.id.cmp(&right.id));
        // Reports from 0.2 have no causes.
        if report.causes.is_empty() && report.known_causes.is_empty() {
            report.find_causes();
        }
        Ok(report)
    }

    pub fn find_causes(&mut self) {
        self.causes = causes(&self.results, |entry| self.fails_gate(entry));
        self.known_causes = causes(&self.results, |entry| entry.known.is_some());
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.results.binary_search_by(|entry| entry.id.as_str().cmp(id)).ok().map(|index| &self.results[index])
    }

    /// The smallest failure that shows the cause.
    pub fn example<'a>(&'a self, cause: &'a Cause) -> Option<&'a Entry> {
        cause.shrunk.as_ref().or(self.entry(&cause.example))
    }

    /// A result that fails no gate has no cause, and goes by its kind.
    pub fn title_of_cause(&self, id: &str) -> &str {
        let mut all = self.causes.iter().chain(&self.known_causes);
        match all.find(|cause| cause.scenarios.iter().any(|member| member == id)) {
            Some(cause) => &cause.title,
            None => self.entry(id).and_then(|entry| entry.findings.first()).map_or("Passing", |note| note.kind.title()),
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.summary.get(&verdict).copied().unwrap_or(0)
    }

    pub fn judged(&self) -> usize {
        self.results.iter().filter(|entry| !matches!(entry.verdict, Verdict::Unsupported | Verdict::Error)).count()
    }

    fn fails_gate(&self, entry: &Entry) -> bool {
        entry.verdict.fails(self.level) && entry.known.is_none()
    }

    /// What is wrong with the baseline itself, such as an entry that now passes.
    pub fn baseline_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| !self.entry(&problem.id).is_some_and(|entry| self.fails_gate(entry)))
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
