//! Places cells under their columns, whichever feed they come from.

use std::ops::Range;

use indexmap::IndexSet;

use super::cell::{Dialect, looks_like_formula, unguarded};
use super::leads::Leads;
use crate::common::blocks::{BLOCK, TWO_BLOCKS, are_equal, copy, push};
use crate::sink::MAX_COLUMNS;
use crate::sink::RecordProblem;

type Names = IndexSet<String, foldhash::fast::RandomState>;

/// What the encoder does with a key that is not a column.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Late {
    /// Make it the last column. Rows that were already encoded are then too short.
    Add,
    /// Leave its value out, and note the key in [`Encoder::skipped`].
    Skip,
}

#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    pub dialect: Dialect,
    pub columns: Names,
    pub late: Late,
    /// The late keys that were left out.
    pub skipped: Names,
    /// The index of the first record that had one of them.
    pub first_skipped: usize,
    /// For each count of cells passed, the column that came next last time. Records usually repeat
    /// their key order, so this saves the hash look-up.
    guesses: Vec<usize>,
    row: Row,
    pub(super) leads: Leads,
    pub(super) scratch: Vec<u8>,
}

/// The row being written at the end of the output.
#[derive(Clone, Debug, Default)]
struct Row {
    start: usize,
    /// One past the column of the latest cell.
    passed: usize,
    /// Each cell's column and bytes.
    cells: Vec<(usize, Range<usize>)>,
    shuffled: bool,
    /// For a shuffled row, each column's bytes.
    slots: Vec<Range<usize>>,
    /// A bit for each slot that is filled.
    filled: Vec<u64>,
}

impl Encoder {
    pub fn new(dialect: Dialect, columns: Vec<String>) -> Self {
        Self {
            dialect,
            guesses: (0..=columns.len()).collect(),
            columns: columns.into_iter().collect(),
            late: Late::Add,
            skipped: Names::default(),
            first_skipped: 0,
            row: Row::default(),
            leads: Leads::default(),
            scratch: Vec::new(),
        }
    }

    /// An encoder for another thread, which adds no column.
    pub(super) fn helper(&self) -> Self {
        Self { late: Late::Skip, ..Self::new(self.dialect, self.columns.iter().cloned().collect()) }
    }

    /// Forgets the columns after the first `width`, and the skipped keys.
    pub fn reset(&mut self, width: usize) {
        if width < self.columns.len() {
            self.leads = Leads::default();
        }
        self.columns.truncate(width);
        self.guesses.truncate(width + 1);
        self.skipped.clear();
    }

    #[inline]
    pub(super) fn begin_row(&mut self, out: &[u8]) {
        self.row.start = out.len();
        self.row.passed = 0;
        self.row.cells.clear();
        self.row.shuffled = false;
    }

    /// The column of the next field of record `index`, or `None` if the field is left out.
    #[inline(always)]
    pub(super) fn column_of(&mut self, key: &str, index: usize) -> Result<Option<usize>, RecordProblem> {
        let guess = self.guesses[self.row.passed];
        let is_right = self.columns.get_index(guess).is_some_and(|name| are_equal(name.as_bytes(), key.as_bytes()));
        if is_right { Ok(Some(guess)) } else { self.look_up(key, index) }
    }

    fn look_up(&mut self, key: &str, index: usize) -> Result<Option<usize>, RecordProblem> {
        let column = match self.columns.get_index_of(key) {
            Some(column) => column,
            None if self.late == Late::Add => self.add_column(key)?,
            None => {
                self.skip(key, index);
                return Ok(None);
            }
        };
        self.guesses[self.row.passed] = column;
        Ok(Some(column))
    }

    fn add_column(&mut self, key: &str) -> Result<usize, RecordProblem> {
        if self.columns.len() == MAX_COLUMNS {
            return Err(RecordProblem::TooManyColumns);
        }
        if self.dialect.guards_formulas {
            let twin = if looks_like_formula(key.as_bytes()) { &format!("'{key}") } else { unguarded(key) };
            if self.columns.contains(twin) {
                return Err(RecordProblem::ClashingName(key.to_owned()));
            }
        }
        self.columns.insert(key.to_owned());
        self.guesses.push(self.columns.len());
        Ok(self.columns.len() - 1)
    }

    fn skip(&mut self, key: &str, index: usize) {
        if self.skipped.is_empty() {
            self.first_skipped = index;
        }
        if !self.skipped.contains(key) {
            self.skipped.insert(key.to_owned());
        }
    }

    /// Moves to `column`. The feed then writes the cell's bytes and calls [`Self::end_cell`] with the result.
    #[inline(always)]
    pub(super) fn begin_cell(&mut self, out: &mut Vec<u8>, column: usize) -> usize {
        let row = &mut self.row;
        row.shuffled |= column < row.passed;
        if !row.shuffled {
            pad(out, self.dialect.delimiter, row.passed, column + 1);
        }
        row.passed = column + 1;
        out.len()
    }

    #[inline(always)]
    pub(super) fn end_cell(&mut self, out: &[u8], start: usize) {
        self.row.cells.push((self.row.passed - 1, start..out.len()));
    }

    #[inline]
    pub(super) fn end_row(&mut self, out: &mut Vec<u8>) -> Result<(), RecordProblem> {
        if self.row.shuffled {
            self.sort_cells(out)?;
        }
        pad(out, self.dialect.delimiter, self.row.passed, self.columns.len());
        self.dialect.end_row(out, self.row.start);
        Ok(())
    }

    fn sort_cells(&mut self, out: &mut Vec<u8>) -> Result<(), RecordProblem> {
        let row = &mut self.row;
        row.slots.resize(self.columns.len(), 0..0);
        row.filled.clear();
        row.filled.resize(self.columns.len().div_ceil(64), 0);
        for (column, bytes) in &row.cells {
            let (word, bit) = (&mut row.filled[column / 64], 1 << (column % 64));
            if *word & bit != 0 {
                return Err(RecordProblem::RepeatedKey(self.columns[*column].clone()));
            }
            *word |= bit;
            row.slots[*column] = bytes.start - row.start..bytes.end - row.start;
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(&out[row.start..]);
        // Slack, so that the last cells can be copied in blocks too.
        self.scratch.extend([0; TWO_BLOCKS]);
        out.truncate(row.start);
        row.passed = 0;
        for (index, mut word) in row.filled.iter().copied().enumerate() {
            while word != 0 {
                let column = 64 * index + word.trailing_zeros() as usize;
                pad(out, self.dialect.delimiter, row.passed, column + 1);
                copy(out, &self.scratch[row.slots[column].start..], row.slots[column].len());
                (row.passed, word) = (column + 1, word & (word - 1));
            }
        }
        Ok(())
    }
}

/// Writes the delimiters that take a row from `cells` cells to `width`.
#[inline(always)]
fn pad(out: &mut Vec<u8>, delimiter: u8, cells: usize, width: usize) {
    match width.saturating_sub(cells.max(1)) {
        count @ ..=BLOCK => push(out, [delimiter; BLOCK], count),
        count => out.resize(out.len() + count, delimiter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoder(columns: &[&str]) -> Encoder {
        let dialect = Dialect { delimiter: b',', line_ending: b"\n", guards_formulas: false };
        Encoder::new(dialect, columns.iter().map(|name| (*name).to_owned()).collect())
    }

    fn encoded(encoder: &mut Encoder, text: &str) -> Vec<u8> {
        let mut out = Vec::new();
        encoder.encode_json_lines(&mut out, text.as_bytes()).map(|_| out).unwrap()
    }

    /// The leads are false, which shows that the parser was not asked.
    #[test]
    fn known_leads_are_used_until_a_column_is_taken_back() {
        let mut encoder = encoder(&["a", "b", "c"]);
        encoder.leads.learn(br#"{"a":"#, 1);
        encoder.leads.learn(br#","b":"#, 2);
        encoder.reset(3);
        assert_eq!(encoded(&mut encoder, r#"{"a":1,"b":2}"#), b",1,2\n");
        encoder.reset(2);
        assert_eq!(encoded(&mut encoder, r#"{"a":1,"b":2}"#), b"1,2\n");
    }

    #[test]
    fn a_plain_row_is_neither_sorted_nor_copied_twice() {
        let mut encoder = encoder(&["a", "b"]);
        let out = encoded(&mut encoder, &format!("{{\"a\":\"x\",\"b\":1}}{}", "\n".repeat(1000)));
        assert!(out == b"x,1\n" && out.capacity() < 100 && !encoder.row.shuffled);
    }
}
