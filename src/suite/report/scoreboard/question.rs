//! The form of `questions.yaml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::common::yaml::{Document, FileError};
use crate::suite::causes::Triggers;
use crate::suite::judge::{Kind, Level};
use crate::suite::report::entry::{Entry, Note};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub title: String,
    /// The scenarios of these rules are this topic's. The first topic has all that no other one lists.
    #[serde(default)]
    pub rules: Rules,
    pub questions: Vec<Question>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub ask: String,
    pub means: String,
    /// The scenarios that put it. A loss in one of them counts here, unless another question's `lost_in` explains it.
    #[serde(default)]
    pub asked_by: Vec<Pattern>,
    /// The findings that count here, in any scenario.
    #[serde(default)]
    pub lost_in: Vec<Pattern>,
    /// It is put by every scenario that no other question accounts for, and only a loss counts against it.
    #[serde(default)]
    pub takes_the_rest: bool,
    /// An error that the scenario allows is the wanted answer, and not a way to avoid a loss.
    #[serde(default)]
    pub refusing_is_right: bool,
    /// A pass with a warning means that the data was dropped aloud. A sink with this feature did so only when told to.
    pub warning_is_a_drop_without: Option<String>,
    /// The feature by which a sink promises it.
    pub promise: Option<String>,
    /// A `fail` under these rules is a loss on some systems only.
    #[serde(default)]
    pub partly_if_broken: Rules,
    /// In place of an answer's usual word.
    #[serde(default)]
    pub words: BTreeMap<Answer, String>,
}

/// A question's answer is the last of these that any scenario gives.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    NotJudged,
    NeverPromised,
    Kept,
    Partly,
    Refused,
    Warned,
    Lost,
}

/// Each an id such as `CELL-2`, or its first part.
#[derive(Default, Deserialize)]
pub struct Rules(Vec<String>);

/// Each key that is given must hold. A list asks for any one of its items, or under `not_` and `without` for none.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pattern {
    /// The scenario's main rule.
    rules: Option<Rules>,
    /// Any of its rules.
    also_rules: Option<Rules>,
    not_rules: Rules,
    /// What the scenario holds.
    with: Option<Triggers>,
    without: Triggers,
    /// A failure fits only if a failed call or a power cut brought it about.
    needs_mishap: bool,
    /// A finding's kind, and the sorts of the values that it found damaged.
    kinds: Option<Vec<Kind>>,
    values: Option<Triggers>,
    not_values: Triggers,
}

impl Topic {
    pub fn all() -> Result<Vec<Self>, FileError> {
        Document::new("questions.yaml", include_str!("questions.yaml"))?.parse()
    }
}

impl Question {
    pub fn is_asked_by(&self, entry: &Entry) -> bool {
        self.asked_by.iter().any(|pattern| pattern.fits_scenario(entry))
    }

    /// The finding that shows this question's loss.
    pub fn loss_in<'a>(&self, entry: &'a Entry) -> Option<&'a Note> {
        let mut patterns = self.lost_in.iter().filter(|pattern| pattern.fits_scenario(entry));
        patterns.find_map(|pattern| entry.findings.iter().find(|note| pattern.fits_finding(note)))
    }

    pub fn word(&self, answer: Answer) -> &str {
        self.words.get(&answer).map_or(answer.word(), String::as_str)
    }
}

impl Answer {
    fn word(self) -> &'static str {
        match self {
            Self::NotJudged => "not judged",
            Self::NeverPromised => "never promised",
            Self::Kept => "kept",
            Self::Partly => "partly",
            Self::Refused => "refused",
            Self::Warned => "warned",
            Self::Lost => "lost",
        }
    }
}

impl Rules {
    pub fn has_main_rule_of(&self, entry: &Entry) -> bool {
        entry.rules.first().is_some_and(|rule| self.has(rule))
    }

    fn has_any_rule_of(&self, entry: &Entry) -> bool {
        entry.rules.iter().any(|rule| self.has(rule))
    }

    fn has(&self, rule: &str) -> bool {
        self.0.iter().any(|own| own == rule || rule.split('-').next() == Some(own))
    }
}

impl Pattern {
    fn fits_scenario(&self, entry: &Entry) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.has_main_rule_of(entry))
            && self.also_rules.as_ref().is_none_or(|rules| rules.has_any_rule_of(entry))
            && !self.not_rules.has_any_rule_of(entry)
            && self.with.as_ref().is_none_or(|triggers| !triggers.is_disjoint(&entry.triggers))
            && self.without.is_disjoint(&entry.triggers)
            && !(self.needs_mishap && entry.verdict.fails(Level::Data) && entry.calls.is_empty())
    }

    fn fits_finding(&self, note: &Note) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&note.kind))
            && self.values.as_ref().is_none_or(|values| !values.is_disjoint(&note.values))
            && self.not_values.is_disjoint(&note.values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::scenario::Spec;

    /// A misspelled rule or kind would match nothing, and so hide a loss.
    #[test]
    fn the_questions_name_only_rules_and_kinds_that_exist() {
        let spec = Spec::embedded().unwrap();
        for topic in Topic::all().unwrap() {
            let mut lists = vec![&topic.rules];
            for question in &topic.questions {
                lists.push(&question.partly_if_broken);
                for pattern in question.asked_by.iter().chain(&question.lost_in) {
                    lists.extend(pattern.rules.iter().chain(&pattern.also_rules).chain([&pattern.not_rules]));
                    assert!(!pattern.kinds.iter().flatten().any(|kind| *kind == Kind::Other), "{}", question.ask);
                }
            }
            for name in lists.into_iter().flat_map(|rules| &rules.0) {
                assert!(spec.rules.keys().any(|id| Rules(vec![name.clone()]).has(id)), "no rule is {name}");
            }
        }
    }
}
