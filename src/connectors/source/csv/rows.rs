//! A batch of parsed rows.

use std::sync::Arc;

use serde_json::Value;

use super::header::Header;
use super::splitter::Splitter;
use crate::Charset;
use crate::common::blocks::{copy_until, marks_for_json};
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

    fn with_notes(&self, cells: &[&str]) -> Value {
        let fields = self.header.names.iter().zip(cells.iter().copied()).enumerate();
        let kept = fields.filter(|(column, (_, cell))| !cell.is_empty() || !self.header.is_unnamed(*column));
        kept.map(|(_, field)| field).collect()
    }

    /// Calls `take` with each row's cells, and whether it is one of `rows_with_notes`.
    #[inline(always)]
    fn each(&self, mut take: impl FnMut(&[&str], bool)) -> Result<(), SourceError> {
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
                cells.push(if self.trims { cell.trim() } else { cell });
                start = end;
            }
            take(&cells, with_notes.next_if_eq(&&index).is_some());
            first = last;
        }
        Ok(())
    }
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
        self.each(|cells, has_notes| {
            if has_notes {
                return records.push(self.with_notes(cells));
            }
            let values = cells.iter().copied().map(Value::from);
            let is_whole = cells.len() == shape.keys().len();
            records.push(if is_whole { shape.record(values) } else { shape.keys().zip(values).collect() });
        })?;
        Ok(records)
    }

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        let leads = &self.header.leads;
        let framing = leads.iter().map(|lead| lead.len() + 2).sum::<usize>() + 3;
        let mut out = Vec::with_capacity(self.text.len() * 9 / 8 + framing * self.count() + 16);
        self.each(|cells, has_notes| {
            if has_notes {
                write_json(&mut out, &self.with_notes(cells));
                return out.push(b'\n');
            }
            out.push(b'{');
            for (lead, cell) in leads.iter().zip(cells) {
                out.extend_from_slice(lead);
                write_string(&mut out, cell);
            }
            out.extend_from_slice(b"}\n");
        })?;
        Ok(out)
    }
}

/// As serde_json writes it, which is left any string with a rare control character.
#[inline(always)]
fn write_string(out: &mut Vec<u8>, text: &str) {
    let (start, mut rest) = (out.len(), text.as_bytes());
    out.push(b'"');
    loop {
        let plain = copy_until(out, rest, marks_for_json);
        let letter = match rest.get(plain) {
            None => return out.push(b'"'),
            Some(byte @ (b'"' | b'\\')) => *byte,
            Some(b'\n') => b'n',
            Some(b'\r') => b'r',
            Some(_) => break,
        };
        out.extend_from_slice(&[b'\\', letter]);
        rest = &rest[plain + 1..];
    }
    out.truncate(start);
    write_json(out, text);
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_are_escaped_as_serde_json_escapes_them() {
        for character in ('\0'..='\u{80}').chain(['é', '🙂']) {
            let (text, mut out) = (format!("{character}\"more than a block\n{character}"), Vec::new());
            super::write_string(&mut out, &text);
            assert_eq!(out, serde_json::to_vec(&text).unwrap());
        }
    }
}
