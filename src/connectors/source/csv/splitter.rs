//! One row into cells. csv-core does the parsing, and what it would quietly repair is refused here.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::padding;
use crate::common::limits::MAX_COLUMNS;
use crate::connectors::source::Problem;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub quote: Option<u8>,
    /// Whether spaces may stand around a quoted cell.
    pub allows_padding: bool,
}

pub struct Splitter {
    parser: csv_core::Reader,
    pub dialect: Dialect,
    /// The last row that had its padding removed.
    unpadded: Vec<u8>,
    /// The cells of the last row, joined, and where each ends. Both have room to spare.
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

pub struct Split {
    /// In the input, without the line ending.
    pub length: usize,
    pub has_ending: bool,
    pub has_quote: bool,
}

impl Splitter {
    pub fn new(dialect: Dialect) -> Self {
        let Dialect { delimiter, quote, .. } = dialect;
        let parser =
            ReaderBuilder::new().delimiter(delimiter).quoting(quote.is_some()).quote(quote.unwrap_or(b'"')).build();
        let mut splitter = Self { parser, dialect, unpadded: Vec::new(), text: Vec::new(), ends: Vec::new(), count: 0 };
        splitter.restart();
        splitter
    }

    /// Parses the row at the start of `input`, which is not blank. `None` if more of it may follow.
    #[inline]
    pub fn split(&mut self, input: &[u8], is_all: bool) -> Result<Option<Split>, Problem> {
        if self.dialect.allows_padding
            && let Some(quote) = self.dialect.quote
            && memchr::memchr3(quote, b'\r', b'\n', input).is_some_and(|first| input[first] == quote)
        {
            let mut row = std::mem::take(&mut self.unpadded);
            let length = padding::remove(input, self.dialect.delimiter, quote, &mut row);
            let split = self.parse(&row, is_all);
            self.unpadded = row;
            return Ok(split?.map(|split| Split { length, ..split }));
        }
        self.parse(input, is_all)
    }

    #[inline]
    fn parse(&mut self, input: &[u8], is_all: bool) -> Result<Option<Split>, Problem> {
        if self.text.len() <= input.len() {
            self.text = vec![0; input.len() + 1];
            self.ends = vec![0; MAX_COLUMNS.min(input.len() + 2)];
        }
        let (mut result, read, written, mut count) = self.parser.read_record(input, &mut self.text, &mut self.ends);
        let has_ending = result == ReadRecordResult::Record;
        if is_all && result == ReadRecordResult::InputEmpty {
            (result, ..) = self.parser.read_record(b"\n", &mut self.text[written..], &mut self.ends[count..]);
            count += 1;
        }
        if result != ReadRecordResult::Record {
            self.restart();
            return match result {
                ReadRecordResult::InputEmpty if is_all => Err(Problem::OpenQuote),
                ReadRecordResult::InputEmpty => Ok(None),
                _ => Err(Problem::TooManyColumns),
            };
        }
        self.count = count;
        let row = &input[..read - usize::from(has_ending)];
        let quote = self.dialect.quote.filter(|quote| memchr::memchr(*quote, row).is_some());
        if quote.is_some_and(|quote| !self.is_well_quoted(row, quote)) {
            return Err(Problem::StrayQuote);
        }
        Ok(Some(Split { length: row.len(), has_ending, has_quote: quote.is_some() }))
    }

    pub fn ends(&self) -> &[usize] {
        &self.ends[..self.count]
    }

    pub fn text(&self) -> &[u8] {
        &self.text[..self.ends[self.count - 1]]
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        self.ends().iter().scan(0, |start, end| Some(&self.text[std::mem::replace(start, *end)..*end]))
    }

    /// Whether the row has this cell, and it is not empty.
    pub fn is_filled(&self, column: usize) -> bool {
        let start = column.checked_sub(1).map_or(Some(&0), |before| self.ends().get(before));
        self.ends().get(column) > start
    }

    /// Whether each cell that opens with a quote is spelled in `row` as its text would be.
    fn is_well_quoted(&self, row: &[u8], quote: u8) -> bool {
        let mut at = 0;
        self.cells().all(|cell| {
            let is_quoted = row.get(at) == Some(&quote);
            if is_quoted {
                // Past the opening quote, each quote of the text stands one place further on.
                for place in memchr::memchr_iter(quote, cell).chain([cell.len()]) {
                    at += 1;
                    if row.get(at + place) != Some(&quote) {
                        return false;
                    }
                }
            }
            at += cell.len() + usize::from(is_quoted) + 1;
            true
        })
    }

    fn restart(&mut self) {
        self.parser.reset();
        // A fresh parser would drop a U+FEFF that opens a row. A blank line uses that up.
        self.parser.read_record(b"\n", &mut [0], &mut [0]);
    }
}

/// How many lines end in `text`, with LF, CRLF or CR.
pub fn line_endings(text: &[u8]) -> u64 {
    let is_first_of_two = |at: &usize| text[*at..].starts_with(b"\r\n");
    memchr::memchr2_iter(b'\r', b'\n', text).filter(|at| !is_first_of_two(at)).count() as u64
}
