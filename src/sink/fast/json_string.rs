//! Decodes a JSON string straight into a CSV cell, in one pass.
//!
//! A parser would decode it into a buffer, which would then be searched and copied again. No error is
//! reported here: a string that is not valid is left to the parser, which says what is wrong with it.

use crate::common::blocks::{copy_until, marks, marks_up_to, push};
use crate::sink::cells::{Dialect, looks_like_formula};

/// Writes the cell for the string that the UTF-8 `json` starts with, and returns the string's length there.
///
/// It returns `None` for a string that is not valid or needs a formula guard. The caller then takes back
/// what was written.
#[inline(always)]
pub fn write_string(dialect: &Dialect, out: &mut Vec<u8>, json: &[u8]) -> Option<usize> {
    let start = out.len();
    let mut end = 1 + copy_plain(out, &json[1..], dialect.delimiter);
    let mut text_start = start;
    if *json.get(end)? != b'"' {
        let mut cell = Cell { out, start, delimiter: dialect.delimiter, is_quoted: false };
        end = json.len() - cell.write_rest(&json[end..])?.len();
        text_start += usize::from(cell.is_quoted);
    }
    if dialect.guards_formulas && looks_like_formula(&out[text_start..]) { None } else { Some(end + 1) }
}

/// Copies up to the first quote, backslash, control character or `delimiter`, and returns how many bytes that is.
#[inline(always)]
fn copy_plain(out: &mut Vec<u8>, json: &[u8], delimiter: u8) -> usize {
    copy_until(out, json, |block| marks(block, [b'"', b'\\', delimiter]) | marks_up_to(block, 0x1f))
}

/// The cell at the end of the output.
struct Cell<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
    delimiter: u8,
    is_quoted: bool,
}

impl Cell<'_> {
    /// Writes the rest of the string, and returns the text from its closing quote on.
    #[inline(never)]
    fn write_rest<'a>(&mut self, mut json: &'a [u8]) -> Option<&'a [u8]> {
        loop {
            json = match json {
                [b'\\', b'u', rest @ ..] => {
                    let (character, rest) = unicode_escape(rest)?;
                    self.write_character(character);
                    rest
                }
                [b'\\', letter, rest @ ..] => {
                    self.write_ascii(short_escape(*letter)?);
                    rest
                }
                [b'"', ..] => break,
                [] | [b'\\' | ..=0x1f, ..] => return None,
                [byte, rest @ ..] if *byte == self.delimiter && !self.is_quoted => {
                    self.open_quotes();
                    self.out.push(*byte);
                    rest
                }
                _ => {
                    // Inside quotes the delimiter is no reason to stop.
                    let stop = if self.is_quoted { b'"' } else { self.delimiter };
                    &json[copy_plain(self.out, json, stop)..]
                }
            };
        }
        if self.is_quoted {
            self.out.push(b'"');
        }
        Some(json)
    }

    #[inline(always)]
    fn write_ascii(&mut self, byte: u8) {
        if [self.delimiter, b'"', b'\r', b'\n'].contains(&byte) {
            self.open_quotes();
        }
        push(self.out, [byte, b'"'], if byte == b'"' { 2 } else { 1 });
    }

    #[inline(always)]
    fn write_character(&mut self, character: char) {
        if character.is_ascii() {
            return self.write_ascii(character as u8);
        }
        let mut bytes = [0; 4];
        let length = character.encode_utf8(&mut bytes).len();
        // A delimiter above 127 may be one of a character's bytes.
        if !self.delimiter.is_ascii() && bytes.contains(&self.delimiter) {
            self.open_quotes();
        }
        push(self.out, bytes, length);
    }

    /// What has been written so far holds no quote, so it needs only the opening one in front.
    #[inline(always)]
    fn open_quotes(&mut self) {
        if !self.is_quoted {
            self.out.insert(self.start, b'"');
            self.is_quoted = true;
        }
    }
}

/// The byte that a backslash and this `letter` stand for.
#[inline(always)]
fn short_escape(letter: u8) -> Option<u8> {
    match letter {
        b'"' | b'\\' | b'/' => Some(letter),
        b'b' => Some(0x08),
        b'f' => Some(0x0c),
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        _ => None,
    }
}

/// Reads what follows a `\u`, with the second half if it starts a surrogate pair. Returns the rest too.
#[inline(always)]
fn unicode_escape(json: &[u8]) -> Option<(char, &[u8])> {
    let (first, rest) = four_hex_digits(json)?;
    if let Some(character) = char::from_u32(first.into()) {
        return Some((character, rest));
    }
    let (second, rest) = four_hex_digits(rest.strip_prefix(br"\u")?)?;
    Some((char::decode_utf16([first, second]).next()?.ok()?, rest))
}

#[inline(always)]
fn four_hex_digits(json: &[u8]) -> Option<(u16, &[u8])> {
    let (digits, rest) = json.split_first_chunk::<4>()?;
    let number = digits.iter().fold(0, |number, digit| number << 4 | HEX_VALUES[usize::from(*digit)]);
    Some((u16::try_from(number).ok()?, rest))
}

/// Each byte's value as a hex digit. Any other byte has all bits set, which makes the whole number too large.
static HEX_VALUES: [u32; 256] = {
    let mut values = [u32::MAX; 256];
    let mut byte = 0;
    while byte < values.len() {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value;
        }
        byte += 1;
    }
    values
};
