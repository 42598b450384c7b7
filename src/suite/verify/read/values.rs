//! Measures and decodes one JSON value. A property test holds it to the JSON parser, which gets the rare cases.

use jiter::Jiter;

use crate::common::blocks::{BLOCK, copy_until, first_block, marks, marks_up_to, push};
use crate::suite::judge::matching::Sort;

/// What is nested deeper is left to the parser.
const PLAIN_DEPTH: usize = 8;
/// Of an escape such as `\u00e9`.
const ESCAPE_BYTES: usize = 6;

#[inline(always)]
pub fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r', rest @ ..] = text {
        text = rest;
    }
    text
}

/// A value's text as a cell should hold it, its sort, and its length in the JSON.
type Value<'a> = (&'a [u8], Sort, usize);

/// The value that `json` starts with, if it is valid.
#[inline(always)]
pub fn value<'a>(json: &'a [u8], buffer: &'a mut Vec<u8>) -> Option<Value<'a>> {
    match plain_value(json) {
        None => other_value(json, buffer),
        plain => plain,
    }
}

#[inline(always)]
fn plain_value(json: &[u8]) -> Option<Value<'_>> {
    match json {
        [b'"', ..] => plain_string(json).map(|length| (&json[1..length - 1], Sort::Text, length)),
        [b'0'..=b'9' | b'-', ..] => plain_number(json).map(|length| (&json[..length], Sort::Number, length)),
        [b'n', b'u', b'l', b'l', ..] => Some((b"", Sort::Null, 4)),
        [b't', b'r', b'u', b'e', ..] => Some((&json[..4], Sort::Boolean, 4)),
        [b'f', b'a', b'l', b's', b'e', ..] => Some((&json[..5], Sort::Boolean, 5)),
        _ => None,
    }
}

/// A string is decoded into `buffer`.
#[inline(never)]
fn other_value<'a>(json: &'a [u8], buffer: &'a mut Vec<u8>) -> Option<Value<'a>> {
    let sort = match json.first()? {
        b'"' => return decode_string(json, buffer).map(|length| (&buffer[..], Sort::Text, length)),
        b'[' | b'{' => Sort::Nested,
        _ => Sort::Number,
    };
    let length = after_plain(json, PLAIN_DEPTH).map(|rest| json.len() - rest.len()).or_else(|| {
        let mut parser = Jiter::new(json);
        parser.next_skip().ok().map(|()| parser.current_index())
    })?;
    Some((&json[..length], sort, length))
}

/// What follows a valid value that holds only plain ones. `None` leaves it to the parser.
fn after_plain(json: &[u8], depth: usize) -> Option<&[u8]> {
    let (close, mut rest) = match json {
        [b'[', rest @ ..] if depth > 0 => (b']', rest),
        [b'{', rest @ ..] if depth > 0 => (b'}', rest),
        _ => return None,
    };
    loop {
        rest = after_spaces(rest);
        if close == b'}' {
            rest = after_spaces(rest[plain_string(rest)?..].strip_prefix(b":")?);
        }
        rest = match plain_value(rest) {
            Some((.., length)) => &rest[length..],
            None => after_plain(rest, depth - 1)?,
        };
        match rest.split_first()? {
            (b',', next) => rest = next,
            (last, next) => return (*last == close).then_some(next),
        }
    }
}

/// Returns the length of the string in the JSON, with its quotes.
pub fn decode_string(json: &[u8], text: &mut Vec<u8>) -> Option<usize> {
    text.clear();
    let mut rest = json.strip_prefix(b"\"")?;
    loop {
        let length = match *rest {
            [b'"', ..] => return Some(json.len() - rest.len() + 1),
            [b'\\', b'u', ..] => decode_units(rest, text)?,
            [b'\\', letter, ..] => {
                text.push(b"\"\\/\x08\x0c\n\r\t"[b"\"\\/bfnrt".iter().position(|known| *known == letter)?]);
                2
            }
            [] | [b'\\' | ..=0x1f, ..] => return None,
            [byte, b'\\', ..] => {
                text.push(byte);
                1
            }
            _ => copy_until(text, rest, string_stops),
        };
        rest = &rest[length..];
    }
}

/// Decodes a run of `\u` escapes, and returns its length.
#[inline(always)]
fn decode_units(json: &[u8], text: &mut Vec<u8>) -> Option<usize> {
    let mut rest = json;
    while let Some(code) = unit(rest) {
        if let 0x80..0xd800 | 0xe000.. = code {
            // Both forms are made and one is chosen, since a branch on the length would often be mispredicted.
            let two = 0x80c0 | code >> 6 | (code & 0x3f) << 8;
            let three = 0x80_80e0 | code >> 12 | (code >> 6 & 0x3f) << 8 | (code & 0x3f) << 16;
            let (bytes, count) = std::hint::select_unpredictable(code < 0x800, (two, 2), (three, 3));
            push(text, bytes.to_le_bytes(), count);
            rest = &rest[ESCAPE_BYTES..];
        } else {
            let units = [code, unit(&rest[ESCAPE_BYTES..]).unwrap_or(0)].map(|unit| unit as u16);
            let character = char::decode_utf16(units).next()?.ok()?;
            let mut bytes = [0; 4];
            character.encode_utf8(&mut bytes);
            push(text, bytes, character.len_utf8());
            rest = &rest[ESCAPE_BYTES * character.len_utf16()..];
        }
    }
    (rest.len() < json.len()).then_some(json.len() - rest.len())
}

/// The value of the `\u` escape that `json` starts with.
#[inline(always)]
fn unit(json: &[u8]) -> Option<u32> {
    let &[b'\\', b'u', first, second, third, fourth] = json.first_chunk()? else { return None };
    let pair = |high, low| i32::from(HEX_PAIRS[usize::from(u16::from_le_bytes([high, low]))]);
    u32::try_from(pair(first, second) << 8 | pair(third, fourth)).ok()
}

/// By two bytes, the first of them the lower: their value as hex digits, or -1.
static HEX_PAIRS: [i16; 1 << 16] = {
    let (digits, mut table, mut index) = (b"0123456789abcdefABCDEF", [-1; 1 << 16], 0);
    while index < digits.len() * digits.len() {
        let bytes = [digits[index / digits.len()], digits[index % digits.len()]];
        if let (Some(high), Some(low)) = ((bytes[0] as char).to_digit(16), (bytes[1] as char).to_digit(16)) {
            table[u16::from_le_bytes(bytes) as usize] = (high << 4 | low) as i16;
        }
        index += 1;
    }
    table
};

#[inline(always)]
fn string_stops(block: [u8; BLOCK]) -> u32 {
    marks(block, [b'"', b'\\']) | marks_up_to(block, 0x1f)
}

/// The length, with its quotes, of a string that has no escape.
#[inline(always)]
pub fn plain_string(json: &[u8]) -> Option<usize> {
    let text = json.strip_prefix(b"\"")?;
    let mut at = 0;
    loop {
        // Past the end there are zeros, which stop it as any control character does.
        let block = first_block(&text[at..]);
        if let stops @ 1.. = string_stops(block) {
            let end = at + stops.trailing_zeros() as usize;
            return (text.get(end) == Some(&b'"')).then_some(end + 2);
        }
        at += BLOCK;
    }
}

/// The length of a valid number that is short and has no exponent.
#[inline(always)]
fn plain_number(json: &[u8]) -> Option<usize> {
    let sign = usize::from(json[0] == b'-');
    let block = first_block(&json[sign..]);
    let digits = marks_up_to(block, b'9') & !marks_up_to(block, b'0' - 1);
    let whole = digits.trailing_ones() as usize;
    let mut length = whole;
    if *block.get(whole)? == b'.' {
        length += 1 + (digits >> (whole + 1)).trailing_ones() as usize;
    }
    let is_valid = whole > 0 && length != whole + 1 && (whole == 1 || block[0] != b'0');
    (is_valid && !matches!(block.get(length)?, b'e' | b'E')).then_some(sign + length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECES: [&str; 32] = [
        "\"",
        "\"a\"",
        "\"a\":",
        "[",
        "]",
        "{",
        "}",
        ",",
        " ",
        "-",
        "0",
        "1",
        "12345678",
        ".",
        "e",
        "true",
        "null",
        "\\",
        "\\u",
        "\\n",
        "00e9",
        "\\u20aC",
        "\\u00e9",
        "0041",
        "\\ud83d",
        "\\uDE00",
        "0g:0",
        "@`/G",
        "é",
        "\t",
        "[1]",
        "{\"a\":1}",
    ];

    proptest! {
        #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_value_is_what_the_parser_takes_it_for(
            pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..4),
            (open, close) in prop::sample::select(&[("", ""), ("\"", "\""), ("[", "]"), ("{\"a\":", "}")][..]),
        ) {
            let json = format!("{open}{}{close}", pieces.concat());
            let (json, mut buffer) = (after_spaces(json.as_bytes()), Vec::new());
            let found = value(json, &mut buffer).filter(|(.., length)| after_spaces(&json[*length..]).is_empty());
            let mut parser = Jiter::new(json);
            prop_assert_eq!(found.is_some(), parser.next_skip().and_then(|()| parser.finish()).is_ok());
            if let Some((text, Sort::Text, _)) = found {
                prop_assert_eq!(text, serde_json::from_slice::<String>(json).unwrap().into_bytes());
            }
        }
    }
}
