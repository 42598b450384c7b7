//! Compares an output's text with the expected text, cell by cell.

use std::cell::LazyCell;

use super::notes::{Notes, missing_column, shown_name};
use super::sorts::Sorts;
use crate::suite::judge::any_order;
use crate::suite::judge::csv::{Flaw, Sheet};
use crate::suite::judge::dialect::{Dialect, Nested};
use crate::suite::judge::finding::{Finding, common_prefix, gravest};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::losses::{Loss, first_loss};
use crate::suite::judge::matching::{Matcher, Sort, Wanted};
use crate::suite::judge::verdict::Verdict;

pub struct Comparison<'a> {
    pub expected: Sheet<'a>,
    /// One for each file. Never empty.
    pub actual: &'a [Sheet<'a>],
    /// The files' names, where the sink chose them.
    pub names: &'a [&'a str],
    pub sorts: &'a Sorts<'a>,
    pub dialect: &'a Dialect,
    /// The verdict on another column order.
    pub other_order: Verdict,
}

impl Comparison<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let plain = self.sorts.wanted(&[self.expected]);
        let laid_out = plain.laid_out(self.dialect);
        let order = any_order::reading_order(laid_out.as_ref().unwrap_or(&plain), self.actual, self.dialect);
        let actual: Vec<_> = order.iter().map(|index| self.actual[*index]).collect();
        let names: Vec<_> = order.iter().filter_map(|index| self.names.get(*index).copied()).collect();
        let ordered = Comparison { actual: &actual, names: &names, ..*self };
        let mut readings = Vec::new();
        for wanted in laid_out.iter().chain([&plain]) {
            for matcher in Matcher::readings(wanted, &actual, self.dialect) {
                readings.push(ordered.reading(&plain, wanted, &matcher));
            }
        }
        readings.into_iter().min_by_key(|findings| gravest(findings)).unwrap_or_default()
    }

    /// `wanted` is `plain`, or the same values flattened or renamed.
    fn reading(&self, plain: &Wanted<'_>, wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Vec<Finding> {
        let is_plain = std::ptr::addr_eq(plain, wanted);
        let dealt = any_order::as_dealt(wanted, matcher, true);
        let wanted = dealt.as_ref().unwrap_or(wanted);
        if let Some(loss) = self.loss(wanted, matcher, is_plain) {
            return vec![loss];
        }
        let mut notes = Notes::new(self.sorts, wanted, matcher);
        notes.extra_columns(plain);
        if is_plain {
            notes.missing_header();
        } else if self.dialect.nested == Nested::Flatten && has_nested_values(plain) {
            notes.dialect(Kind::Flattened, "nested values are flattened");
        } else {
            notes.dialect(Kind::Renamed, "columns are renamed");
        }
        if is_plain && self.actual.len() == 1 {
            notes.every_difference(self.expected, self.other_order);
        } else {
            notes.formulas();
        }
        notes.findings.into_iter().map(|finding| self.shown(finding, 0)).collect()
    }

    /// The first data that is lost, changed or unreadable. `is_plain`: the wanted columns are the expected text's.
    fn loss(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>, is_plain: bool) -> Option<Finding> {
        // A flaw in the old rows of an existing file is expected too.
        let same = common_prefix(self.expected.text, self.actual[0].text);
        let old_flaws = LazyCell::new(|| self.expected.all_rows().filter_map(|row| row.flaw).collect::<Vec<Flaw>>());
        let loss = first_loss(wanted, matcher, |flaw| flaw.offset < same && old_flaws.contains(flaw));
        let is_unreadable = |loss: &Loss| {
            matches!(loss.finding.kind, Kind::RaggedRow | Kind::StrayQuote | Kind::OpenQuote | Kind::RepeatedColumn)
        };
        if loss.as_ref().is_some_and(is_unreadable) {
            return loss.map(|loss| self.in_part(self.shown(loss.finding, loss.sheet), loss.sheet));
        }
        if is_plain && let Some(finding) = self.lost_column(wanted, matcher) {
            let extent = finding.extent ^ loss.map_or(0, |loss| loss.finding.extent);
            return Some(self.shown(Finding { extent, ..finding }, 0));
        }
        let Loss { finding, wanted: place, sheet, offset } = loss?;
        let row = place.and_then(|(row, _)| self.expected.data_rows().nth(row));
        let expected_offset = match (row, place) {
            (Some(row), Some((_, Some(column)))) if is_plain && column < row.cells.len() => row.cells[column].offset,
            (Some(row), _) => row.offset,
            (None, _) => self.expected.text.len(),
        };
        let has_one_order = !self.dialect.takes_parts_in_any_order(self.actual.len());
        let expected = has_one_order.then_some((self.expected.text, expected_offset));
        Some(self.in_part(finding.showing(expected, (self.actual[sheet].text, offset)), sheet))
    }

    /// A column is lost even if all its values are null.
    fn lost_column(&self, wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Option<Finding> {
        let (due, width) = (self.expected.width(), self.actual.iter().map(|sheet| sheet.width()).max()?);
        if wanted.rows.is_empty() || width == 0 {
            return None;
        }
        if let Some(name) = missing_column(wanted, matcher) {
            let message = format!("the column {} is missing", shown_name(name));
            return Some(Finding::new(Verdict::Corrupt, Kind::MissingColumn, message).measured_by(name));
        }
        if self.expected.has_header || width == due || width > due && self.dialect.has_extra_columns() {
            return None;
        }
        let message = format!("rows have {width} cells instead of {due}");
        Some(Finding::new(Verdict::Corrupt, Kind::RowWidth, message).measured_by(width.to_string()))
    }

    fn shown(&self, finding: Finding, sheet: usize) -> Finding {
        finding.showing(Some((self.expected.text, 0)), (self.actual[sheet].text, 0))
    }

    fn in_part(&self, finding: Finding, sheet: usize) -> Finding {
        match self.names.get(sheet) {
            Some(name) => finding.in_file(name),
            None => finding,
        }
    }
}

fn has_nested_values(wanted: &Wanted<'_>) -> bool {
    wanted.rows.iter().flat_map(|row| &row.cells).any(|want| want.sort == Sort::Nested)
}
