//! How one cell is spelled.

use crate::common::blocks::{BLOCK, TWO_BLOCKS, copy, copy_until, first_block, marks, push};

/// The bytes that frame cells and rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    pub delimiter: u8,
    pub line_ending: &'static [u8],
    pub guards_formulas: bool,
}

impl Dialect {
    /// Writes a string or a column name.
    #[inline(always)]
    pub fn write_text(&self, out: &mut Vec<u8>, text: &[u8]) {
        if self.guards_formulas && looks_like_formula(text) {
            self.write_cell(out, &[b"'", text].concat());
        } else {
            self.write_cell(out, text);
        }
    }

    /// Writes bytes as one cell, quoted only if they must be.
    #[inline(always)]
    pub fn write_cell(&self, out: &mut Vec<u8>, cell: &[u8]) {
        let start = out.len();
        if copy_until(out, cell, |block| marks(block, [self.delimiter, b'"', b'\r', b'\n'])) < cell.len() {
            out.truncate(start);
            write_quoted(out, cell);
        }
    }

    /// Quotes the number or boolean at the end of `out` if the delimiter is part of its spelling.
    #[inline(always)]
    pub fn protect_scalar(&self, out: &mut Vec<u8>, start: usize) {
        let may_clash = self.delimiter.is_ascii_alphanumeric() || matches!(self.delimiter, b'.' | b'-' | b'+');
        if may_clash && out[start..].contains(&self.delimiter) {
            out.insert(start, b'"');
            out.push(b'"');
        }
    }

    /// Ends the row that began at `start`. Readers skip a blank line, so an empty row is `""`.
    #[inline]
    pub fn end_row(&self, out: &mut Vec<u8>, start: usize) {
        if out.len() == start {
            out.extend_from_slice(b"\"\"");
        }
        self.line_ending.iter().for_each(|byte| out.push(*byte));
    }

    /// Writes column names with the delimiter between them.
    pub fn write_names<'a>(&self, out: &mut Vec<u8>, names: impl IntoIterator<Item = &'a String>) {
        for (position, name) in names.into_iter().enumerate() {
            if position > 0 {
                out.push(self.delimiter);
            }
            self.write_text(out, name.as_bytes());
        }
    }
}

#[inline(never)]
fn write_quoted(out: &mut Vec<u8>, cell: &[u8]) {
    out.push(b'"');
    for bytes in cell.chunks(BLOCK) {
        let block = first_block(bytes);
        if marks(block, [b'"']) == 0 {
            push(out, block, bytes.len());
            continue;
        }
        // No branch for each quote: nested JSON is full of them.
        let (mut doubled, mut length) = ([b'"'; TWO_BLOCKS], 0);
        for byte in block {
            doubled[length % TWO_BLOCKS] = byte;
            length += 1 + usize::from(byte == b'"');
        }
        copy(out, &doubled, length - (BLOCK - bytes.len()));
    }
    out.push(b'"');
}

pub(super) fn looks_like_formula(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// The key behind a column name that was written with a formula guard.
pub(in crate::sink) fn unguarded(name: &str) -> &str {
    name.strip_prefix('\'').filter(|rest| looks_like_formula(rest.as_bytes())).unwrap_or(name)
}
