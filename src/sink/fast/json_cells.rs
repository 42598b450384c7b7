//! One JSON value, given as text, into one cell. Numbers are copied digit for digit (CELL-5).

use jiter::{Jiter, Peek};

use super::cells::{protect_scalar, write_cell, write_text};
use super::cursor::Cursor;
use super::json_string::write_string;
use crate::common::blocks::{copy, copy_until, marks, marks_up_to};
use crate::common::json_text::write_json;
use crate::sink::cells::Dialect;
use crate::sink::{MAX_NESTING, RecordProblem};

/// Writes the value at the cursor, and moves past it. `scratch` is a buffer to work in.
#[inline(always)]
pub fn write_value(
    dialect: &Dialect,
    out: &mut Vec<u8>,
    cursor: &mut Cursor<'_>,
    scratch: &mut Vec<u8>,
) -> Result<(), RecordProblem> {
    let peek = cursor.parse(Jiter::peek)?;
    let (from, ahead, start) = (cursor.at, cursor.ahead(), out.len());
    match peek {
        Peek::String => match write_string(dialect, out, ahead) {
            Some(length) => cursor.at += length,
            None => {
                out.truncate(start);
                cursor.parse_string(|text| write_text(dialect, out, text))?;
            }
        },
        Peek::Null => cursor.parse(Jiter::known_null)?,
        Peek::Array | Peek::Object => write_nested(dialect, out, cursor, scratch)?,
        _ => {
            match peek {
                Peek::True | Peek::False => cursor.parse(|json| json.known_bool(peek).map(drop))?,
                _ => cursor.parse(|json| json.next_number_bytes().map(drop))?,
            }
            copy(out, ahead, cursor.at - from);
            protect_scalar(dialect, out, start);
        }
    }
    Ok(())
}

/// Writes an array or object without its spacing, and with serde_json's escapes (CELL-6).
#[inline(never)]
fn write_nested(
    dialect: &Dialect,
    out: &mut Vec<u8>,
    cursor: &mut Cursor<'_>,
    compact: &mut Vec<u8>,
) -> Result<(), RecordProblem> {
    let start = *cursor;
    cursor.parse(Jiter::next_skip)?;
    let value = &cursor.line[start.at..cursor.at];
    // The record is the first level. Each further one takes two bytes, so only a long value can be too deep.
    let is_shallow = value.len() < 2 * MAX_NESTING;
    let spaces_or_escapes = |block| marks(block, [b'\\']) | marks_up_to(block, b' ');
    compact.clear();
    let is_copied = is_shallow && copy_until(compact, value, spaces_or_escapes) == value.len();
    if !is_copied {
        compact.clear();
        write_compact(compact, start, cursor.at)?;
    }
    write_cell(dialect, out, compact);
    Ok(())
}

/// Copies the valid JSON from the cursor to `end`.
fn write_compact(out: &mut Vec<u8>, mut cursor: Cursor<'_>, end: usize) -> Result<(), RecordProblem> {
    let mut depth = 1;
    while cursor.at < end {
        let byte = cursor.line[cursor.at];
        match byte {
            b'"' => {
                write_inner_string(out, &mut cursor)?;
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

#[inline(always)]
fn write_inner_string(out: &mut Vec<u8>, cursor: &mut Cursor<'_>) -> Result<(), RecordProblem> {
    let (start, inside) = (out.len(), &cursor.ahead()[1..]);
    out.push(b'"');
    let length = copy_until(out, inside, |block| marks(block, [b'"', b'\\']));
    if inside[length] == b'\\' {
        out.truncate(start);
        return cursor.parse_string(|text| write_json(out, text));
    }
    out.push(b'"');
    cursor.at += length + 2;
    Ok(())
}
