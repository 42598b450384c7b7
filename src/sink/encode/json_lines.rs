//! The feed of JSON text. Numbers are copied digit for digit.
//!
//! The parsing is jiter's and serde_json's. They are spared only what needs no parsing: a lead that
//! they have read before, and a string with no escape in it.

use jiter::{Jiter, JiterError, Peek};
use serde::de::{Deserializer, Visitor};

use super::{BadRecord, Encoder};
use crate::common::blocks::{copy, copy_until, marks, marks_up_to};
use crate::common::json_text::{JsonFault, write_json};
use crate::sink::MAX_NESTING;
use crate::sink::RecordProblem;

/// One line, and a place in it.
struct Cursor<'a> {
    /// From the line's start to the end of all the text, since it is read in blocks.
    text: &'a str,
    line: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn ahead(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Lets the parser read from here, and moves past what it read.
    #[inline(always)]
    fn parse<T>(&mut self, read: impl FnOnce(&mut Jiter<'a>) -> Result<T, JiterError>) -> Result<T, RecordProblem> {
        let mut json = Jiter::new(&self.line[self.at..]);
        let value = read(&mut json).map_err(|error| JsonFault::new(error, self.at))?;
        self.at += json.current_index();
        Ok(value)
    }

    /// Passes the text of the string that starts here to `take`. serde_json is the faster at escapes.
    fn unescape(&mut self, take: impl FnOnce(&str)) -> Result<(), RecordProblem> {
        let mut json = serde_json::Deserializer::from_str(&self.text[self.at..self.line.len()]);
        match json.deserialize_str(Take(take)) {
            Ok(()) => self.at += json.into_iter::<()>().byte_offset(),
            Err(error) => {
                // jiter's errors give the place.
                self.parse(|json| json.next_str().map(drop))?;
                return Err(RecordProblem::InvalidJson { cause: error.to_string(), column: self.at });
            }
        }
        Ok(())
    }
}

struct Take<F>(F);

impl<F: FnOnce(&str)> Visitor<'_> for Take<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0(text);
        Ok(())
    }
}

impl Encoder {
    /// Adds a row to `out` for each line of `bytes` that is not blank, and returns how many.
    /// A record's index is its line's.
    pub fn encode_json_lines(&mut self, out: &mut Vec<u8>, bytes: &[u8]) -> Result<usize, BadRecord> {
        let text = simdutf8::basic::from_utf8(bytes)
            .unwrap_or_else(|_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
        let (mut start, mut rows) = (0, 0);
        for (index, end) in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]).enumerate() {
            if end > text.len() {
                let problem = RecordProblem::InvalidJson {
                    cause: "a byte that is not UTF-8".into(),
                    column: text.len() - start + 1,
                };
                return Err(BadRecord { index, problem });
            }
            let line = &bytes[start..end];
            if !line.trim_ascii_start().is_empty() {
                let cursor = Cursor { text: &text[start..], line, at: 0 };
                self.text_row(out, cursor, index).map_err(|problem| BadRecord { index, problem })?;
                rows += 1;
            }
            start = end + 1;
        }
        Ok(rows)
    }

    #[inline(always)]
    fn text_row(&mut self, out: &mut Vec<u8>, mut cursor: Cursor<'_>, index: usize) -> Result<(), RecordProblem> {
        self.begin_row(out);
        let mut previous = None;
        loop {
            let may_lead = cursor.line.get(cursor.at) == Some(if cursor.at == 0 { &b'{' } else { &b',' });
            let column = if may_lead && let Some(lead) = self.leads.find(cursor.ahead(), previous) {
                (cursor.at, previous) = (cursor.at + lead.length, Some(lead.id));
                lead.column
            } else if cursor.at > 0 && matches!(&cursor.line[cursor.at..], b"}" | b"}\r") {
                break;
            } else {
                let Some(column) = self.parse_lead(&mut cursor, index)? else { break };
                column
            };
            let start = self.begin_cell(out, column);
            self.text_cell(out, &mut cursor)?;
            self.end_cell(out, start);
        }
        self.end_row(out)
    }

    /// The column of the next field that has one, or `None` at the record's end.
    #[inline(never)]
    fn parse_lead(&mut self, cursor: &mut Cursor<'_>, index: usize) -> Result<Option<usize>, RecordProblem> {
        loop {
            let from = cursor.at;
            if from == 0
                && let first = cursor.parse(Jiter::peek)?
                && first != Peek::Object
            {
                cursor.parse(|json| json.next_skip().and_then(|()| json.finish()))?;
                return Err(RecordProblem::NotAnObject(kind(first)));
            }
            let column = cursor.parse(|json| {
                let key = if from == 0 { json.next_object() } else { json.next_key() }?;
                Ok(key.map(|key| self.column_of(key, index)))
            })?;
            match column.transpose()? {
                None => return cursor.parse(Jiter::finish).map(|()| None),
                Some(None) => cursor.parse(Jiter::next_skip)?,
                Some(Some(column)) => {
                    self.leads.learn(&cursor.line[from..cursor.at], column);
                    return Ok(Some(column));
                }
            }
        }
    }

    #[inline(always)]
    fn text_cell(&mut self, out: &mut Vec<u8>, cursor: &mut Cursor<'_>) -> Result<(), RecordProblem> {
        let peek = cursor.parse(Jiter::peek)?;
        let (from, ahead, start) = (cursor.at, cursor.ahead(), out.len());
        match peek {
            Peek::String => {
                let stops = |block| marks(block, [b'"', b'\\', self.dialect.delimiter]) | marks_up_to(block, 0x1f);
                let length = copy_until(out, &ahead[1..], stops);
                if ahead.get(1 + length) == Some(&b'"') && !self.dialect.guards_formulas {
                    cursor.at += length + 2;
                } else {
                    out.truncate(start);
                    cursor.unescape(|text| self.dialect.write_text(out, text.as_bytes()))?;
                }
            }
            Peek::Null => cursor.parse(Jiter::known_null)?,
            Peek::Array | Peek::Object => self.nested_cell(out, cursor)?,
            _ => {
                match peek {
                    Peek::True | Peek::False => cursor.parse(|json| json.known_bool(peek).map(drop)),
                    _ => cursor.parse(|json| json.next_number_bytes().map(drop)),
                }?;
                copy(out, ahead, cursor.at - from);
                self.dialect.protect_scalar(out, start);
            }
        }
        Ok(())
    }

    /// Copies an array or object without its spacing, and with serde_json's escapes.
    #[inline(never)]
    fn nested_cell(&mut self, out: &mut Vec<u8>, cursor: &mut Cursor<'_>) -> Result<(), RecordProblem> {
        let mut inside = Cursor { ..*cursor };
        cursor.parse(Jiter::next_skip)?;
        let (compact, mut depth) = (&mut self.scratch, 1);
        compact.clear();
        // Each level takes two bytes, so only a long value can be too deep.
        let nested = &cursor.line[inside.at..cursor.at];
        if nested.get(2 * MAX_NESTING - 1).is_none()
            && copy_until(compact, nested, |block| marks(block, [b'\\']) | marks_up_to(block, b' ')) == nested.len()
        {
            inside.at = cursor.at;
        } else {
            compact.clear();
        }
        while inside.at < cursor.at {
            match cursor.line[inside.at] {
                b'"' => {
                    let start = compact.len();
                    compact.push(b'"');
                    let length = copy_until(compact, &inside.ahead()[1..], |block| marks(block, [b'"', b'\\']));
                    if cursor.line[inside.at + 1 + length] == b'\\' {
                        compact.truncate(start);
                        inside.unescape(|text| write_json(compact, text))?;
                        continue;
                    }
                    inside.at += 1 + length;
                }
                b'[' | b'{' if depth == MAX_NESTING => return Err(RecordProblem::TooDeep),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            compact.extend(Some(cursor.line[inside.at]).filter(|byte| !byte.is_ascii_whitespace()));
            inside.at += 1;
        }
        self.dialect.write_cell(out, compact);
        Ok(())
    }
}

fn kind(value: Peek) -> &'static str {
    match value {
        Peek::Null => "null",
        Peek::True | Peek::False => "a boolean",
        Peek::String => "a string",
        Peek::Array => "an array",
        _ => "a number",
    }
}
