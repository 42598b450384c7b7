//! The report for a terminal.

use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::cause::{Cause, counted};
use super::detail::{Detail, Length, style};
use super::model::{Problem, Report};
use crate::suite::adapter::Need;
use crate::suite::judge::Verdict;

/// The causes get this many lines. The gravest are shown at length, and the rest briefly.
const CAUSE_LINES: usize = 125;
const MAX_BASELINE_PROBLEMS: usize = 6;

pub struct Text<'a> {
    pub report: &'a Report,
    /// Every failure in full, however long that makes it.
    pub shows_all: bool,
    pub has_colour: bool,
}

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Some(advice) = &self.report.advice {
            writeln!(out, "{advice}\n")?;
        }
        if self.shows_all { self.all_failures(out) } else { self.examples(out) }?;
        self.baseline_problems(out)?;
        for entry in &self.report.results {
            if let Some(folder) = &entry.kept_folder {
                writeln!(out, "files of {} are in {folder}", entry.id)?;
            }
        }
        self.skipped(out)?;
        self.summary(out)
    }
}

impl Text<'_> {
    fn heading(&self, index: usize, cause: &Cause) -> String {
        let style = style(cause.verdict, self.has_colour);
        format!("{style}{}. {}{style:#}\n", index + 1, cause.heading())
    }

    fn example(&self, index: usize, cause: &Cause, length: Length) -> String {
        let detail =
            |entry| Detail { entry, rules: &self.report.rules, has_colour: self.has_colour, length }.to_string();
        format!("{}{}\n", self.heading(index, cause), self.report.example(cause).map(detail).unwrap_or_default())
    }

    fn examples(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let causes = &self.report.causes;
        let height = |blocks: &[String]| blocks.iter().map(|block| block.lines().count()).sum::<usize>();
        let mut blocks: Vec<String> =
            causes.iter().enumerate().map(|(index, cause)| self.heading(index, cause)).collect();
        blocks.truncate(CAUSE_LINES);
        for length in [Length::Brief, Length::Short] {
            for index in 0..blocks.len() {
                let shorter = std::mem::replace(&mut blocks[index], self.example(index, &causes[index], length));
                if height(&blocks) > CAUSE_LINES {
                    blocks[index] = shorter;
                    break;
                }
            }
        }
        out.write_str(&blocks.concat())?;
        if causes.iter().any(|cause| cause.scenarios.len() > 1 && cause.verdict != Verdict::Error) || causes.len() > 4 {
            writeln!(out, "--verbose shows every failure in full, and --format json lists each cause's scenarios.")?;
        }
        Ok(())
    }

    fn all_failures(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        for (index, cause) in report.causes.iter().enumerate() {
            out.write_str(&self.heading(index, cause))?;
            // A broken set-up gives every scenario the same error, which is said once.
            let ids =
                if cause.verdict == Verdict::Error { std::slice::from_ref(&cause.example) } else { &cause.scenarios };
            for entry in ids.iter().filter_map(|id| report.entry(id)) {
                writeln!(out, "{}", Detail { has_colour: self.has_colour, ..Detail::new(entry, &report.rules) })?;
            }
        }
        Ok(())
    }

    fn baseline_problems(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let problems: Vec<_> = self.report.problems.iter().filter_map(|it| Some((it, it.fix.as_ref()?))).collect();
        let listed = if self.shows_all { problems.len() } else { problems.len().min(MAX_BASELINE_PROBLEMS) };
        for (problem, fix) in &problems[..listed] {
            writeln!(out, "baseline: {} {}\n  fix: {fix}", problem.id, problem.message)?;
        }
        if listed < problems.len() {
            let more = problems.len() - listed;
            writeln!(out, "baseline: {more} more, which --verbose lists; --update-baseline accepts them all")?;
        }
        Ok(())
    }

    /// Says what the unsupported scenarios need, so that their count does not look like a fault.
    fn skipped(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (mut undeclared, mut impossible) = (IndexMap::<&str, usize>::new(), IndexMap::<&str, usize>::new());
        for need in self.report.results.iter().filter_map(|entry| entry.need.as_ref()) {
            *match need {
                Need::Features(features) => undeclared.entry(features[0].name()).or_default(),
                Need::Role(_) => impossible.entry("another kind of program").or_default(),
                Need::Ability(words) => impossible.entry(words).or_default(),
            } += 1;
        }
        for (reason, mut counts) in [("the adapter does not declare", undeclared), ("they need", impossible)] {
            counts.sort_by(|_, left, _, right| right.cmp(left));
            let listed: Vec<_> = counts.iter().map(|(need, count)| format!("{need} ({count})")).collect();
            if !listed.is_empty() {
                writeln!(out, "Skipped, because {reason}: {}", listed.join(", "))?;
            }
        }
        Ok(())
    }

    fn summary(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        let (verdict, word) = match (report.count(Verdict::Error), report.judged(), report.problems.len()) {
            (1.., ..) => (Verdict::Error, "BROKEN SET-UP"),
            (_, 0, _) => (Verdict::Error, "NOTHING JUDGED"),
            (.., 0) => (Verdict::Pass, "PASSED"),
            _ => (Verdict::Corrupt, "FAILED"),
        };
        let style = style(verdict, self.has_colour);
        write!(
            out,
            "{style}{word}{style:#} {}, {} level: {}",
            report.sink.label(),
            report.level.name(),
            report.tally()
        )?;
        if report.has_baseline {
            write!(
                out,
                " ({} known to the baseline)",
                report.results.iter().filter(|entry| entry.known.is_some()).count()
            )?;
        }
        if verdict == Verdict::Corrupt && !report.causes.is_empty() {
            write!(out, "; {}", counted(report.causes.len(), "cause"))?;
        }
        writeln!(out)
    }
}

/// GitHub's workflow commands, one for each problem.
pub fn annotations(report: &Report) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let annotation = |problem: &Problem| {
        let title = escaped(&format!("{}: {}", report.sink.name, problem.id)).replace(':', "%3A").replace(',', "%2C");
        let fix = problem.fix.as_ref().map(|fix| format!("\nfix: {fix}")).unwrap_or_default();
        format!("::error title={title}::{}\n", escaped(&format!("{}{fix}", problem.message)))
    };
    report.problems.iter().map(annotation).collect()
}
