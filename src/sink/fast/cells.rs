//! The plain encoder's cells, searched and copied in blocks.

use crate::common::blocks::{BLOCK, copy_until, first_block, marks};
use crate::sink::cells::{Dialect, looks_like_formula};

/// Writes a string as one cell.
#[inline(always)]
pub fn write_text(dialect: &Dialect, out: &mut Vec<u8>, text: &str) {
    if dialect.guards_formulas && looks_like_formula(text.as_bytes()) {
        write_cell(dialect, out, &[b"'", text.as_bytes()].concat());
    } else {
        write_cell(dialect, out, text.as_bytes());
    }
}

/// Writes bytes as one cell, quoted only if they must be.
#[inline(always)]
pub fn write_cell(dialect: &Dialect, out: &mut Vec<u8>, cell: &[u8]) {
    let (start, delimiter) = (out.len(), dialect.delimiter);
    if copy_until(out, cell, |block| marks_for_csv(block, delimiter)) < cell.len() {
        out.truncate(start);
        out.push(b'"');
        write_doubled(out, cell);
        out.push(b'"');
    }
}

/// Quotes the number or boolean from `start` to the end of `out`, if the delimiter is part of its spelling.
#[inline(always)]
pub fn protect_scalar(dialect: &Dialect, out: &mut Vec<u8>, start: usize) {
    let may_clash = dialect.delimiter.is_ascii_alphanumeric() || matches!(dialect.delimiter, b'.' | b'-' | b'+');
    if may_clash && out[start..].contains(&dialect.delimiter) {
        out.insert(start, b'"');
        out.push(b'"');
    }
}

/// Ends a cell that was opened with a quote at `start`, or takes that quote back if it is not needed.
#[inline(always)]
pub fn close_quotes(delimiter: u8, out: &mut Vec<u8>, start: usize) {
    if needs_quotes(delimiter, &out[start + 1..]) {
        out.push(b'"');
    } else {
        out.remove(start);
    }
}

#[inline(always)]
fn needs_quotes(delimiter: u8, cell: &[u8]) -> bool {
    let has_mark = |block: &[u8; BLOCK]| marks_for_csv(*block, delimiter) != 0;
    match cell.last_chunk() {
        Some(last) => cell.as_chunks().0.iter().any(has_mark) || has_mark(last),
        // The padding is not part of the cell.
        None => (marks_for_csv(first_block(cell), delimiter).trailing_zeros() as usize) < cell.len(),
    }
}

/// A bit for each byte of `block` that makes a cell need quotes.
#[inline(always)]
fn marks_for_csv(block: [u8; BLOCK], delimiter: u8) -> u32 {
    marks(block, bytes_to_quote(delimiter))
}

#[inline(always)]
pub fn bytes_to_quote(delimiter: u8) -> [u8; 4] {
    [delimiter, b'"', b'\r', b'\n']
}

/// Copies `bytes`, with each quote twice.
#[inline(never)]
pub fn write_doubled(out: &mut Vec<u8>, mut bytes: &[u8]) {
    while let Some(rest) = bytes.get(copy_until(out, bytes, |block| marks(block, [b'"'])) + 1..) {
        out.extend_from_slice(b"\"\"");
        bytes = rest;
    }
}
