//! The output's columns, from the headers of all its parts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::job::{Input, Job};
use super::tape::Tape;
use crate::common::json;
use crate::suite::judge::Dialect;
use crate::suite::judge::csv::{Quoting, Rows, Sheet};

const USUAL_DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];

pub struct Table<'a> {
    pub job: &'a Job<'a>,
    pub names: IndexSet<Vec<u8>>,
    pub columns: Vec<Column>,
    pub parts: Vec<Part>,
}

/// What has been learnt of a column so far. Every thread adds to it.
#[derive(Default)]
pub struct Column {
    /// The adapter declares that the sink may add it.
    pub is_sinks_own: bool,
    /// The first key of a record that belongs in it.
    pub key: OnceLock<Vec<u8>>,
    /// Another key that the sink's renaming gives the same name.
    pub second_key: OnceLock<Vec<u8>>,
    /// Whether a null is written as the declared word: bare, and in quotes.
    has_null_word: [AtomicBool; 2],
}

pub struct Part {
    pub shape: Arc<Shape>,
    pub header_bytes: u64,
    pub header_lines: u64,
}

/// How a part's rows are read. Parts that are alike share one.
#[derive(PartialEq)]
pub struct Shape {
    pub delimiter: Vec<u8>,
    pub quoting: Quoting,
    /// The last byte of a line.
    pub line_end: u8,
    /// The header's cells, as they stand there.
    pub header: Vec<Vec<u8>>,
    pub has_flawed_header: bool,
    /// By place in a row: its column of the table.
    pub columns: Vec<usize>,
    /// The other way around. It may be shorter than the table.
    places: Vec<Option<usize>>,
}

impl<'a> Table<'a> {
    pub fn read(job: &'a Job<'a>) -> Self {
        let mut table = Self { job, names: IndexSet::new(), columns: Vec::new(), parts: Vec::new() };
        for output in job.outputs {
            let mut part = table.read_header(output);
            if let Some(last) = table.parts.last().filter(|last| last.shape == part.shape) {
                part.shape = last.shape.clone();
            }
            table.parts.push(part);
        }
        let column = |name: &Vec<u8>| Column { is_sinks_own: job.dialect.is_extra_column(name), ..Column::default() };
        table.columns = table.names.iter().map(column).collect();
        table
    }

    pub fn dialect(&self) -> &'a Dialect {
        self.job.dialect
    }

    /// The column called `name`, for a value that a record has under `key` or nested in it.
    pub fn claim(&self, key: &[u8], name: &[u8]) -> Option<usize> {
        let index = self.names.get_index_of(name)?;
        let column = &self.columns[index];
        if column.key.get_or_init(|| key.to_vec()) != key {
            column.second_key.get_or_init(|| key.to_vec());
        }
        Some(index)
    }

    /// Whether this is the word that the adapter declares for null.
    #[inline]
    pub fn is_null_word(&self, text: &[u8]) -> bool {
        self.dialect().null.as_ref().is_some_and(|word| !text.is_empty() && word.as_bytes() == text)
    }

    fn read_header(&mut self, output: &Input) -> Part {
        let mut tape = Tape::open(output, 0);
        tape.fill(1);
        let delimiter = self.delimiter(tape.rest());
        let dialect = self.dialect();
        while dialect.sheet(tape.rest(), &delimiter, true).header().is_none_or(|row| row.ending.is_empty())
            && tape.grow()
        {}
        // A CR at the very end may be half of a CRLF.
        tape.grow();
        let sheet = dialect.sheet(tape.rest(), &delimiter, true);
        let mut rows = sheet.all_rows();
        let first = rows.next().unwrap_or_default();
        let line_end = if first.ending == b"\r" { b'\r' } else { b'\n' };
        let (names, header, length): (Vec<Vec<u8>>, _, _) = match self.job.columns {
            Some(names) => (names.iter().map(|name| name.clone().into_bytes()).collect(), Vec::new(), 0),
            None => {
                let header = first.cells.iter().map(|cell| cell.text.to_vec()).collect();
                (sheet.names().into_iter().collect(), header, rows.offset())
            }
        };
        let columns: Vec<usize> = names.into_iter().map(|name| self.names.insert_full(name).0).collect();
        let mut places = vec![None; self.names.len()];
        for (place, column) in columns.iter().enumerate() {
            places[*column] = Some(place);
        }
        let shape = Shape {
            delimiter: sheet.delimiter.to_vec(),
            quoting: sheet.quoting,
            line_end,
            header,
            has_flawed_header: length > 0 && first.flaw.is_some(),
            columns,
            places,
        };
        let header_lines = memchr::memchr_iter(line_end, &tape.rest()[..length]).count() as u64;
        Part { shape: shape.into(), header_bytes: length as u64, header_lines }
    }

    /// The given one, or else the usual one that splits the first row into the most cells, where a comma does not.
    fn delimiter(&self, start: &[u8]) -> Vec<u8> {
        if let Some(given) = self.job.delimiter {
            return vec![given];
        }
        let first_row = |delimiter: u8| {
            let delimiter = [delimiter];
            let row = self.dialect().sheet(start, &delimiter, true).header().unwrap_or_default();
            (row.flaw.is_none(), row.cells.len())
        };
        let is_declared = self.dialect().sheet(b"", b",", true).delimiter != b",";
        let is_one_column = self.job.columns.is_some_and(|names| names.len() == 1);
        if is_declared || is_one_column || matches!(first_row(b','), (true, 2..)) {
            return vec![b','];
        }
        let best = USUAL_DELIMITERS.into_iter().max_by_key(|delimiter| first_row(*delimiter)).unwrap_or(b',');
        let header = self.dialect().sheet(start, b",", true).names();
        vec![if best == b',' || header.iter().all(|name| self.is_first_key(name)) { b',' } else { best }]
    }

    fn is_first_key(&self, name: &[u8]) -> bool {
        if self.names.contains(name) {
            return true;
        }
        // Only the first part's header is worth opening the records for.
        let mut tape = if self.parts.is_empty() { Tape::open(self.job.records, 0) } else { Tape::empty() };
        tape.fill(1);
        let text = String::from_utf8_lossy(tape.rest());
        text.lines().filter_map(json::fields).any(|fields| fields.keys().any(|key| key.as_bytes() == name))
    }
}

impl Column {
    /// Whether any record so far has a field for it.
    pub fn is_used(&self) -> bool {
        self.key.get().is_some()
    }

    pub fn note_null_word(&self, is_quoted: bool) {
        if !self.has_null_word(is_quoted) {
            self.has_null_word[usize::from(is_quoted)].store(true, Ordering::Relaxed);
        }
    }

    pub fn has_null_word(&self, is_quoted: bool) -> bool {
        self.has_null_word[usize::from(is_quoted)].load(Ordering::Relaxed)
    }
}

impl Shape {
    /// `text` starts where a row does.
    pub fn rows<'a>(&'a self, text: &'a [u8]) -> Rows<'a> {
        let sheet = Sheet { text, delimiter: &self.delimiter, quoting: self.quoting, has_header: false };
        sheet.later_rows(self.columns.len())
    }

    #[inline]
    pub fn place(&self, column: usize) -> Option<usize> {
        *self.places.get(column)?
    }
}
