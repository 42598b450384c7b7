//! The feed of JSON text. Numbers are copied digit for digit.

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::values::write_json;
use super::{BadRecord, Encoder, MAX_NESTING};
use crate::sink::RecordProblem;

impl Encoder {
    /// Adds a row to `out` for each line of `text` that is not blank, and returns how many.
    /// A record's index is its line's.
    pub fn encode_json_lines(&mut self, out: &mut Vec<u8>, text: &[u8]) -> Result<usize, BadRecord> {
        let (mut start, mut rows) = (0, 0);
        for (index, end) in memchr::memchr_iter(b'\n', text).chain([text.len()]).enumerate() {
            let line = &text[start..end];
            start = end + 1;
            if !line.trim_ascii_start().is_empty() {
                self.text_row(out, line, index).map_err(|problem| BadRecord { index, problem })?;
                rows += 1;
            }
        }
        Ok(rows)
    }

    fn text_row(&mut self, out: &mut Vec<u8>, line: &[u8], index: usize) -> Result<(), RecordProblem> {
        let mut json = Jiter::new(line);
        let first = json.peek()?;
        if first != Peek::Object {
            json.known_skip(first)?;
            json.finish()?;
            return Err(RecordProblem::NotAnObject(kind(first)));
        }
        self.begin_row(out);
        let mut next = json.known_object()?;
        while let Some(key) = next {
            match self.column_of(key, index)? {
                Some(column) => {
                    let start = self.begin_cell(out, column);
                    self.text_cell(out, &mut json)?;
                    self.end_cell(out, start);
                }
                None => json.next_skip()?,
            }
            next = json.next_key()?;
        }
        json.finish()?;
        self.end_row(out)
    }

    #[inline]
    fn text_cell(&mut self, out: &mut Vec<u8>, json: &mut Jiter<'_>) -> Result<(), RecordProblem> {
        let peek = json.peek()?;
        let from = json.current_index();
        match peek {
            Peek::Null => json.known_null()?,
            Peek::String => self.dialect.write_text(out, json.known_str()?.as_bytes()),
            Peek::Array | Peek::Object => {
                json.known_skip(peek)?;
                self.scratch.clear();
                compact(&mut self.scratch, json.slice_to_current(from), from)?;
                self.dialect.write_cell(out, &self.scratch);
            }
            _ => {
                json.known_skip(peek)?;
                let start = out.len();
                out.extend_from_slice(json.slice_to_current(from));
                self.dialect.protect_scalar(out, start);
            }
        }
        Ok(())
    }
}

/// Copies a well-formed array or object without its spacing, and with serde_json's escapes.
/// `offset` is where it stands in its line.
fn compact(out: &mut Vec<u8>, nested: &[u8], offset: usize) -> Result<(), RecordProblem> {
    let (mut at, mut depth) = (0, 1);
    while let Some(&byte) = nested.get(at) {
        match byte {
            b'"' => {
                let mut string = Jiter::new(&nested[at..]);
                let shift = |error: JiterError| JiterError { index: error.index + offset + at, ..error };
                write_json(out, string.known_str().map_err(shift)?);
                at += string.current_index();
                continue;
            }
            b'[' | b'{' if depth == MAX_NESTING => return Err(RecordProblem::TooDeep),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            out.push(byte);
        }
        at += 1;
    }
    Ok(())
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

impl From<JiterError> for RecordProblem {
    #[cold]
    fn from(error: JiterError) -> Self {
        match error.error_type {
            JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Self::TooDeep,
            cause => Self::InvalidJson { cause: cause.to_string(), column: error.index + 1 },
        }
    }
}
