//! One failure, for a terminal.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::entry::Entry;
use super::excerpt::Excerpt;
use crate::suite::judge::Verdict;
use crate::suite::scenario::Rule;

/// How many lines of the findings, and of stderr, a short form shows.
const SHORT_LINES: usize = 4;

pub struct Detail<'a> {
    pub entry: &'a Entry,
    pub rules: &'a IndexMap<String, Rule>,
    pub has_colour: bool,
    pub length: Length,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    /// The scenario and its gravest finding.
    Brief,
    /// Only the main rule, and a few lines of each long text.
    Short,
    Full,
}

impl<'a> Detail<'a> {
    /// In full, with no colour.
    pub fn new(entry: &'a Entry, rules: &'a IndexMap<String, Rule>) -> Self {
        Self { entry, rules, has_colour: false, length: Length::Full }
    }
}

impl Display for Detail<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (entry, style) = (self.entry, style(self.entry.verdict, self.has_colour));
        let (most_lines, most_rules) = match self.length {
            Length::Brief => (1, 0),
            Length::Short => (SHORT_LINES, 1),
            Length::Full => (usize::MAX, usize::MAX),
        };
        writeln!(out, "{style}{}{style:#} {}: {}", entry.verdict.name(), entry.id, entry.title)?;
        let findings = entry.findings.iter().map(|note| note.message.lines());
        let lines_each = if self.length == Length::Full || entry.verdict == Verdict::Error { usize::MAX } else { 1 };
        field(out, "cause", findings.flat_map(|lines| lines.take(lines_each)).take(most_lines.max(lines_each)))?;
        field(out, "baseline", entry.was.as_ref().map(|was| format!("lists {was}")))?;
        if self.length == Length::Brief {
            return Ok(());
        }
        if entry.verdict != Verdict::Error {
            let rules = entry.rules.iter().filter_map(|id| self.rules.get(id)).take(most_rules);
            field(out, "rule", rules.flat_map(|rule| wrapped(&rule.to_string())))?;
            field(out, "steps", &entry.steps)?;
            field(out, "calls", &entry.calls)?;
        }
        if let Some(note) = entry.findings.iter().find(|note| note.actual.is_some()) {
            field(out, "expected", note.expected.iter().flat_map(|excerpt| lines(excerpt, style)))?;
            field(out, "actual", note.actual.iter().flat_map(|excerpt| lines(excerpt, style)))?;
        }
        let stderr = entry.stderr.lines();
        field(out, "stderr", stderr.clone().skip(stderr.count().saturating_sub(most_lines)))?;
        field(out, "files", &entry.kept_folder)?;
        field(out, "rerun", &entry.rerun)
    }
}

pub fn style(verdict: Verdict, has_colour: bool) -> Style {
    let colour = match verdict {
        _ if !has_colour => return Style::new(),
        Verdict::Pass => AnsiColor::Green,
        Verdict::Corrupt | Verdict::Error => AnsiColor::Red,
        Verdict::Fail | Verdict::Refused => AnsiColor::Yellow,
        Verdict::Dialect | Verdict::Unsupported => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

fn field(out: &mut Formatter<'_>, name: &str, lines: impl IntoIterator<Item = impl Display>) -> fmt::Result {
    lines
        .into_iter()
        .enumerate()
        .try_for_each(|(index, line)| writeln!(out, "  {:8} {line}", if index == 0 { name } else { "" }))
}

fn lines(excerpt: &Excerpt, style: Style) -> Vec<String> {
    let Excerpt { line, before, head, tail, after } = excerpt;
    let width = (line + after.len()).to_string().len();
    let numbered = |(number, text): (usize, &String)| format!("{number:width$} | {text}");
    let mut lines: Vec<String> = (line.saturating_sub(before.len())..).zip(before).map(numbered).collect();
    lines.push(format!("{line:width$} | {head}{style}{tail}{style:#}"));
    lines.push(format!("{:width$} | {}{style}^{style:#}", "", " ".repeat(head.width())));
    lines.extend((line + 1..).zip(after).map(numbered));
    lines
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 96 => line.extend([" ", word]),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
