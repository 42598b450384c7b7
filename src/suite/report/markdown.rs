use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::detail::Detail;
use super::model::Report;
use crate::suite::judge::Verdict;

/// GitHub refuses a job summary over 1 MiB.
const MAX_DETAILS: usize = 40;

/// One report, for a job summary.
pub struct Summary<'a>(pub &'a Report);

/// Several reports side by side.
pub struct Scoreboard<'a>(pub &'a [Report]);

impl Display for Summary<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        let word = if report.problems.is_empty() && report.judged() > 0 { "passed" } else { "failed" };
        writeln!(
            out,
            "## sinkspec: {} {word}\n\n{}, at the {} level.\n",
            plain(&report.sink.label()),
            report.tally(),
            report.level.name()
        )?;
        if !report.causes.is_empty() {
            writeln!(out, "| Cause | Verdict | Scenarios | Example |\n| --- | --- | ---: | --- |")?;
        }
        for cause in &report.causes {
            let (title, verdict, count) = (plain(&cause.title), cause.verdict.name(), cause.scenarios.len());
            let summary = report.example(cause).map_or("", |entry| entry.summary());
            writeln!(out, "| {title} | {verdict} | {count} | {}: {} |", plain(&cause.example), plain(summary))?;
        }
        if report.baseline_problems().next().is_some() {
            writeln!(out, "\n| Baseline entry | Problem | Fix |\n| --- | --- | --- |")?;
        }
        for problem in report.baseline_problems() {
            let fix = plain(problem.fix.as_deref().unwrap_or_default());
            writeln!(out, "| {} | {} | {fix} |", plain(&problem.id), plain(&problem.message))?;
        }
        for cause in report.causes.iter().take(MAX_DETAILS) {
            let Some(entry) = report.example(cause) else { continue };
            let detail = Detail::new(entry, &report.rules).to_string();
            let fence =
                "`".repeat(detail.split(|character| character != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            writeln!(out, "\n### {}\n\n{fence}text\n{detail}{fence}", plain(&cause.heading()))?;
            writeln!(
                out,
                "\n<details><summary>Its scenarios</summary>\n\n{}\n\n</details>",
                plain(&cause.scenarios.join(", "))
            )?;
        }
        Ok(())
    }
}

impl Display for Scoreboard<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let has_errors = self.0.iter().any(|report| report.count(Verdict::Error) > 0);
        let verdicts: Vec<_> =
            Verdict::ALL.into_iter().filter(|verdict| *verdict != Verdict::Error || has_errors).collect();
        let names: Vec<_> = verdicts.iter().map(|verdict| verdict.name()).collect();
        writeln!(
            out,
            "| Implementation | Options | {} |\n| --- | --- |{}",
            names.join(" | "),
            " ---: |".repeat(names.len())
        )?;
        for report in self.0 {
            let counts: Vec<_> = verdicts.iter().map(|verdict| report.count(*verdict).to_string()).collect();
            let options = plain(report.sink.options.as_deref().unwrap_or_default());
            writeln!(out, "| {} | {options} | {} |", plain(&report.sink.label()), counts.join(" | "))?;
        }
        let areas = areas(self.0);
        writeln!(out, "\nScenarios with `corrupt`, of those judged:\n")?;
        writeln!(
            out,
            "| Implementation | {} |\n| --- |{}",
            areas.iter().map(|area| plain(area)).collect::<Vec<_>>().join(" | "),
            " ---: |".repeat(areas.len())
        )?;
        for report in self.0 {
            write!(out, "| {} |", plain(&report.sink.name))?;
            for area in &areas {
                let judged = report
                    .results
                    .iter()
                    .filter(|entry| entry.area() == *area && entry.verdict != Verdict::Unsupported);
                match (judged.clone().filter(|entry| entry.verdict == Verdict::Corrupt).count(), judged.count()) {
                    (_, 0) => write!(out, " – |")?,
                    (corrupt, judged) => write!(out, " {corrupt}/{judged} |")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// The areas in which some sink was judged.
pub(super) fn areas(reports: &[Report]) -> BTreeSet<&str> {
    let results = reports.iter().flat_map(|report| &report.results);
    results.filter(|entry| entry.verdict != Verdict::Unsupported).map(|entry| entry.area()).collect()
}

/// Text in which Markdown finds no markup, link or table cell.
fn plain(text: &str) -> String {
    let escaped = |character: char| match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '#' | '@' | '!' => {
            format!("\\{character}")
        }
        '\n' | '\r' => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}
