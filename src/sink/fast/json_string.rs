//! Decodes a JSON string straight into a CSV cell, in one pass.
//!
//! A parser would decode it into a buffer, which would then be searched and copied again. No error is
//! reported here: a string that is not valid is left to the parser, which says what is wrong with it.

use super::escapes::{Letter, short_escape, unicode_escape};
use crate::common::blocks::{TWO_BLOCKS, copy, copy_until, in_both, marks, marks_for_json};
use crate::sink::cells::{Dialect, looks_like_formula};

/// A stretch of text is searched at once. Its last escape, and a copy in whole blocks, may reach past its end.
const STRETCH: usize = TWO_BLOCKS;
const REACH: usize = 3 * STRETCH;

/// Writes the cell for the string that the UTF-8 `json` starts with, and returns the string's length there.
///
/// It returns `None` for a string that is not valid or needs a formula guard, and for one with escapes if the
/// delimiter may be part of one. The caller then takes back what was written.
#[inline(always)]
pub fn write_string(dialect: &Dialect, out: &mut Vec<u8>, json: &[u8]) -> Option<usize> {
    let start = out.len();
    let mut end = 1 + copy_until(out, &json[1..], |block| marks_for_json(block) | marks(block, [dialect.delimiter]));
    let mut text_start = start;
    if *json.get(end)? != b'"' {
        let (length, needs_quotes) = write_rest(dialect.delimiter, out, &json[end..])?;
        end += length;
        if needs_quotes {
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

/// Decodes up to the closing quote, with quotes doubled. Returns where that is, and whether the cell needs quotes.
///
/// It goes from escape to escape by the bits of one search, and copies what is between them without asking how much
/// that is. So there is hardly a branch that cannot be foreseen.
#[inline(never)]
fn write_rest(delimiter: u8, out: &mut Vec<u8>, json: &[u8]) -> Option<(usize, bool)> {
    if may_be_in_escape(delimiter) {
        return None;
    }
    let (mut done, mut needs_quotes) = (0, false);
    let (mut padded, mut decoded) = ([0; REACH], Decoded { bytes: [0; REACH], length: 0 });
    loop {
        let text = json[done..].first_chunk::<REACH>().unwrap_or_else(|| pad(&json[done..], &mut padded));
        let stretch_from = |at: usize| *text[at % (2 * STRETCH)..].first_chunk::<STRETCH>().unwrap_or(&[0; STRETCH]);
        let mut stops = u64::from(in_both(&stretch_from(0), marks_for_json));
        let first_delimiter = in_both(&stretch_from(0), |block| marks(block, [delimiter])).trailing_zeros() as usize;
        let mut read = 0;
        while stops != 0 {
            let at = stops.trailing_zeros() as usize % STRETCH;
            decoded.push(stretch_from(read), at - read);
            let (letter, length) = if text[at..].starts_with(br"\u") {
                unicode_escape(&text[at..])?
            } else if text[at] == b'\\' {
                (Letter::Ascii(short_escape(text[at + 1])?), 2)
            } else {
                decoded.move_to(out);
                return (text[at] == b'"').then_some((done + at, needs_quotes | (first_delimiter < at)));
            };
            match letter {
                Letter::Ascii(byte) => {
                    needs_quotes |= (byte == delimiter) | (byte == b'"') | (byte == b'\r') | (byte == b'\n');
                    decoded.push([byte, b'"'], 1 + usize::from(byte == b'"'));
                }
                Letter::Other(utf8, length) => decoded.push(utf8, length),
            }
            read = at + length;
            stops &= u64::MAX << read;
        }
        decoded.push(stretch_from(read), STRETCH.saturating_sub(read));
        decoded.move_to(out);
        needs_quotes |= first_delimiter < STRETCH;
        done += read.max(STRETCH);
    }
}

/// A zero is not valid in a string, so one that is cut off ends there.
#[cold]
fn pad<'a>(text: &[u8], padded: &'a mut [u8; REACH]) -> &'a [u8; REACH] {
    padded.fill(0);
    padded[..text.len()].copy_from_slice(text);
    padded
}

/// What one stretch decodes to, which is less than two. Adding to this takes half the steps of adding to a `Vec`.
struct Decoded {
    bytes: [u8; REACH],
    length: usize,
}

impl Decoded {
    #[inline(always)]
    fn push<const N: usize>(&mut self, block: [u8; N], length: usize) {
        self.bytes[self.length % (2 * STRETCH)..][..N].copy_from_slice(&block);
        self.length += length;
    }

    #[inline(always)]
    fn move_to(&mut self, out: &mut Vec<u8>) {
        copy(out, &self.bytes, std::mem::take(&mut self.length));
    }
}
