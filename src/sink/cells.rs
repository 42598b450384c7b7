//! How one cell is spelled.

use serde_json::Value;

/// The bytes that frame cells and rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub line_ending: &'static [u8],
    pub guards_formulas: bool,
}

impl Dialect {
    pub fn write_value(&self, out: &mut Vec<u8>, value: &Value) {
        match value {
            Value::Null => {}                                  // CELL-1
            Value::String(text) => self.write_text(out, text), // CELL-2
            // A boolean, number, array or object is its compact JSON (CELL-3 to CELL-6).
            other => self.write_cell(out, other.to_string().as_bytes()),
        }
    }

    /// Writes column names, which are spelled as strings are (QUOTE-2), with the delimiter between them.
    pub fn write_names<'a>(&self, out: &mut Vec<u8>, names: impl IntoIterator<Item = &'a String>) {
        for (position, name) in names.into_iter().enumerate() {
            if position > 0 {
                out.push(self.delimiter);
            }
            self.write_text(out, name);
        }
    }

    fn write_text(&self, out: &mut Vec<u8>, text: &str) {
        if self.guards_formulas && looks_like_formula(text.as_bytes()) {
            self.write_cell(out, format!("'{text}").as_bytes()); // SHEET-2
        } else {
            self.write_cell(out, text.as_bytes());
        }
    }

    /// A cell is quoted if it must be (QUOTE-1), and only then (QUOTE-5).
    fn write_cell(&self, out: &mut Vec<u8>, cell: &[u8]) {
        let needs_quotes = cell.iter().any(|byte| [self.delimiter, b'"', b'\r', b'\n'].contains(byte));
        if !needs_quotes {
            return out.extend_from_slice(cell);
        }
        out.push(b'"');
        for &byte in cell {
            if byte == b'"' {
                out.push(b'"');
            }
            out.push(byte);
        }
        out.push(b'"');
    }

    /// Ends the row that began at `start`. Readers skip a blank line, so an empty row is `""` (QUOTE-3).
    #[inline]
    pub fn end_row(&self, out: &mut Vec<u8>, start: usize) {
        if out.len() == start {
            out.extend_from_slice(b"\"\"");
        }
        for &byte in self.line_ending {
            out.push(byte);
        }
    }
}

pub(super) fn looks_like_formula(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// The key behind a column name that may have been written with a formula guard.
pub(super) fn unguarded(name: &str) -> &str {
    match name.strip_prefix('\'') {
        Some(key) if looks_like_formula(key.as_bytes()) => key,
        _ => name,
    }
}
