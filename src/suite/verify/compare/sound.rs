//! The checks that threads run on chunks. They pass what is plainly right, and leave all else to be read with care.

use super::keys;
use crate::common::blocks::are_equal;
use crate::suite::judge::csv::{Cell, Row};
use crate::suite::judge::matching::{Likeness, Sort, Want};
use crate::suite::verify::read::{Checked, Field, Lines, Scanner, Shape, Table};

/// How many entries are read with care between two runs on every core: few after a run that paid, or else many.
pub fn pause_after(skimmed: u64) -> u64 {
    if skimmed >= 256 { 8 } else { 256 }
}

pub struct Checker<'a> {
    table: &'a Table<'a>,
    scanner: Scanner<'a>,
    /// By column: the last record that had a field for it.
    stamps: Vec<u64>,
    stamp: u64,
}

impl<'a> Checker<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self { table, scanner: Scanner::new(table), stamps: vec![0; table.columns.len()], stamp: 0 }
    }

    /// Passes pairs for as long as each row holds its record.
    pub fn pairs(&mut self, [records, rows]: [&[u8]; 2], shape: &Shape) -> Checked<2> {
        let mut checked = Checked { count: 0, lengths: [0; 2], hashes: Vec::new() };
        let (mut reader, mut row) = (shape.rows(rows), Row::default());
        for (line, end) in Lines::new(records) {
            if !reader.read_into(&mut row) || row.flaw.is_some() || !self.holds(line, &row.cells, shape) {
                break;
            }
            checked.count += 1;
            checked.lengths = [end, reader.offset()];
        }
        checked
    }

    #[inline]
    fn holds(&mut self, record: &[u8], cells: &[Cell<'_>], shape: &Shape) -> bool {
        self.stamp += 1;
        let (table, stamp, stamps) = (self.table, self.stamp, &mut self.stamps[..]);
        let has_null_word = table.dialect().null.is_some();
        let (mut is_sound, mut fields, mut filled) = (true, 0, 0);
        let scanned = self.scanner.scan(
            record,
            #[inline(always)]
            |field| {
                let found = field.column.and_then(|column| Some((column, cells.get(shape.place(column)?)?)));
                let Some((column, cell)) = found else {
                    is_sound &= field.column.is_some() && field.text.is_empty();
                    return;
                };
                let is_first = std::mem::replace(&mut stamps[column], stamp) != stamp;
                let is_plain = !has_null_word && are_equal(field.text, &cell.text);
                is_sound &= is_first && (is_plain || is_alike(table, column, &field.want(), cell));
                fields += 1;
                filled += usize::from(!cell.text.is_empty());
            },
        );
        let has_no_other_value =
            || fields == cells.len() || filled == cells.iter().filter(|cell| !cell.text.is_empty()).count();
        let others_are_null = || {
            cells.iter().zip(&shape.columns).all(|(cell, column)| {
                stamps[*column] == stamp
                    || table.columns[*column].is_sinks_own
                    || is_alike(table, *column, Want::NULL, cell)
            })
        };
        scanned.is_some() && is_sound && (has_no_other_value() || others_are_null())
    }

    pub fn hash_records(&mut self, records: &[u8]) -> Checked<1> {
        let mut checked = Checked { count: 0, lengths: [0], hashes: Vec::new() };
        for (line, end) in Lines::new(records) {
            let Some(hash) = self.hash_record(line) else { break };
            checked.hashes.push(hash);
            (checked.count, checked.lengths) = (checked.count + 1, [end]);
        }
        checked
    }

    /// The hash of the row that holds this record in the very same texts. `None` if it is no record.
    #[inline]
    pub fn hash_record(&mut self, line: &[u8]) -> Option<u64> {
        let (table, mut sum) = (self.table, 0_u64);
        self.scanner.scan(
            line,
            #[inline(always)]
            |Field { column, text, .. }| {
                sum = sum.wrapping_add(match column {
                    Some(column) if !table.columns[column].is_sinks_own && !table.is_null_word(text) => {
                        keys::of_text(column, text)
                    }
                    _ => NEEDS_CARE,
                });
            },
        )?;
        Some(keys::hash(sum))
    }

    pub fn hash_rows(&self, rows: &[u8], shape: &Shape) -> Checked<1> {
        let mut checked = Checked { count: 0, lengths: [0], hashes: Vec::new() };
        let (mut reader, mut row) = (shape.rows(rows), Row::default());
        while reader.read_into(&mut row) && row.flaw.is_none() {
            let cells =
                row.cells.iter().zip(&shape.columns).filter(|(_, column)| !self.table.columns[**column].is_sinks_own);
            let sum = cells.fold(0, |sum: u64, (cell, column)| sum.wrapping_add(keys::of_text(*column, &cell.text)));
            checked.hashes.push(keys::hash(sum));
            (checked.count, checked.lengths) = (checked.count + 1, [reader.offset()]);
        }
        checked
    }
}

/// Added to a record's hash, so that no row has the same.
const NEEDS_CARE: u64 = 1;

#[inline(never)]
fn is_alike(table: &Table<'_>, column: usize, want: &Want<'_>, cell: &Cell<'_>) -> bool {
    if table.is_null_word(&cell.text) {
        if want.sort == Sort::Null {
            table.columns[column].note_null_word(cell.is_quoted);
        }
        return want.sort == Sort::Null;
    }
    want.likeness(&cell.text, table.dialect()) != Likeness::Different
}
