//! Builds a row at the end of the output as its fields arrive. Only a row whose fields came in another
//! order than the columns is sorted afterwards.

use std::ops::Range;

use crate::common::blocks::{BLOCK, TWO_BLOCKS, copy, push};
use crate::sink::cells::Dialect;

pub struct RowBuilder {
    pub dialect: Dialect,
    /// Where the row starts in the output.
    start: usize,
    /// One past the column of the latest cell.
    passed: usize,
    /// Each cell's column, and its bytes in the output.
    cells: Vec<(usize, Range<usize>)>,
    is_shuffled: bool,
    /// For sorting: a copy of the row, each column's bytes in it, and a bit for each column that has any.
    unsorted: Vec<u8>,
    slots: Vec<Range<usize>>,
    filled: Vec<u64>,
}

/// The column that a row gave two cells.
pub struct RepeatedColumn(pub usize);

impl RowBuilder {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            start: 0,
            passed: 0,
            cells: Vec::new(),
            is_shuffled: false,
            unsorted: Vec::new(),
            slots: Vec::new(),
            filled: Vec::new(),
        }
    }

    #[inline]
    pub fn begin_row(&mut self, out: &[u8]) {
        self.start = out.len();
        self.passed = 0;
        self.cells.clear();
        self.is_shuffled = false;
    }

    /// Moves to `column`. The feed then writes the cell's bytes, and calls [`Self::end_cell`] with the result.
    #[inline(always)]
    pub fn begin_cell(&mut self, out: &mut Vec<u8>, column: usize) -> usize {
        self.is_shuffled |= column < self.passed;
        if !self.is_shuffled {
            pad(out, self.dialect.delimiter, self.passed, column + 1);
        }
        self.passed = column + 1;
        out.len()
    }

    #[inline(always)]
    pub fn end_cell(&mut self, out: &[u8], start: usize) {
        self.cells.push((self.passed - 1, start..out.len()));
    }

    /// Brings the row to `width` cells, and ends it.
    #[inline]
    pub fn end_row(&mut self, out: &mut Vec<u8>, width: usize) -> Result<(), RepeatedColumn> {
        if self.is_shuffled {
            self.fill_slots(width)?;
            self.write_sorted(out);
        }
        pad(out, self.dialect.delimiter, self.passed, width);
        self.dialect.end_row(out, self.start);
        Ok(())
    }

    fn fill_slots(&mut self, width: usize) -> Result<(), RepeatedColumn> {
        self.slots.resize(width, 0..0);
        self.filled.clear();
        self.filled.resize(width.div_ceil(64), 0);
        for (column, bytes) in &self.cells {
            let (word, bit) = (&mut self.filled[column / 64], 1 << (column % 64));
            if *word & bit != 0 {
                return Err(RepeatedColumn(*column));
            }
            *word |= bit;
            self.slots[*column] = bytes.start - self.start..bytes.end - self.start;
        }
        Ok(())
    }

    fn write_sorted(&mut self, out: &mut Vec<u8>) {
        self.unsorted.clear();
        self.unsorted.extend_from_slice(&out[self.start..]);
        // Slack, so that the last cells can be copied in blocks too.
        self.unsorted.extend([0; TWO_BLOCKS]);
        out.truncate(self.start);
        let mut passed = 0;
        for (index, mut word) in self.filled.iter().copied().enumerate() {
            while word != 0 {
                let column = 64 * index + word.trailing_zeros() as usize;
                let slot = &self.slots[column];
                pad(out, self.dialect.delimiter, passed, column + 1);
                copy(out, &self.unsorted[slot.start..], slot.len());
                passed = column + 1;
                // Clears the lowest bit that is set.
                word &= word - 1;
            }
        }
        self.passed = passed;
    }
}

/// Writes the delimiters that take a row from `cells` cells to `width`.
#[inline(always)]
fn pad(out: &mut Vec<u8>, delimiter: u8, cells: usize, width: usize) {
    let count = width.saturating_sub(cells.max(1));
    if count <= BLOCK {
        push(out, [delimiter; BLOCK], count);
    } else {
        out.resize(out.len() + count, delimiter);
    }
}
