//! How one cell is spelled.

/// The bytes that frame cells and rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    pub delimiter: u8,
    pub line_ending: &'static [u8],
    pub guards_formulas: bool,
}

impl Dialect {
    /// Writes a string or a column name.
    #[inline]
    pub fn write_text(&self, out: &mut Vec<u8>, text: &[u8]) {
        if self.guards_formulas && looks_like_formula(text) {
            self.write_cell(out, &[b"'", text].concat());
        } else {
            self.write_cell(out, text);
        }
    }

    /// Writes bytes as one cell, quoted only if they must be.
    #[inline]
    pub fn write_cell(&self, out: &mut Vec<u8>, cell: &[u8]) {
        if self.needs_quotes(cell) { write_quoted(out, cell) } else { out.extend_from_slice(cell) }
    }

    /// Quotes the number or boolean at the end of `out` if the delimiter is part of its spelling.
    #[inline]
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
        out.extend(self.line_ending);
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

    #[inline]
    fn needs_quotes(&self, cell: &[u8]) -> bool {
        // No early exit, so that the loop is vectorised.
        let is_special = |byte: u8| (byte == self.delimiter) | (byte == b'"') | (byte == b'\r') | (byte == b'\n');
        cell.iter().fold(false, |found, &byte| found | is_special(byte))
    }
}

fn write_quoted(out: &mut Vec<u8>, cell: &[u8]) {
    out.push(b'"');
    let mut copied = 0;
    for quote in memchr::memchr_iter(b'"', cell) {
        // The next copy starts at this quote again, which doubles it.
        out.extend_from_slice(&cell[copied..=quote]);
        copied = quote;
    }
    out.extend_from_slice(&cell[copied..]);
    out.push(b'"');
}

pub(super) fn looks_like_formula(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// The key behind a column name that was written with a formula guard.
pub(in crate::sink) fn unguarded(name: &str) -> &str {
    name.strip_prefix('\'').filter(|rest| looks_like_formula(rest.as_bytes())).unwrap_or(name)
}
