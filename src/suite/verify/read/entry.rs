//! One form for a record and a row: cells that stand in the table's columns.

use std::borrow::Cow;

use super::fields::{Scanner, fault_of};
use super::job::VerifyError;
use super::table::Table;
use crate::suite::judge::csv::Problem;
use crate::suite::judge::matching::{Sort, Want};

/// Where a record or a row stands. Numbers and lines count from 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// Among the records, or among the rows of all the parts.
    pub number: u64,
    pub line: u64,
    pub part: usize,
    /// For a row that differs from the record whose turn it was: that record's number.
    pub due: u64,
    /// Nothing follows this row in its file.
    pub is_last: bool,
}

/// A record's or a row's own text.
pub struct Raw {
    pub place: Place,
    pub text: Vec<u8>,
}

pub struct Entry {
    pub raw: Raw,
    /// The texts of all the cells.
    texts: Vec<u8>,
    /// By column. `None` where a record has no such field, or a row no such cell.
    cells: Vec<Option<Span>>,
    /// A record's fields that have no column, by name.
    homeless: Vec<(Vec<u8>, Span)>,
    pub flaw: Option<Problem>,
    /// A row that the end of its file follows at once.
    pub is_unended: bool,
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    sort: Sort,
    is_quoted: bool,
}

pub struct Parser<'a> {
    pub table: &'a Table<'a>,
    scanner: Scanner<'a>,
}

impl<'a> Parser<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self { table, scanner: Scanner::new(table) }
    }

    pub fn record(&mut self, raw: Raw) -> Result<Entry, VerifyError> {
        let mut entry = Entry::with_room(self.table, raw.text.len());
        let scanned = simdutf8::basic::from_utf8(&raw.text).ok().and_then(|_| {
            self.scanner.scan(&raw.text, |field| {
                let span = entry.store(field.text, field.sort, false);
                match field.column {
                    Some(column) => entry.cells[column] = Some(span),
                    None => entry.homeless.push((field.name.to_vec(), span)),
                }
            })
        });
        match scanned {
            Some(()) => Ok(Entry { raw, ..entry }),
            None => Err(self.table.job.bad_record(raw.place.number, raw.place.line, fault_of(&raw.text))),
        }
    }

    pub fn row(&self, raw: Raw) -> Entry {
        let shape = &self.table.parts[raw.place.part].shape;
        let mut entry = Entry::with_room(self.table, raw.text.len());
        let row = shape.rows(&raw.text).next().unwrap_or_default();
        for (cell, column) in row.cells.iter().zip(&shape.columns) {
            entry.cells[*column] = Some(entry.store(&cell.text, Sort::Text, cell.is_quoted));
        }
        entry.flaw = row.flaw.map(|flaw| flaw.problem);
        entry.is_unended = row.ending.is_empty() && raw.place.is_last;
        Entry { raw, ..entry }
    }
}

impl Entry {
    fn with_room(table: &Table<'_>, bytes: usize) -> Self {
        Self {
            raw: Raw { place: Place::default(), text: Vec::new() },
            texts: Vec::with_capacity(bytes),
            cells: vec![None; table.columns.len()],
            homeless: Vec::new(),
            flaw: None,
            is_unended: false,
        }
    }

    fn store(&mut self, text: &[u8], sort: Sort, is_quoted: bool) -> Span {
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(text);
        Span { start, end: self.texts.len() as u32, sort, is_quoted }
    }

    fn value(&self, span: Span) -> Want<'_> {
        Want { text: Cow::Borrowed(&self.texts[span.start as usize..span.end as usize]), sort: span.sort }
    }

    pub fn place(&self) -> Place {
        self.raw.place
    }

    pub fn cell(&self, column: usize) -> Option<Want<'_>> {
        self.cells[column].map(|span| self.value(span))
    }

    /// Empty where there is no cell.
    pub fn text(&self, column: usize) -> &[u8] {
        self.cells[column].map_or(&[], |span| &self.texts[span.start as usize..span.end as usize])
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        self.cells[column].is_some_and(|span| span.is_quoted)
    }

    pub fn homeless(&self) -> impl Iterator<Item = (&[u8], Want<'_>)> {
        self.homeless.iter().map(|(name, span)| (&name[..], self.value(*span)))
    }

    /// About how much memory it takes.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + 2 * self.raw.text.len() + size_of_val(&self.cells[..]) + 64 * (1 + self.homeless.len())
    }
}
