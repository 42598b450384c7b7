//! A batch of parsed rows.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::header::Header;
use super::json::write_string;
use super::splitter::Splitter;
use crate::Charset;
use crate::common::json_text::write_json;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::{Problem, SourceError, weight};

#[derive(Default)]
pub struct Rows {
    pub(super) header: Arc<Header>,
    pub(super) trims: bool,
    /// What the text was decoded from, for messages.
    pub(super) charset: Charset,
    /// Every cell, joined. It is not yet known to be UTF-8.
    pub(super) text: Vec<u8>,
    /// Where each cell ends in the text.
    pub(super) ends: Vec<usize>,
    /// For each row, where its cells end among `ends`, and the line that it starts on.
    pub(super) rows: Vec<(usize, u64)>,
    /// The rows with a value under no heading. Only these have their unnamed cells among `ends`.
    pub(super) rows_with_notes: Vec<usize>,
}

impl Rows {
    pub fn lines(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|(_, line)| *line)
    }

    /// `noted` is told of each column that has a value and no heading.
    #[inline]
    pub(super) fn push(&mut self, row: &Splitter, line: u64, mut noted: impl FnMut(usize, &str)) {
        let (header, base) = (&self.header, self.text.len());
        if header.unnamed.is_empty() {
            self.ends.extend(row.ends().iter().map(|end| base + end));
        } else {
            let mut has_note = false;
            for column in header.unnamed.iter().filter(|column| row.is_filled(**column)) {
                noted(*column, &header.names[*column]);
                has_note = true;
            }
            if has_note {
                self.rows_with_notes.push(self.rows.len());
            }
            let kept = row.ends().iter().enumerate().filter(|(column, _)| has_note || !header.is_unnamed(*column));
            self.ends.extend(kept.map(|(_, end)| base + end));
        }
        self.text.extend_from_slice(row.text());
        self.rows.push((self.ends.len(), line));
    }

    pub(super) fn push_empty(&mut self, line: u64) {
        self.ends.extend(self.header.leads.iter().map(|_| self.text.len()));
        self.rows.push((self.ends.len(), line));
    }

    /// The line of the first row with a cell that passes the test.
    pub(super) fn first_line_with(&self, test: impl Fn(&[u8]) -> bool) -> Option<u64> {
        let starts = std::iter::once(&0).chain(&self.ends);
        let cell = starts.zip(&self.ends).position(|(start, end)| test(&self.text[*start..*end]))?;
        self.rows.iter().find(|(last, _)| cell < *last).map(|(_, line)| *line)
    }

    fn with_notes(&self, text: &str, cells: &[Range<usize>]) -> Value {
        let fields = self.header.names.iter().zip(cells.iter().map(|cell| &text[cell.clone()])).enumerate();
        let kept = fields.filter(|(column, (_, cell))| !cell.is_empty() || !self.header.is_unnamed(*column));
        kept.map(|(_, field)| field).collect()
    }

    /// Calls `take` with the text, each row's cells in it, and whether it is one of `rows_with_notes`.
    #[inline(always)]
    fn each(&self, mut take: impl FnMut(&str, &[Range<usize>], bool)) -> Result<(), SourceError> {
        let text = simdutf8::basic::from_utf8(&self.text)
            .unwrap_or_else(|_| self.text.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
        let (mut cells, mut first, mut start) = (Vec::new(), 0, 0);
        let mut with_notes = self.rows_with_notes.iter().peekable();
        for (index, &(last, line)) in self.rows.iter().enumerate() {
            cells.clear();
            for &end in &self.ends[first..last] {
                let Some(cell) = text.get(start..end) else {
                    return Err(Problem::Undecodable(self.charset.name()).at(line));
                };
                cells.push(if self.trims { trimmed(cell, start) } else { start..end });
                start = end;
            }
            take(text, &cells, with_notes.next_if_eq(&&index).is_some());
            first = last;
        }
        Ok(())
    }
}

/// Where `cell`, which is at `start`, lies without the white space around it.
fn trimmed(cell: &str, start: usize) -> Range<usize> {
    let end = start + cell.trim_end().len();
    end - cell.trim().len()..end
}

impl Batch for Rows {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn weight(&self) -> usize {
        weight::of(self.text.len() + self.count() * self.header.name_bytes, self.ends.len() + self.count())
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let (shape, mut records) = (&self.header.shape, Vec::with_capacity(self.count()));
        self.each(|text, cells, has_notes| {
            if has_notes {
                return records.push(self.with_notes(text, cells));
            }
            let values = cells.iter().map(|cell| Value::from(&text[cell.clone()]));
            let is_whole = cells.len() == shape.keys().len();
            records.push(if is_whole { shape.record(values) } else { shape.keys().zip(values).collect() });
        })?;
        Ok(records)
    }

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        let leads = &self.header.leads;
        let framing = leads.iter().map(|lead| lead.len() + 2).sum::<usize>() + 3;
        let mut out = Vec::with_capacity(self.text.len() * 9 / 8 + framing * self.count() + 256);
        self.each(|text, cells, has_notes| {
            if has_notes {
                write_json(&mut out, &self.with_notes(text, cells));
                return out.push(b'\n');
            }
            out.push(b'{');
            for (lead, cell) in leads.iter().zip(cells) {
                out.extend_from_slice(lead);
                write_string(&mut out, text, cell.clone());
            }
            out.extend_from_slice(b"}\n");
        })?;
        Ok(out)
    }
}
