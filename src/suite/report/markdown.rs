use std::fmt::{self, Display, Formatter};

use super::detail::Detail;
use super::model::Report;

/// GitHub refuses a job summary over 1 MiB.
const MAX_DETAILS: usize = 40;

/// One report, for a job summary.
pub struct Summary<'a>(pub &'a Report);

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
        if let Some(advice) = &report.advice {
            let indented: String = advice.lines().map(|line| format!("    {line}\n")).collect();
            writeln!(out, "{indented}")?;
        }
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
            writeln!(out, "\n### {}\n\n{}", plain(&cause.heading()), fenced(&detail))?;
            writeln!(
                out,
                "\n<details><summary>Its scenarios</summary>\n\n{}\n\n</details>",
                plain(&cause.scenarios.join(", "))
            )?;
        }
        Ok(())
    }
}

/// Whole lines as a code block that nothing in them can end.
pub(crate) fn fenced(lines: &str) -> String {
    let fence = "`".repeat(lines.split(|character| character != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}text\n{lines}{fence}")
}

/// Text in which Markdown finds no markup, link or table cell.
pub(crate) fn plain(text: &str) -> String {
    let escaped = |character: char| match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '#' | '@' | '!' => {
            format!("\\{character}")
        }
        '\n' | '\r' => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}
