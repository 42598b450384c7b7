//! The records and the rows, one at a time.

use std::io;

use super::entry::{Entry, Parser, Place, Raw};
use super::job::VerifyError;
use super::table::{Shape, Table};
use super::tape::{MAX_ENTRY_BYTES, Tape};
use crate::suite::judge::csv::Problem;

/// A tape, and the place of what comes next on it.
pub struct Track {
    pub tape: Tape,
    pub next: Place,
    pub line_end: u8,
}

pub trait Side: Sized {
    fn next_raw(&mut self) -> Result<Option<Raw>, VerifyError>;
    fn parse(parser: &mut Parser<'_>, raw: Raw) -> Result<Entry, VerifyError>;
    /// Another reader at the same place, for looking ahead.
    fn fork(&self) -> Self;

    fn next_entry(&mut self, parser: &mut Parser<'_>) -> Result<Option<Entry>, VerifyError> {
        self.next_raw()?.map(|raw| Self::parse(parser, raw)).transpose()
    }
}

pub struct RecordSide<'a> {
    table: &'a Table<'a>,
    pub track: Track,
}

pub struct RowSide<'a> {
    table: &'a Table<'a>,
    pub track: Track,
    /// Where a part could be read no further, and why.
    pub failures: Vec<(Place, io::Error)>,
}

impl Track {
    fn take(&mut self, length: usize) -> Raw {
        let raw = Raw { place: self.next, text: self.tape.rest()[..length].to_vec() };
        self.skip(length);
        self.next.number += 1;
        raw
    }

    fn skip(&mut self, length: usize) {
        self.next.line += memchr::memchr_iter(self.line_end, &self.tape.rest()[..length]).count() as u64;
        self.tape.skip(length);
    }

    fn skip_while(&mut self, is_blank: impl Fn(&u8) -> bool) {
        loop {
            self.skip(self.tape.rest().iter().take_while(|byte| is_blank(byte)).count());
            if !self.tape.rest().is_empty() || !self.tape.grow() {
                return;
            }
        }
    }

    /// How many have been read.
    pub fn count(&self) -> u64 {
        self.next.number - 1
    }
}

impl<'a> RecordSide<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        let next = Place { number: 1, line: 1, ..Place::default() };
        Self { table, track: Track { tape: Tape::open(table.job.records, 0), next, line_end: b'\n' } }
    }
}

impl Side for RecordSide<'_> {
    fn next_raw(&mut self) -> Result<Option<Raw>, VerifyError> {
        let (track, job) = (&mut self.track, self.table.job);
        loop {
            let end = memchr::memchr(b'\n', track.tape.rest());
            if end.is_none() && track.tape.grow() {
                continue;
            }
            let length = end.unwrap_or(track.tape.rest().len());
            if length > MAX_ENTRY_BYTES {
                let cause = format!("is longer than the limit of {} MiB", MAX_ENTRY_BYTES >> 20);
                return Err(job.bad_record(track.next.number, track.next.line, cause));
            }
            if end.is_none()
                && let Some(error) = track.tape.failure.take()
            {
                return Err(job.unreadable_records(track.next.line - 1, error));
            }
            let is_blank = track.tape.rest()[..length].trim_ascii().is_empty();
            let raw = if is_blank { None } else { Some(track.take(length)) };
            track.skip(if is_blank { length } else { 0 } + usize::from(end.is_some()));
            if raw.is_some() || end.is_none() {
                return Ok(raw);
            }
        }
    }

    fn parse(parser: &mut Parser<'_>, raw: Raw) -> Result<Entry, VerifyError> {
        parser.record(raw)
    }

    fn fork(&self) -> Self {
        let tape = Tape::open(self.table.job.records, self.track.tape.position());
        Self { table: self.table, track: Track { tape, ..self.track } }
    }
}

impl<'a> RowSide<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        let track = Track { tape: Tape::empty(), next: Place { number: 1, ..Place::default() }, line_end: b'\n' };
        let mut side = Self { table, track, failures: Vec::new() };
        side.open(0);
        side
    }

    /// Of the part that is being read.
    pub fn shape(&self) -> Option<&'a Shape> {
        Some(&self.table.parts.get(self.track.next.part)?.shape)
    }

    fn open(&mut self, index: usize) {
        let track = &mut self.track;
        track.next.part = index;
        track.tape = Tape::empty();
        if let Some(part) = self.table.parts.get(index) {
            track.tape = Tape::open(&self.table.job.outputs[index], part.header_bytes);
            (track.next.line, track.line_end) = (part.header_lines + 1, part.shape.line_end);
        }
    }

    /// The length of the row that the tape starts with.
    fn measure(&mut self, shape: &Shape) -> usize {
        loop {
            let text = self.track.tape.rest();
            let mut rows = shape.rows(text);
            let row = rows.next().unwrap_or_default();
            let (length, problem) = (rows.offset(), row.flaw.map(|flaw| flaw.problem));
            if row.ending.is_empty() && self.track.tape.grow() {
                continue;
            }
            let text = &self.track.tape.rest()[..length];
            // A quote that is not closed swallows the rows after it. Where they are sound, they are given back.
            if matches!(problem, Some(Problem::OpenQuote | Problem::StrayQuote))
                && shape.columns.len() > 1
                && let Some(end) = memchr::memchr(shape.line_end, text).filter(|end| end + 1 < length)
                && shape.rows(&self.track.tape.rest()[end..]).next().is_some_and(|next| next.flaw.is_none())
            {
                return end + 1;
            }
            return length;
        }
    }
}

impl Side for RowSide<'_> {
    fn next_raw(&mut self) -> Result<Option<Raw>, VerifyError> {
        while let Some(shape) = self.shape() {
            self.track.skip_while(|byte| matches!(byte, b'\r' | b'\n'));
            match self.measure(shape) {
                0 => {}
                length @ ..=MAX_ENTRY_BYTES => {
                    let mut row = self.track.take(length);
                    row.place.is_last = self.track.tape.rest().is_empty() && !self.track.tape.grow();
                    return Ok(Some(row));
                }
                _ => self.track.tape.fail(format!("a row is longer than the limit of {} MiB", MAX_ENTRY_BYTES >> 20)),
            }
            self.failures.extend(self.track.tape.failure.take().map(|error| (self.track.next, error)));
            self.open(self.track.next.part + 1);
        }
        Ok(None)
    }

    fn parse(parser: &mut Parser<'_>, raw: Raw) -> Result<Entry, VerifyError> {
        Ok(parser.row(raw))
    }

    fn fork(&self) -> Self {
        let output = self.table.job.outputs.get(self.track.next.part);
        let tape = output.map_or_else(Tape::empty, |output| Tape::open(output, self.track.tape.position()));
        Self { table: self.table, track: Track { tape, ..self.track }, failures: Vec::new() }
    }
}
