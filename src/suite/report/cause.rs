//! What is wrong with a sink. Every report, the baseline, `diff` and `fuzz` get their causes from here.

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use crate::suite::causes::{Case, Triggers, group};
use crate::suite::judge::Verdict;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Cause {
    pub title: String,
    /// The gravest among its scenarios.
    pub verdict: Verdict,
    /// The id of its smallest scenario.
    pub example: String,
    pub scenarios: Vec<String>,
    /// The example made smaller still, if the sink was quick enough for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk: Option<Entry>,
}

/// The causes of the chosen entries, gravest first. The other entries serve as evidence.
pub fn causes(entries: &[Entry], is_chosen: impl Fn(&Entry) -> bool) -> Vec<Cause> {
    let judged: Vec<&Entry> = entries.iter().filter(|entry| entry.verdict != Verdict::Unsupported).collect();
    let no_values = Triggers::new();
    let cases = judged.iter().map(|entry| {
        let first = entry.findings.first();
        Case {
            title: &entry.title,
            rules: &entry.rules,
            verdict: entry.verdict,
            kind: if is_chosen(entry) { first.map(|note| note.kind) } else { None },
            triggers: &entry.triggers,
            damaged: first.map_or(&no_values, |note| &note.values),
            size: entry.size,
        }
    });
    let groups = group(&cases.collect::<Vec<_>>()).into_iter();
    let cause = |group: crate::suite::causes::Group| Cause {
        title: group.title,
        verdict: group.verdict,
        example: judged[group.example].id.clone(),
        scenarios: group.members.iter().map(|index| judged[*index].id.clone()).collect(),
        shrunk: None,
    };
    groups.map(cause).collect()
}

impl Cause {
    /// Such as `Rows are lost (3 scenarios)`.
    pub fn heading(&self) -> String {
        format!("{} ({})", self.title, counted(self.scenarios.len(), "scenario"))
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
