//! Decodes a JSON string straight into a CSV cell, in one pass.
//!
//! A parser would decode it into a buffer, which would then be searched and copied again. No error is
//! reported here: a string that is not valid is left to the parser, which says what is wrong with it.

use super::cells::needs_quotes;
use super::escapes::{Letter, unicode_escape};
use crate::common::blocks::{copy_until, marks, marks_for_json};
use crate::common::json_text::short_escape;
use crate::common::stretches::copy_rewriting;
use crate::sink::cells::{Dialect, looks_like_formula};

/// Writes the cell for the string that the UTF-8 `json` starts with, and returns the string's length there.
///
/// It returns `None` for a string that is not valid or needs a formula guard, and for one with escapes if the
/// delimiter may be part of one. The caller then takes back what was written.
#[inline(always)]
pub fn write_string(dialect: &Dialect, out: &mut Vec<u8>, json: &[u8]) -> Option<usize> {
    let (start, delimiter) = (out.len(), dialect.delimiter);
    let mut end = 1 + copy_until(out, &json[1..], |block| marks_for_json(block) | marks(block, [delimiter]));
    let mut text_start = start;
    if *json.get(end)? != b'"' {
        let plain = out.len();
        end += write_rest(delimiter, out, &json[end..])?;
        if needs_quotes(delimiter, &out[plain..]) {
            out.insert(start, b'"');
            out.push(b'"');
            text_start += 1;
        }
    }
    if dialect.guards_formulas && looks_like_formula(&out[text_start..]) { None } else { Some(end + 1) }
}

/// Whether `delimiter` may be among the bytes of an escape, or of a character that one stands for.
pub fn may_be_in_escape(delimiter: u8) -> bool {
    !delimiter.is_ascii() || delimiter.is_ascii_alphanumeric() || delimiter == b'\\'
}

/// Decodes up to the closing quote, with quotes doubled. Returns where that is.
#[inline(never)]
fn write_rest(delimiter: u8, out: &mut Vec<u8>, json: &[u8]) -> Option<usize> {
    if may_be_in_escape(delimiter) {
        return None;
    }
    let end = copy_rewriting(out, json, json.len(), marks_for_json, |escape, room| {
        let (letter, length) = match escape {
            [b'\\', b'u', ..] => unicode_escape(escape)?,
            [b'\\', letter, ..] => (Letter::Ascii(short_escape(*letter)?), 2),
            _ => return None,
        };
        match letter {
            Letter::Ascii(byte) => room.push([byte, b'"'], 1 + usize::from(byte == b'"')),
            Letter::Other(utf8, length) => room.push(utf8, length),
        }
        Some(length)
    });
    (*json.get(end)? == b'"').then_some(end)
}
