//! Compares a file's text with the expected text, cell by cell, once their bytes are known to differ.

use super::cells::{Likeness, Values, Want};
use super::reader::{Row, Table};
use super::rows::{Loss, Matcher, Wanted, WantedRow, first_flaw};
use super::verdict::{common_prefix, gravest};
use super::{Finding, Verdict};
use crate::common::escape;

pub struct Comparison<'a> {
    pub expected: Table<'a>,
    pub actual: Table<'a>,
    pub has_header: bool,
    pub values: &'a Values<'a>,
    /// The verdict on another column order.
    pub other_order: Verdict,
}

impl Comparison<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let wanted = self.wanted();
        let readings = |wanted| Matcher::readings(wanted, &self.actual, self.has_header, self.values);
        let plain = readings(&wanted).into_iter().map(|matcher| {
            self.loss(&wanted, &matcher, true).map_or_else(|| self.differences(&wanted, &matcher), |loss| vec![loss])
        });
        let flat = wanted.flattened(self.values);
        let flattened = flat.iter().flat_map(|flat| {
            let dialect = || self.note(Verdict::Dialect, "flattened", "nested values are flattened");
            readings(flat)
                .into_iter()
                .map(move |matcher| vec![self.loss(flat, &matcher, false).unwrap_or_else(dialect)])
        });
        flattened.chain(plain).min_by_key(|findings| gravest(findings)).unwrap_or_default()
    }

    fn expected_rows(&self) -> &[Row<'_>] {
        self.expected.rows.get(usize::from(self.has_header)..).unwrap_or_default()
    }

    fn wanted(&self) -> Wanted<'_> {
        let mut wanted = Wanted::default();
        for (index, cell) in self.expected.rows.first().into_iter().flat_map(|row| &row.cells).enumerate() {
            let key = self.values.names.get_index(index).map(|(name, _)| name.clone());
            let name = if self.has_header { Some(cell.text.to_vec()) } else { key };
            if !name.is_some_and(|name| wanted.names.insert(name)) {
                wanted.names.insert(format!("column {}", index + 1).into_bytes());
            }
        }
        for row in self.expected_rows() {
            let cells = wanted.names.iter().zip(&row.cells);
            let cells = cells
                .map(|(name, cell)| Want { text: (&*cell.text).into(), kind: self.values.kind_of(name, &cell.text) });
            wanted.rows.push(WantedRow { cells: cells.collect(), ..WantedRow::default() });
        }
        wanted
    }

    /// The first data that is lost, changed or unreadable. `is_as_expected`: the wanted columns are the expected text's.
    fn loss(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>, is_as_expected: bool) -> Option<Finding> {
        // A flaw in the old rows of an existing file is expected too.
        let same = common_prefix(self.expected.text, self.actual.text);
        let flaw =
            first_flaw(&self.actual, self.has_header, |flaw| flaw.offset < same && self.expected.flaws.contains(flaw));
        if let Some(flaw) = flaw {
            return Some(flaw.finding.showing(Some((self.expected.text, 0)), (self.actual.text, 0)));
        }
        let width = |table: &Table<'_>| table.rows.first().map_or(0, |row| row.cells.len());
        if is_as_expected && !wanted.rows.is_empty() && !self.actual.rows.is_empty() {
            if let Some(name) = missing_column(wanted, matcher) {
                return Some(self.note(Verdict::Corrupt, "missing-column", format!("the column {name} is missing")));
            }
            if !self.has_header && width(&self.actual) != width(&self.expected) {
                let message = format!("rows have {} cells instead of {}", width(&self.actual), width(&self.expected));
                return Some(self.note(Verdict::Corrupt, "row-width", message));
            }
        }
        let Loss { finding, wanted: place, offset } = matcher.first_loss(wanted)?;
        let expected_offset = place.map_or(self.expected.text.len(), |(row, column)| {
            let row = &self.expected_rows()[row];
            column
                .filter(|_| is_as_expected)
                .and_then(|column| row.cells.get(column))
                .map_or(row.offset, |cell| cell.offset)
        });
        Some(finding.showing(Some((self.expected.text, expected_offset)), (self.actual.text, offset)))
    }

    /// How two tables with the same data differ.
    fn differences(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Vec<Finding> {
        let mut notes: Vec<(Verdict, &'static str, String)> = Vec::new();
        let mut note = |verdict, kind, message: &dyn Fn() -> String| {
            if notes.iter().all(|noted| noted.1 != kind) {
                notes.push((verdict, kind, message()));
            }
        };
        if let Some(name) = missing_column(wanted, matcher) {
            note(Verdict::Fail, "missing-header", &|| format!("the header lacks the column {name}"));
        }
        if self.actual.rows.len() < self.expected.rows.len() {
            note(Verdict::Fail, "missing-header", &|| "the header is missing".into());
        }
        let mut is_wanted = vec![false; self.actual.rows.first().map_or(0, |row| row.cells.len())];
        matcher.places.iter().flatten().for_each(|place| is_wanted.get_mut(*place).map_or((), |flag| *flag = true));
        if let Some(extra) = is_wanted.iter().position(|flag| !flag) {
            note(Verdict::Fail, "extra-column", &|| {
                format!("there is an extra column, {}", escape::quoted(&self.actual.rows[0].cells[extra].text))
            });
        }
        if !matcher.places.iter().flatten().is_sorted() {
            note(self.other_order, "column-order", &|| "the columns are in another order".into());
        }
        if self.actual.has_bom != self.expected.has_bom {
            note(Verdict::Dialect, "bom", &|| {
                format!("the byte order mark is {}", if self.actual.has_bom { "extra" } else { "missing" })
            });
        }
        if self.actual.blank_lines != self.expected.blank_lines {
            note(Verdict::Dialect, "blank-lines", &|| "the blank lines differ".into());
        }
        let mut has_free_spelling = false;
        for (index, (expected, actual)) in self.expected.rows.iter().zip(&self.actual.rows).enumerate() {
            if expected.ending != actual.ending {
                let ends = || {
                    format!("a row ends in {} instead of {}", ending_name(actual.ending), ending_name(expected.ending))
                };
                match self.values.dialect().line_ending.map(|declared| declared.bytes()) {
                    Some(declared) if declared != actual.ending => {
                        note(Verdict::Fail, "undeclared-ending", &|| {
                            format!("{}, and the adapter declares {}", ends(), ending_name(declared))
                        });
                    }
                    _ => note(Verdict::Dialect, "line-ending", &ends),
                }
            }
            let wanted_row = index.checked_sub(usize::from(self.has_header)).map(|index| &wanted.rows[index]);
            for (column, (want, place)) in expected.cells.iter().zip(&matcher.places).enumerate() {
                let Some(cell) = place.and_then(|place| actual.cells.get(place)) else { continue };
                let shown = || escape::quoted(&cell.text);
                let of_name = if want.text == cell.text { Likeness::Identical } else { Likeness::Unguarded };
                match wanted_row.map_or(of_name, |row| matcher.likeness(row, actual, column)) {
                    Likeness::Identical if want.is_quoted == cell.is_quoted => {}
                    Likeness::Identical => {
                        note(Verdict::Dialect, "quoting", &|| format!("the cell {} is quoted differently", shown()))
                    }
                    Likeness::Allowed => has_free_spelling = true,
                    Likeness::Unguarded => {
                        note(Verdict::Fail, "formula", &|| format!("a spreadsheet would run {} as a formula", shown()))
                    }
                    _ => note(Verdict::Dialect, "spelling", &|| {
                        format!("{} is spelled {}", escape::quoted(&want.text), shown())
                    }),
                }
            }
        }
        if notes.is_empty() && !has_free_spelling {
            notes.push((Verdict::Dialect, "bytes", "the same cells stand in other bytes".into()));
        }
        notes.into_iter().map(|(verdict, kind, message)| self.note(verdict, kind, message)).collect()
    }

    fn note(&self, verdict: Verdict, kind: &'static str, message: impl Into<String>) -> Finding {
        Finding::new(verdict, kind, message).showing(Some((self.expected.text, 0)), (self.actual.text, 0))
    }
}

fn missing_column(wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Option<String> {
    wanted
        .names
        .iter()
        .zip(&matcher.places)
        .find(|(_, place)| place.is_none())
        .map(|(name, _)| if name.is_empty() { "with no name".into() } else { escape::quoted(name) })
}

fn ending_name(ending: &[u8]) -> &'static str {
    match ending {
        b"\n" => "LF",
        b"\r\n" => "CRLF",
        b"\r" => "CR",
        _ => "nothing",
    }
}
