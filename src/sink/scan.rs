//! Finds where rows end in CSV text that arrives in chunks, without holding a row in memory.

pub(super) struct Scanner {
    delimiter: u8,
    /// The cells seen so far in the current row; 0 while it is blank.
    pub cells: usize,
    pub in_quotes: bool,
    /// Whether a quote here would open a cell or be the second of a pair, not be plain text.
    quote_counts: bool,
}

/// The start of a chunk, up to the end of the current row or of the chunk.
pub(super) struct RowPart<'a> {
    pub text: &'a [u8],
    /// The CR or LF that follows, if the row ends here. The LF of a CRLF ends a blank row of its own.
    pub ending: Option<u8>,
    /// How many cells the row has, if it ends here and is not blank.
    pub cells: Option<usize>,
}

impl RowPart<'_> {
    /// How many bytes of the chunk it covers.
    pub fn length(&self) -> usize {
        self.text.len() + usize::from(self.ending.is_some())
    }
}

impl Scanner {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, cells: 0, in_quotes: false, quote_counts: true }
    }

    /// Reads on in the current row. The caller passes the rest of the chunk next.
    #[inline]
    pub fn next_part<'a>(&mut self, chunk: &'a [u8]) -> RowPart<'a> {
        let Some(end) = self.row_end(chunk) else { return RowPart { text: chunk, ending: None, cells: None } };
        let cells = std::mem::take(&mut self.cells);
        self.quote_counts = true;
        RowPart { text: &chunk[..end], ending: Some(chunk[end]), cells: (cells > 0).then_some(cells) }
    }

    /// Counts cells up to the first CR or LF that stands outside quotes, and returns its index.
    fn row_end(&mut self, chunk: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            if self.in_quotes {
                at += memchr::memchr(b'"', &chunk[at..])? + 1;
                self.in_quotes = false;
                self.quote_counts = true;
            }
            let stop = memchr::memchr3(b'"', b'\r', b'\n', &chunk[at..]).map_or(chunk.len(), |found| at + found);
            let unquoted = &chunk[at..stop];
            if let Some(&last) = unquoted.last() {
                self.cells = self.cells.max(1) + memchr::memchr_iter(self.delimiter, unquoted).count();
                self.quote_counts = last == self.delimiter;
            }
            if *chunk.get(stop)? != b'"' {
                return Some(stop);
            }
            self.cells = self.cells.max(1);
            self.in_quotes = self.quote_counts;
            at = stop + 1;
        }
    }
}

/// The column, from 0, of the cell that `text` ends in.
pub(super) fn column_at_end(mut text: &[u8], delimiter: u8) -> usize {
    let mut scanner = Scanner::new(delimiter);
    while !text.is_empty() {
        text = &text[scanner.next_part(text).length()..];
    }
    scanner.cells.saturating_sub(1)
}
