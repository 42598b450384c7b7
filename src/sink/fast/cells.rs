//! The plain encoder's cells, searched and copied in blocks.

use crate::common::blocks::{BLOCK, TWO_BLOCKS, copy, copy_until, first_block, marks, push};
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
    let start = out.len();
    if copy_until(out, cell, |block| marks(block, [dialect.delimiter, b'"', b'\r', b'\n'])) < cell.len() {
        out.truncate(start);
        write_quoted(out, cell);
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

#[inline(never)]
fn write_quoted(out: &mut Vec<u8>, cell: &[u8]) {
    out.push(b'"');
    for bytes in cell.chunks(BLOCK) {
        let block = first_block(bytes);
        if marks(block, [b'"']) == 0 {
            push(out, block, bytes.len());
            continue;
        }
        // Nested JSON is full of quotes, so there is no branch for each. The buffer starts as all
        // quotes, and a quote is doubled by stepping over one of them.
        let mut doubled = [b'"'; TWO_BLOCKS];
        let mut length = 0;
        for byte in block {
            doubled[length % TWO_BLOCKS] = byte;
            length += 1 + usize::from(byte == b'"');
        }
        let padding = BLOCK - bytes.len();
        copy(out, &doubled, length - padding);
    }
    out.push(b'"');
}
