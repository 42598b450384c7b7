//! Compares a file's text with the expected text, cell by cell, once their bytes are known to differ.

use super::sorts::Sorts;
use crate::common::escape;
use crate::suite::judge::csv::{Flaw, Row, Sheet};
use crate::suite::judge::dialect::Dialect;
use crate::suite::judge::finding::{Finding, common_prefix, gravest};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::losses::{Loss, first_loss};
use crate::suite::judge::matching::{Likeness, Matcher, Want, Wanted, WantedRow};
use crate::suite::judge::verdict::Verdict;

pub struct Comparison<'a> {
    pub expected: Sheet<'a>,
    pub actual: Sheet<'a>,
    pub sorts: &'a Sorts,
    pub dialect: &'a Dialect,
    /// The verdict on another column order.
    pub other_order: Verdict,
}

/// The ways in which two tables with the same data differ: the first finding of each kind.
#[derive(Default)]
struct Notes {
    findings: Vec<Finding>,
    /// A number is spelled in another way that the rules allow.
    has_free_spelling: bool,
}

impl Notes {
    fn add(&mut self, verdict: Verdict, kind: Kind, facts: &[u8], message: impl FnOnce() -> String) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            self.findings.push(Finding::new(verdict, kind, message()).measured_by(facts));
        }
    }
}

impl Comparison<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let wanted = self.sorts.wanted(&[self.expected]);
        let sheets = [self.actual];
        let mut readings = Vec::new();
        if let Some(flat) = wanted.laid_out(self.dialect) {
            for matcher in Matcher::readings(&flat, &sheets, self.dialect) {
                let dialect =
                    || self.shown(Finding::new(Verdict::Dialect, Kind::Flattened, "nested values are flattened"));
                readings.push(vec![self.loss(&flat, &matcher, false).unwrap_or_else(dialect)]);
            }
        }
        for matcher in Matcher::readings(&wanted, &sheets, self.dialect) {
            readings.push(match self.loss(&wanted, &matcher, true) {
                Some(loss) => vec![loss],
                None => self.differences(&wanted, &matcher),
            });
        }
        readings.into_iter().min_by_key(|findings| gravest(findings)).unwrap_or_default()
    }

    /// The first data that is lost, changed or unreadable. `is_as_expected`: the wanted columns are the expected text's.
    fn loss(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>, is_as_expected: bool) -> Option<Finding> {
        // A flaw in the old rows of an existing file is expected too.
        let same = common_prefix(self.expected.text, self.actual.text);
        let old_flaws: Vec<Flaw> = self.expected.all_rows().filter_map(|row| row.flaw).collect();
        let loss = first_loss(wanted, matcher, |flaw| flaw.offset < same && old_flaws.contains(flaw));
        let is_unreadable = |loss: &Loss| {
            matches!(loss.finding.kind, Kind::RaggedRow | Kind::StrayQuote | Kind::OpenQuote | Kind::RepeatedColumn)
        };
        if loss.as_ref().is_some_and(is_unreadable) {
            return loss.map(|loss| self.shown(loss.finding));
        }
        if is_as_expected && let Some(finding) = self.lost_column(wanted, matcher) {
            let extent = finding.extent ^ loss.map_or(0, |loss| loss.finding.extent);
            return Some(self.shown(Finding { extent, ..finding }));
        }
        let Loss { finding, wanted: place, offset, .. } = loss?;
        let row = place.and_then(|(row, _)| self.expected.data_rows().nth(row));
        let expected_offset = match (row, place) {
            (Some(row), Some((_, Some(column)))) if is_as_expected && column < row.cells.len() => {
                row.cells[column].offset
            }
            (Some(row), _) => row.offset,
            (None, _) => self.expected.text.len(),
        };
        Some(finding.showing(Some((self.expected.text, expected_offset)), (self.actual.text, offset)))
    }

    /// A column is lost even if all its values are null.
    fn lost_column(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Option<Finding> {
        let (due, width) = (self.expected.width(), self.actual.width());
        if wanted.rows.is_empty() || width == 0 {
            return None;
        }
        if let Some(name) = missing_column(wanted, matcher) {
            let message = format!("the column {} is missing", shown_name(name));
            return Some(Finding::new(Verdict::Corrupt, Kind::MissingColumn, message).measured_by(name));
        }
        if self.expected.has_header || width == due {
            return None;
        }
        let message = format!("rows have {width} cells instead of {due}");
        Some(Finding::new(Verdict::Corrupt, Kind::RowWidth, message).measured_by(width.to_string()))
    }

    fn differences(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Vec<Finding> {
        let mut notes = Notes::default();
        self.note_columns(wanted, matcher, &mut notes);
        if self.actual.has_bom() != self.expected.has_bom() {
            let state = if self.actual.has_bom() { "extra" } else { "missing" };
            notes.add(Verdict::Dialect, Kind::Bom, b"", || format!("the byte order mark is {state}"));
        }
        let (mut expected_rows, mut actual_rows) = (self.expected.all_rows(), self.actual.all_rows());
        let headers = std::iter::repeat_n(None, usize::from(self.expected.has_header));
        for wanted in headers.chain(wanted.rows.iter().map(Some)) {
            let (Some(expected), Some(actual)) = (expected_rows.next(), actual_rows.next()) else { break };
            self.note_ending(&expected, &actual, &mut notes);
            self.note_cells(wanted, &expected, &actual, &matcher.places[0], &mut notes);
        }
        expected_rows.by_ref().chain(&mut actual_rows).for_each(drop);
        if expected_rows.blank_lines != actual_rows.blank_lines {
            notes.add(Verdict::Dialect, Kind::BlankLines, b"", || "the blank lines differ".into());
        }
        if notes.findings.is_empty() && !notes.has_free_spelling {
            notes.add(Verdict::Dialect, Kind::Bytes, b"", || "the same cells stand in other bytes".into());
        }
        notes.findings.into_iter().map(|finding| self.shown(finding)).collect()
    }

    fn note_columns(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>, notes: &mut Notes) {
        if let Some(name) = missing_column(wanted, matcher) {
            let message = || match self.actual.header() {
                Some(_) => format!("the header lacks the column {}", shown_name(name)),
                None => "the header is missing".to_owned(),
            };
            notes.add(Verdict::Fail, Kind::MissingHeader, name, message);
        }
        let places: Vec<usize> = matcher.places[0].iter().flatten().copied().collect();
        let taken: std::collections::HashSet<usize> = places.iter().copied().collect();
        let first_row = self.actual.all_rows().next().map_or(Vec::new(), |row| row.cells);
        if let Some((_, extra)) = first_row.iter().enumerate().find(|(place, _)| !taken.contains(place)) {
            let facts = (first_row.len().saturating_sub(places.len())).to_string();
            let message = || format!("there is an extra column, {}", escape::quoted(&extra.text));
            notes.add(Verdict::Fail, Kind::ExtraColumn, facts.as_bytes(), message);
        }
        if !places.is_sorted() {
            notes.add(self.other_order, Kind::ColumnOrder, b"", || "the columns are in another order".into());
        }
    }

    fn note_ending(&self, expected: &Row<'_>, actual: &Row<'_>, notes: &mut Notes) {
        if expected.ending == actual.ending {
            return;
        }
        let ends =
            || format!("a row ends in {} instead of {}", ending_name(actual.ending), ending_name(expected.ending));
        match self.dialect.line_ending.map(|declared| declared.bytes()) {
            Some(declared) if declared != actual.ending => {
                let message = || format!("{}, and the adapter declares {}", ends(), ending_name(declared));
                notes.add(Verdict::Fail, Kind::UndeclaredEnding, actual.ending, message);
            }
            _ => notes.add(Verdict::Dialect, Kind::LineEnding, actual.ending, ends),
        }
    }

    /// `wanted` is `None` for the header.
    fn note_cells(
        &self,
        wanted: Option<&WantedRow<'_>>,
        expected: &Row<'_>,
        actual: &Row<'_>,
        places: &[Option<usize>],
        notes: &mut Notes,
    ) {
        for (column, (due, place)) in expected.cells.iter().zip(places).enumerate() {
            let Some(cell) = place.and_then(|place| actual.cells.get(place)) else { continue };
            let shown = || escape::quoted(&cell.text);
            let likeness = match wanted {
                Some(row) => row.cell(column).likeness(&cell.text, self.dialect),
                None if due.text == cell.text => Likeness::Identical,
                None => Likeness::Unguarded,
            };
            let noted = notes.findings.len();
            match likeness {
                Likeness::Identical if due.is_quoted == cell.is_quoted => {}
                Likeness::Identical => notes.add(Verdict::Dialect, Kind::Quoting, &cell.text, || {
                    format!("the cell {} is quoted differently", shown())
                }),
                Likeness::Unguarded => notes.add(Verdict::Fail, Kind::Formula, &cell.text, || {
                    format!("a spreadsheet would run {} as a formula", shown())
                }),
                _ if self.sorts.differ_only_in_free_numbers(&due.text, &cell.text) => notes.has_free_spelling = true,
                _ => notes.add(Verdict::Dialect, Kind::Spelling, &cell.text, || {
                    format!("{} is spelled {}", escape::quoted(&due.text), shown())
                }),
            }
            if let Some(finding) = notes.findings.get_mut(noted) {
                finding.suspects.extend(wanted.map(|row| row.cell(column)).map(Want::to_static));
            }
        }
    }

    fn shown(&self, finding: Finding) -> Finding {
        finding.showing(Some((self.expected.text, 0)), (self.actual.text, 0))
    }
}

fn missing_column<'w>(wanted: &'w Wanted<'_>, matcher: &Matcher<'_>) -> Option<&'w [u8]> {
    let column = matcher.places[0].iter().position(Option::is_none)?;
    Some(&wanted.names[column])
}

fn shown_name(name: &[u8]) -> String {
    if name.is_empty() { "with no name".into() } else { escape::quoted(name) }
}

fn ending_name(ending: &[u8]) -> &'static str {
    match ending {
        b"\n" => "LF",
        b"\r\n" => "CRLF",
        b"\r" => "CR",
        _ => "nothing",
    }
}
