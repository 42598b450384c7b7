//! From each report's results to an answer for each question.

use std::collections::HashSet;

use serde::Serialize;

use super::question::{Answer, Question, Topic};
use crate::common::yaml::FileError;
use crate::suite::judge::{Kind, Verdict};
use crate::suite::report::entry::{Entry, Note, Protest};
use crate::suite::report::model::Report;

#[derive(Serialize)]
pub struct Scoreboard<'a> {
    #[serde(skip)]
    pub reports: &'a [Report],
    /// One for each topic in which some report was judged.
    pub tables: Vec<Table<'a>>,
}

#[derive(Serialize)]
pub struct Table<'a> {
    pub title: String,
    /// Indexes of reports.
    pub columns: Vec<usize>,
    pub rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub ask: String,
    pub means: String,
    pub cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
pub struct Cell<'a> {
    pub answer: Answer,
    pub word: String,
    /// How many scenarios gave this answer, and how many gave any.
    pub count: usize,
    pub judged: usize,
    /// A small scenario that gave it.
    pub example: Option<&'a Entry>,
    /// Of the example's findings, the one that bears on the question.
    pub finding: Option<&'a Note>,
}

/// What one scenario says to one question.
struct Evidence<'a> {
    answer: Answer,
    entry: &'a Entry,
    finding: Option<&'a Note>,
}

impl<'a> Scoreboard<'a> {
    pub fn new(reports: &'a [Report]) -> Result<Self, FileError> {
        let topics = Topic::all()?;
        let topic_of = |entry: &Entry| topics.iter().position(|topic| topic.rules.has_main_rule_of(entry)).unwrap_or(0);
        let mut tables = Vec::new();
        for (number, topic) in topics.iter().enumerate() {
            let new_row = |question: &Question| Row {
                ask: question.ask.clone(),
                means: question.means.clone(),
                cells: Vec::new(),
            };
            let rows = topic.questions.iter().map(new_row).collect();
            let mut table = Table { title: topic.title.clone(), columns: Vec::new(), rows };
            for (column, report) in reports.iter().enumerate() {
                let judged: Vec<&Entry> =
                    report.results.iter().filter(|entry| entry.is_judged() && topic_of(entry) == number).collect();
                if judged.is_empty() {
                    continue;
                }
                table.columns.push(column);
                for (row, question) in table.rows.iter_mut().zip(&topic.questions) {
                    let evidence = judged.iter().filter_map(|entry| evidence(question, topic, report, entry));
                    row.cells.push(cell(question, report, &evidence.collect::<Vec<_>>()));
                }
            }
            if !table.columns.is_empty() {
                tables.push(table);
            }
        }
        Ok(Self { reports, tables })
    }
}

fn cell<'a>(question: &Question, report: &Report, evidence: &[Evidence<'a>]) -> Cell<'a> {
    let is_promised = question.promise.as_ref().is_none_or(|feature| report.sink.features.contains(feature));
    let with_no_evidence = if is_promised { Answer::NotJudged } else { Answer::NeverPromised };
    let answer = evidence.iter().map(|item| item.answer).max().unwrap_or(with_no_evidence);
    let agreeing: Vec<_> = evidence.iter().filter(|item| item.answer == answer).collect();
    let example = example(question, report, &agreeing);
    Cell {
        answer,
        word: question.word(answer).to_owned(),
        count: agreeing.len(),
        judged: evidence.len(),
        example: example.map(|item| item.entry),
        finding: example.and_then(|item| item.finding),
    }
}

/// The smallest scenario of the cause that has most of them.
fn example<'e, 'a>(question: &Question, report: &Report, evidence: &[&'e Evidence<'a>]) -> Option<&'e Evidence<'a>> {
    let ids: HashSet<&String> = evidence.iter().map(|item| &item.entry.id).collect();
    let causes = report.causes.iter().chain(&report.known_causes);
    let main_cause = causes.max_by_key(|cause| cause.scenarios.iter().filter(|id| ids.contains(id)).count());
    evidence.iter().copied().min_by_key(|Evidence { entry, .. }| {
        let has_main_cause = main_cause.is_some_and(|cause| cause.scenarios.contains(&entry.id));
        // A scenario that is about the question shows it more plainly than one that met it by the way.
        (!has_main_cause, !question.is_asked_by(entry), entry.size)
    })
}

fn evidence<'a>(question: &Question, topic: &Topic, report: &Report, entry: &'a Entry) -> Option<Evidence<'a>> {
    let is_loss = entry.verdict == Verdict::Corrupt;
    if is_loss && let Some(finding) = question.loss_in(entry) {
        return Some(Evidence { answer: Answer::Lost, entry, finding: Some(finding) });
    }
    if is_loss && topic.questions.iter().any(|other| other.loss_in(entry).is_some()) {
        return None;
    }
    let answer = if question.is_asked_by(entry) {
        answer_of(question, report, entry)
    } else if question.takes_the_rest && !topic.questions.iter().any(|other| other.is_asked_by(entry)) {
        match answer_of(question, report, entry) {
            answer @ (Answer::Lost | Answer::Kept) => answer,
            _ => return None,
        }
    } else {
        return None;
    };
    let finding = if answer == Answer::Kept { None } else { entry.findings.first() };
    Some(Evidence { answer, entry, finding })
}

fn answer_of(question: &Question, report: &Report, entry: &Entry) -> Answer {
    let can_only_drop =
        question.warning_is_a_drop_without.as_ref().is_some_and(|feature| !report.sink.features.contains(feature));
    let broke_down = entry.findings.iter().any(|note| note.kind == Kind::Broke);
    match (entry.verdict, entry.protest) {
        (Verdict::Corrupt, _) => Answer::Lost,
        (Verdict::Refused, _) => Answer::Refused,
        (Verdict::Fail, _) if broke_down => Answer::Refused,
        (Verdict::Fail, _) if question.partly_if_broken.has_main_rule_of(entry) => Answer::Partly,
        (_, Some(Protest::Error)) if !question.refusing_is_right => Answer::Refused,
        (_, Some(Protest::Warning)) if can_only_drop => Answer::Warned,
        _ => Answer::Kept,
    }
}
