//! The scoreboard as Markdown tables, in which each loss links to its example.

use std::fmt::{self, Display, Formatter};

use super::answers::{Cell, Scoreboard, Table};
use super::question::Answer;
use crate::suite::report::markdown::plain;
use crate::suite::report::model::Report;

/// More would not fit a page of text, so a wider table is cut into several.
const MAX_COLUMNS: usize = 6;

impl Display for Scoreboard<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for table in &self.tables {
            writeln!(out, "### {}\n", table.title)?;
            for first in (0..table.columns.len()).step_by(MAX_COLUMNS) {
                self.write_columns(out, table, first..table.columns.len().min(first + MAX_COLUMNS))?;
            }
        }
        writeln!(out, "### Settings, and the smallest example of each loss")?;
        (0..self.reports.len()).try_for_each(|index| self.write_examples(out, index))
    }
}

impl Scoreboard<'_> {
    fn write_columns(&self, out: &mut Formatter<'_>, table: &Table<'_>, range: std::ops::Range<usize>) -> fmt::Result {
        let columns = &table.columns[range.clone()];
        let names: Vec<_> = columns.iter().map(|index| plain(&self.reports[*index].sink.name)).collect();
        writeln!(out, "| Question | {} |\n| --- |{}", names.join(" | "), " --- |".repeat(names.len()))?;
        for row in &table.rows {
            write!(out, "| {} |", row.ask)?;
            for (cell, index) in row.cells[range.clone()].iter().zip(columns) {
                match cell.answer {
                    Answer::Lost => write!(out, " [**{}**](#{}) |", cell.word, anchor(&self.heading(*index)))?,
                    _ => write!(out, " {} |", cell.word)?,
                }
            }
            writeln!(out)?;
        }
        writeln!(out)
    }

    fn write_examples(&self, out: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let report: &Report = &self.reports[index];
        let options = report.sink.options.as_ref().map(|options| format!("{}. ", plain(options))).unwrap_or_default();
        writeln!(out, "\n#### {}\n\n{options}Scenarios: {}.", plain(&self.heading(index)), report.tally())?;
        let mut lines = Vec::new();
        for table in &self.tables {
            let Some(column) = table.columns.iter().position(|other| *other == index) else { continue };
            for row in &table.rows {
                if let Cell { answer: Answer::Lost, example: Some(entry), finding: Some(note), .. } = &row.cells[column]
                {
                    let summary = note.message.lines().next().unwrap_or_default();
                    lines.push(format!("- **{}** {}: {}", row.ask, plain(&entry.id), plain(summary)));
                }
            }
        }
        if lines.is_empty() { Ok(()) } else { writeln!(out, "\n{}", lines.join("\n")) }
    }

    /// Two reports of one sink get different headings, so that each has a link of its own.
    fn heading(&self, index: usize) -> String {
        let label = self.reports[index].sink.label();
        match self.reports[..index].iter().filter(|report| report.sink.label() == label).count() {
            0 => label,
            earlier => format!("{label}, report {}", earlier + 1),
        }
    }
}

/// As GitHub makes one from a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|character| character.is_alphanumeric() || " -_".contains(*character));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
