//! The report for a terminal.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::{Entry, Excerpt, Report};
use crate::Feature;
use crate::suite::judge::Verdict;
use crate::suite::scenario::Rule;

/// Up to this many failures are all shown in full. Past it, one of each kind is.
const ALWAYS_IN_FULL: usize = 8;

pub struct Text<'a> {
    pub report: &'a Report,
    pub shows_all: bool,
    pub has_colour: bool,
}

/// One failure in full.
pub struct Detail<'a> {
    pub entry: &'a Entry,
    pub rules: &'a IndexMap<String, Rule>,
    pub has_colour: bool,
}

fn style(verdict: Verdict, has_colour: bool) -> Style {
    let colour = match verdict {
        _ if !has_colour => return Style::new(),
        Verdict::Pass => AnsiColor::Green,
        Verdict::Corrupt | Verdict::Error => AnsiColor::Red,
        Verdict::Fail | Verdict::Refused => AnsiColor::Yellow,
        Verdict::Dialect | Verdict::Unsupported => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { report, has_colour, .. } = *self;
        let (failures, mut kinds) = (report.failures(), HashSet::new());
        let (full, brief): (Vec<&Entry>, Vec<&Entry>) = failures.iter().partition(|entry| {
            let is_new = kinds.insert((entry.verdict, entry.findings.first().map(|note| &note.kind)));
            is_new || entry.verdict != Verdict::Error && (self.shows_all || failures.len() <= ALWAYS_IN_FULL)
        });
        for entry in &full {
            writeln!(out, "{}", Detail { entry, rules: &report.rules, has_colour })?;
        }
        // A broken set-up gives every scenario the same error, which is said once.
        let is_said =
            |entry: &&Entry| entry.verdict == Verdict::Error && full.iter().any(|shown| shown.cause() == entry.cause());
        let brief: Vec<_> = brief.into_iter().filter(|entry| !is_said(entry)).collect();
        if !brief.is_empty() {
            writeln!(out, "More of the same kinds (--verbose shows each in full):")?;
            for entry in brief {
                let style = style(entry.verdict, has_colour);
                writeln!(out, "{style}{:8}{style:#} {}: {}", entry.verdict.name(), entry.id, entry.cause())?;
            }
            writeln!(out)?;
        }
        for problem in &report.problems {
            if let Some(fix) = &problem.fix {
                writeln!(out, "baseline: {} {}\n  fix: {fix}", problem.id, problem.message)?;
            }
        }
        let unshown = report.results.iter().filter(|entry| full.iter().all(|shown| shown.id != entry.id));
        for (entry, folder) in unshown.filter_map(|entry| Some((entry, entry.kept_folder.as_ref()?))) {
            writeln!(out, "files of {} are in {folder}", entry.id)?;
        }
        self.summary(out)
    }
}

impl Text<'_> {
    fn summary(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        let known = report.results.iter().filter(|entry| entry.known.is_some()).count();
        let (verdict, word) = match (report.count(Verdict::Error), report.judged(), report.problems.len()) {
            (1.., ..) => (Verdict::Error, "BROKEN SET-UP"),
            (_, 0, _) => (Verdict::Error, "NOTHING JUDGED"),
            (.., 0) => (Verdict::Pass, "PASSED"),
            _ => (Verdict::Corrupt, "FAILED"),
        };
        let style = style(verdict, self.has_colour);
        write!(out, "{}", unsupported(report))?;
        write!(
            out,
            "{style}{word}{style:#} {}, {} level: {}",
            report.sink.label(),
            report.level.name(),
            report.tally()
        )?;
        if report.has_baseline { writeln!(out, " ({known} known to the baseline)") } else { writeln!(out) }
    }
}

impl Display for Detail<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (entry, style) = (self.entry, style(self.entry.verdict, self.has_colour));
        writeln!(out, "{style}{}{style:#} {}: {}", entry.verdict.name(), entry.id, entry.title)?;
        field(out, "cause", entry.findings.iter().flat_map(|note| note.message.lines()))?;
        if entry.verdict != Verdict::Error {
            field(
                out,
                "rule",
                entry.rules.iter().filter_map(|id| self.rules.get(id)).flat_map(|rule| wrapped(&rule.to_string())),
            )?;
            field(out, "steps", &entry.steps)?;
        }
        if let Some(note) = entry.findings.iter().find(|note| note.actual.is_some()) {
            field(out, "expected", note.expected.iter().flat_map(|excerpt| lines(excerpt, style)))?;
            field(out, "actual", note.actual.iter().flat_map(|excerpt| lines(excerpt, style)))?;
        }
        field(out, "stderr", entry.stderr.lines())?;
        field(out, "files", &entry.kept_folder)?;
        field(out, "rerun", &entry.rerun)
    }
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

/// GitHub's workflow commands, one for each problem.
pub fn annotations(report: &Report) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let annotation = |problem: &super::Problem| {
        let title = escaped(&format!("{}: {}", report.sink.name, problem.id)).replace(':', "%3A").replace(',', "%2C");
        let fix = problem.fix.as_ref().map(|fix| format!("\nfix: {fix}")).unwrap_or_default();
        format!("::error title={title}::{}\n", escaped(&format!("{}{fix}", problem.message)))
    };
    report.problems.iter().map(annotation).collect()
}

/// A line that says what the unsupported scenarios need, so that their count does not look like a fault.
fn unsupported(report: &Report) -> String {
    let mut counts = indexmap::IndexMap::<&str, usize>::new();
    for entry in report.results.iter().filter(|entry| entry.verdict == Verdict::Unsupported) {
        let needs = entry.cause().trim_start_matches("needs ");
        let is_role = |need: &str| {
            Feature::ROLES.iter().chain([&Feature::SingerBridge, &Feature::Sink]).any(|role| role.name() == need)
        };
        let first = needs.split(", ").next().unwrap_or(needs);
        *counts.entry(if needs.split(", ").any(is_role) { "another kind of program" } else { first }).or_default() += 1;
    }
    counts.sort_by(|_, left, _, right| right.cmp(left));
    let listed: Vec<_> = counts.iter().map(|(need, count)| format!("{need} ({count})")).collect();
    if listed.is_empty() { String::new() } else { format!("Not judged, for want of: {}\n", listed.join(", ")) }
}
