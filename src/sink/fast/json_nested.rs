//! Copies a JSON array or object straight into a CSV cell, in one pass (CELL-6).
//!
//! Spaces are dropped, escapes become serde_json's, and quotes are doubled. Each function returns the text that follows
//! what it has read, or `None` for anything unusual or not valid, which is left to the parser.

use super::cells::close_quotes;
use super::escapes::unicode_escape;
use super::json_scalar::scalar_length;
use crate::common::blocks::{copy, copy_until, marks_for_json, push};
use crate::common::json_text::short_escape;

/// Far less than a record may have, so that the limit is the parser's to enforce.
const MAX_DEPTH: usize = 16;

/// Writes the cell for the array or object that the UTF-8 `json` starts with, and returns its length there.
/// After `None`, the caller takes back what was written.
#[inline(never)]
pub fn write_nested(delimiter: u8, out: &mut Vec<u8>, json: &[u8]) -> Option<usize> {
    let start = out.len();
    out.push(b'"');
    let rest = container(out, json, MAX_DEPTH)?;
    close_quotes(delimiter, out, start);
    Some(json.len() - rest.len())
}

fn container<'a>(out: &mut Vec<u8>, json: &'a [u8], depth_left: usize) -> Option<&'a [u8]> {
    let (&opener, rest) = json.split_first()?;
    let (closer, depth_left) = (if opener == b'{' { b'}' } else { b']' }, depth_left.checked_sub(1)?);
    let mut json = without_spaces(rest);
    out.push(opener);
    if json.first() != Some(&closer) {
        loop {
            if opener == b'{' {
                let after_key = string(out, json.strip_prefix(b"\"")?)?;
                json = without_spaces(after_key.strip_prefix(b":")?);
                out.push(b':');
            }
            json = without_spaces(value(out, json, depth_left)?);
            let Some(rest) = json.strip_prefix(b",") else { break };
            json = without_spaces(rest);
            out.push(b',');
        }
    }
    out.push(closer);
    json.strip_prefix(&[closer])
}

#[inline(always)]
fn value<'a>(out: &mut Vec<u8>, json: &'a [u8], depth_left: usize) -> Option<&'a [u8]> {
    let length = match json {
        [b'"', inside @ ..] => return string(out, inside),
        [b'[' | b'{', ..] => return container(out, json, depth_left),
        _ => scalar_length(json)?,
    };
    copy(out, json, length);
    Some(&json[length..])
}

/// `json` follows the opening quote.
#[inline(always)]
fn string<'a>(out: &mut Vec<u8>, mut json: &'a [u8]) -> Option<&'a [u8]> {
    out.extend_from_slice(b"\"\"");
    loop {
        let plain = copy_until(out, json, marks_for_json);
        match &json[plain..] {
            [b'"', rest @ ..] => {
                out.extend_from_slice(b"\"\"");
                return Some(rest);
            }
            rest @ [b'\\', ..] => json = escape(out, rest)?,
            _ => return None,
        }
    }
}

/// `json` starts with the backslash.
#[inline(never)]
fn escape<'a>(out: &mut Vec<u8>, json: &'a [u8]) -> Option<&'a [u8]> {
    let [_, letter, rest @ ..] = json else { return None };
    if *letter == b'u' {
        let letter = unicode_escape(json)?;
        push(out, letter.utf8, letter.length);
        return Some(&json[letter.length_in_json..]);
    }
    match short_escape(*letter)? {
        b'"' => out.extend_from_slice(br#"\"""#),
        b'/' => out.push(b'/'),
        _ => out.extend_from_slice(&[b'\\', *letter]),
    }
    Some(rest)
}

#[inline(always)]
fn without_spaces(mut json: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = json {
        json = rest;
    }
    json
}
