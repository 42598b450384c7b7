//! The ways in which two tables with the same data differ.

use std::collections::HashSet;

use super::sorts::Sorts;
use crate::common::escape;
use crate::suite::judge::csv::{Row, Sheet};
use crate::suite::judge::finding::Finding;
use crate::suite::judge::kind::Kind;
use crate::suite::judge::matching::{Likeness, Matcher, Want, Wanted, WantedRow};
use crate::suite::judge::verdict::Verdict;

pub struct Notes<'a> {
    /// The first of each kind.
    pub findings: Vec<Finding>,
    sorts: &'a Sorts<'a>,
    wanted: &'a Wanted<'a>,
    matcher: &'a Matcher<'a>,
    /// A number is spelled in another way that the rules allow.
    has_free_spelling: bool,
}

/// A wanted column that no sheet has.
pub fn missing_column<'w>(wanted: &'w Wanted<'_>, matcher: &Matcher<'_>) -> Option<&'w [u8]> {
    let column =
        (0..wanted.names.len()).find(|column| matcher.places.iter().all(|places| places[*column].is_none()))?;
    Some(&wanted.names[column])
}

/// A column's name in a message.
pub fn shown_name(name: &[u8]) -> String {
    if name.is_empty() { "with no name".into() } else { escape::quoted(name) }
}

impl<'a> Notes<'a> {
    pub fn new(sorts: &'a Sorts<'a>, wanted: &'a Wanted<'a>, matcher: &'a Matcher<'a>) -> Self {
        Self { findings: Vec::new(), sorts, wanted, matcher, has_free_spelling: false }
    }

    pub fn dialect(&mut self, kind: Kind, message: &str) {
        self.add(Verdict::Dialect, kind, b"", || message.to_owned());
    }

    pub fn missing_header(&mut self) {
        let Some(name) = missing_column(self.wanted, self.matcher) else { return };
        let has_header = self.matcher.sheets.iter().any(|sheet| sheet.header().is_some());
        self.add(Verdict::Fail, Kind::MissingHeader, name, || match has_header {
            true => format!("the header lacks the column {}", shown_name(name)),
            false => "the header is missing".to_owned(),
        });
    }

    /// A sink that flattens may keep a column of `plain` for the rows in which it is null.
    pub fn extra_columns(&mut self, plain: &Wanted<'_>) {
        let Matcher { dialect, sheets, places, .. } = self.matcher;
        let emptied = plain.names.difference(&self.wanted.names).map(|name| dialect.rename.apply(name));
        let emptied: HashSet<Vec<u8>> = emptied.collect();
        for (sheet, places) in sheets.iter().zip(places) {
            let taken: HashSet<usize> = places.iter().flatten().copied().collect();
            let first_row = sheet.all_rows().next().map_or(Vec::new(), |row| row.cells);
            let untaken = first_row.iter().enumerate().filter(|(place, _)| !taken.contains(place));
            let names = untaken.map(|(_, cell)| &*cell.text).filter(|name| !emptied.contains(*name));
            let is_declared = |name: &&[u8]| {
                if sheet.has_header { dialect.is_extra_column(name) } else { dialect.has_extra_columns() }
            };
            let (declared, undeclared): (Vec<_>, Vec<_>) = names.partition(is_declared);
            if !declared.is_empty() {
                self.dialect(Kind::OwnColumns, "the sink adds columns that the adapter declares");
            }
            if let Some(name) = undeclared.first() {
                let message = || format!("there is an extra column, {}", escape::quoted(name));
                self.add(Verdict::Fail, Kind::ExtraColumn, undeclared.len().to_string().as_bytes(), message);
            }
        }
    }

    /// For sheets that cannot be laid beside the expected text, because they are several or have other columns.
    pub fn formulas(&mut self) {
        for (wanted, found) in self.wanted.rows.iter().zip(self.matcher.rows()) {
            for column in 0..wanted.cells.len() {
                if self.matcher.likeness(wanted, &found, column) == Likeness::Unguarded {
                    return self.formula(self.matcher.cell(&found, column).map_or(&[], |cell| &cell.text));
                }
            }
        }
    }

    /// For one sheet that has the expected columns. `other_order` is the verdict on their order.
    pub fn every_difference(&mut self, expected: Sheet<'_>, other_order: Verdict) {
        let actual = self.matcher.sheets[0];
        if !self.matcher.places[0].iter().flatten().is_sorted() {
            self.add(other_order, Kind::ColumnOrder, b"", || "the columns are in another order".into());
        }
        if actual.delimiter != expected.delimiter && actual.width() > 1 {
            self.dialect(Kind::Delimiter, &format!("the delimiter is {}", escape::quoted(actual.delimiter)));
        }
        if actual.has_bom() != expected.has_bom() {
            let state = if actual.has_bom() { "extra" } else { "missing" };
            self.dialect(Kind::Bom, &format!("the byte order mark is {state}"));
        }
        let (mut expected_rows, mut actual_rows) = (expected.all_rows(), actual.all_rows());
        let headers = std::iter::repeat_n(None, usize::from(expected.has_header));
        for wanted in headers.chain(self.wanted.rows.iter().map(Some)) {
            let (Some(expected), Some(actual)) = (expected_rows.next(), actual_rows.next()) else { break };
            self.ending(&expected, &actual);
            self.cells(wanted, &expected, &actual);
        }
        expected_rows.by_ref().chain(&mut actual_rows).for_each(drop);
        if expected_rows.blank_lines != actual_rows.blank_lines {
            self.dialect(Kind::BlankLines, "the blank lines differ");
        }
        if self.findings.is_empty() && !self.has_free_spelling && expected.text != actual.text {
            self.dialect(Kind::Bytes, "the same cells stand in other bytes");
        }
    }

    fn ending(&mut self, expected: &Row<'_>, actual: &Row<'_>) {
        if expected.ending == actual.ending {
            return;
        }
        let ends =
            || format!("a row ends in {} instead of {}", ending_name(actual.ending), ending_name(expected.ending));
        match self.matcher.dialect.line_ending.map(|declared| declared.bytes()) {
            Some(declared) if declared != actual.ending => {
                let message = || format!("{}, and the adapter declares {}", ends(), ending_name(declared));
                self.add(Verdict::Fail, Kind::UndeclaredEnding, actual.ending, message);
            }
            _ => self.add(Verdict::Dialect, Kind::LineEnding, actual.ending, ends),
        }
    }

    /// `wanted` is `None` for the header.
    fn cells(&mut self, wanted: Option<&WantedRow<'_>>, expected: &Row<'_>, actual: &Row<'_>) {
        for (column, (due, place)) in expected.cells.iter().zip(&self.matcher.places[0]).enumerate() {
            let Some(cell) = place.and_then(|place| actual.cells.get(place)) else { continue };
            let shown = || escape::quoted(&cell.text);
            let likeness = match wanted {
                Some(row) => row.cell(column).likeness(&cell.text, self.matcher.dialect),
                None if due.text == cell.text => Likeness::Identical,
                None => Likeness::Unguarded,
            };
            let noted = self.findings.len();
            match likeness {
                Likeness::Identical if due.is_quoted == cell.is_quoted => {}
                Likeness::Identical => self.add(Verdict::Dialect, Kind::Quoting, &cell.text, || {
                    format!("the cell {} is quoted differently", shown())
                }),
                Likeness::Unguarded => self.formula(&cell.text),
                _ if self.sorts.differ_only_in_free_numbers(&due.text, &cell.text) => self.has_free_spelling = true,
                _ => self.add(Verdict::Dialect, Kind::Spelling, &cell.text, || {
                    format!("{} is spelled {}", escape::quoted(&due.text), shown())
                }),
            }
            if let Some(finding) = self.findings.get_mut(noted) {
                finding.suspects.extend(wanted.map(|row| row.cell(column)).map(Want::to_static));
            }
        }
    }

    fn formula(&mut self, text: &[u8]) {
        let message = || format!("a spreadsheet would run {} as a formula", escape::quoted(text));
        self.add(Verdict::Fail, Kind::Formula, text, message);
    }

    fn add(&mut self, verdict: Verdict, kind: Kind, facts: &[u8], message: impl FnOnce() -> String) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            self.findings.push(Finding::new(verdict, kind, message()).measured_by(facts));
        }
    }
}

fn ending_name(ending: &[u8]) -> &'static str {
    match ending {
        b"\n" => "LF",
        b"\r\n" => "CRLF",
        b"\r" => "CR",
        _ => "nothing",
    }
}
