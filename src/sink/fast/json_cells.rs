//! One JSON value, given as text, into one cell. Numbers are copied digit for digit (CELL-5).

use jiter::{Jiter, Peek};

use super::cells::{protect_scalar, write_cell, write_text};
use super::cursor::Cursor;
use super::json_nested::write_nested;
use super::json_scalar::scalar_length;
use super::json_string::write_string;
use crate::common::blocks::copy;
use crate::common::json_text::write_json;
use crate::sink::cells::Dialect;
use crate::sink::{MAX_NESTING, RecordProblem};

/// Writes the value at the cursor, and moves past it.
#[inline(always)]
pub fn write_value(dialect: &Dialect, out: &mut Vec<u8>, cursor: &mut Cursor<'_>) -> Result<(), RecordProblem> {
    let (start, ahead) = (out.len(), cursor.ahead());
    let json = ahead.strip_prefix(b" ").unwrap_or(ahead);
    let length = match json {
        [b'"', ..] => write_string(dialect, out, json),
        [b'[' | b'{', ..] => write_nested(dialect.delimiter, out, json),
        [b'n', b'u', b'l', b'l', ..] => Some(4),
        _ => scalar_length(json).inspect(|length| write_scalar(dialect, out, json, *length)),
    };
    match length {
        Some(length) => cursor.at += ahead.len() - json.len() + length,
        None => {
            out.truncate(start);
            cursor.at = write_parsed(dialect, out, *cursor)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn write_scalar(dialect: &Dialect, out: &mut Vec<u8>, json: &[u8], length: usize) {
    let start = out.len();
    copy(out, json, length);
    protect_scalar(dialect, out, start);
}

/// For any value that the one-pass writers leave. Returns where it ends.
#[inline(never)]
fn write_parsed(dialect: &Dialect, out: &mut Vec<u8>, mut cursor: Cursor<'_>) -> Result<usize, RecordProblem> {
    let peek = cursor.parse(Jiter::peek)?;
    let start = cursor;
    match peek {
        Peek::String => cursor.parse_string(|text| write_text(dialect, out, text))?,
        Peek::Null => cursor.parse(Jiter::known_null)?,
        Peek::Array | Peek::Object => {
            cursor.parse(Jiter::next_skip)?;
            let mut compact = Vec::new();
            write_compact(&mut compact, start, cursor.at)?;
            write_cell(dialect, out, &compact);
        }
        _ => {
            match peek {
                Peek::True | Peek::False => cursor.parse(|json| json.known_bool(peek).map(drop))?,
                _ => cursor.parse(|json| json.next_number_bytes().map(drop))?,
            }
            write_scalar(dialect, out, start.ahead(), cursor.at - start.at);
        }
    }
    Ok(cursor.at)
}

/// Copies the valid JSON from the cursor to `end`, without its spacing and with serde_json's escapes (CELL-6).
fn write_compact(out: &mut Vec<u8>, mut cursor: Cursor<'_>, end: usize) -> Result<(), RecordProblem> {
    let mut depth = 1;
    while cursor.at < end {
        let byte = cursor.line[cursor.at];
        match byte {
            b'"' => {
                cursor.parse_string(|text| write_json(out, text))?;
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
        cursor.at += 1;
    }
    Ok(())
}
