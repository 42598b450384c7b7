//! Finds where rows end in CSV text that arrives in chunks, without holding a row in memory.

pub(crate) struct Scanner {
    delimiter: u8,
    /// The cells seen so far in the current row; 0 while it is blank.
    pub cells: usize,
    pub in_quotes: bool,
    /// Whether a quote here would open a cell or be the second of a pair, not be plain text.
    quote_counts: bool,
}

impl Scanner {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, cells: 0, in_quotes: false, quote_counts: true }
    }

    /// Reads `text` up to the CR or LF that ends the current row, and returns that byte's index and
    /// the row's cell count. The LF of a CRLF ends a blank row, which has no cells.
    pub fn row_end(&mut self, text: &[u8]) -> Option<(usize, usize)> {
        let mut at = 0;
        loop {
            if self.in_quotes {
                at += memchr::memchr(b'"', &text[at..])? + 1;
                (self.in_quotes, self.quote_counts) = (false, true);
            }
            let stop = memchr::memchr3(b'"', b'\r', b'\n', &text[at..]).map_or(text.len(), |found| at + found);
            if let Some(&last) = text[at..stop].last() {
                self.cells = self.cells.max(1) + memchr::memchr_iter(self.delimiter, &text[at..stop]).count();
                self.quote_counts = last == self.delimiter;
            }
            if *text.get(stop)? != b'"' {
                self.quote_counts = true;
                return Some((stop, std::mem::take(&mut self.cells)));
            }
            self.cells = self.cells.max(1);
            self.in_quotes = self.quote_counts;
            at = stop + 1;
        }
    }
}

/// The column, from 0, of the cell that `text` ends in.
pub(crate) fn column_at_end(text: &[u8], delimiter: u8) -> usize {
    let mut scanner = Scanner::new(delimiter);
    for line in text.split_inclusive(|byte| matches!(byte, b'\r' | b'\n')) {
        scanner.row_end(line);
    }
    scanner.cells.saturating_sub(1)
}
