//! Decodes a JSON string straight into a CSV cell, in one pass.
//!
//! A parser would decode it into a buffer, which would then be searched and copied again. No error is
//! reported here: a string that is not valid is left to the parser, which says what is wrong with it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::cells::bytes_to_quote;
use super::escapes::unicode_escape;
use crate::common::blocks::{copy_until, marks, marks_for_json, push};
use crate::common::json_text::{ESCAPE_LETTERS, ESCAPED_BYTES};
use crate::common::stretches::{STRETCH, Stretch, first, firsts_of_pairs};
use crate::sink::cells::{Dialect, looks_like_formula};

/// An escape that starts at one of these bytes may end in the next stretch.
const LAST_FIVE: u64 = u64::MAX << (STRETCH - 5);

/// A stretch in which each escape is overwritten with what it stands for in a quoted cell.
struct Decoded<S: Simd> {
    bytes: Stretch<S>,
    /// What is left over of the escapes.
    spare: u64,
    /// Where a closing quote, a surrogate or something not valid starts.
    stops: u64,
}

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
        let (length, needs_quotes) = write_rest(delimiter, out, &json[end..])?;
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

/// Decodes up to the closing quote, with quotes doubled. Returns where that is, and whether the text needs quotes.
#[inline(never)]
fn write_rest(delimiter: u8, out: &mut Vec<u8>, json: &[u8]) -> Option<(usize, bool)> {
    if may_be_in_escape(delimiter) {
        return None;
    }
    dispatch!(Level::new(), simd => write_stretches(simd, delimiter, out, json))
}

#[inline(always)]
fn write_stretches<S: Simd>(simd: S, delimiter: u8, out: &mut Vec<u8>, json: &[u8]) -> Option<(usize, bool)> {
    let (mut done, mut needs_quotes) = (0, false);
    while done < json.len() {
        let text = Stretch::at(simd, json, done);
        let escapes = firsts_of_pairs(text.find(b'\\'));
        let Decoded { bytes, spare, stops } = Decoded::new(text, escapes);
        let (whole, stop) = ((escapes & LAST_FIVE).trailing_zeros() as usize, stops.trailing_zeros() as usize);
        let kept = !spare & first(whole.min(stop));
        bytes.push_only(kept, out);
        needs_quotes |= bytes.find_any(bytes_to_quote(delimiter)) & kept != 0;
        if whole <= stop {
            done += whole;
            continue;
        }
        done += stop;
        let letter = match &json[done..] {
            [b'"', ..] => return Some((done, needs_quotes)),
            escape @ [b'\\', b'u', ..] => unicode_escape(escape)?,
            _ => return None,
        };
        push(out, letter.utf8, letter.length);
        done += letter.length_in_json;
    }
    None
}

impl<S: Simd> Decoded<S> {
    /// `escapes` are the backslashes that start one. Each becomes a quote, which is kept only to double another.
    #[inline(always)]
    fn new(text: Stretch<S>, escapes: u64) -> Self {
        let (quotes, meanings) = (text.find(b'"'), text.translated(&ESCAPE_LETTERS, &ESCAPED_BYTES));
        let short = escapes & (!meanings.find(0) >> 1);
        let decoded = Self {
            bytes: text.with(short << 1, meanings.0).with(escapes, b'"'),
            spare: short & !(quotes >> 1),
            stops: (quotes & !(escapes << 1)) | text.find_below(b' ') | (escapes & !short),
        };
        match escapes & (text.find(b'u') >> 1) {
            0 => decoded,
            long => decoded.with_unicode(text, long),
        }
    }

    /// Writes the UTF-8 for each `\uABCD` in `escapes` over its A, B and C, or over B and C, or over C alone.
    #[inline(always)]
    fn with_unicode(self, text: Stretch<S>, escapes: u64) -> Self {
        let hex = Stretch(text.0 - b'0').find_below(10) | Stretch((text.0 | 0x20) - b'a').find_below(6);
        let digits = text.0.simd_gt(b'9').select(text.0 + 9, text.0) & 0xf;
        // Each digit with the next: AB at A, BC at B, and CD at C.
        let pairs = (digits << 4) | digits.slide::<1>(0);
        let (surrogates, below_8) = (Stretch(pairs & 0xf8).find(0xd8) >> 2, Stretch(pairs).find_below(8));
        let valid = escapes & (hex >> 2) & (hex >> 3) & (hex >> 4) & (hex >> 5) & !surrogates;
        let up_to_two_bytes = valid & (below_8 >> 2);
        let ascii = up_to_two_bytes & (below_8 >> 3);
        let quotes = ascii & (Stretch(pairs).find(b'"') >> 4);
        let bytes = self
            .bytes
            .with(valid << 2, digits | 0xe0)
            .with(valid << 3, (pairs >> 2) | 0x80)
            .with(up_to_two_bytes << 3, (pairs >> 2) | 0xc0)
            .with(valid << 4, (pairs & 0x3f) | 0x80)
            .with(ascii << 4, pairs);
        let spare = (valid & !quotes) | (valid << 1) | (up_to_two_bytes << 2) | (ascii << 3) | (valid << 5);
        Self { bytes, spare: self.spare | spare, stops: self.stops & !valid }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_decoded_as_serde_json_does(inside: &str) -> bool {
        let wanted = serde_json::from_str::<String>(&format!("\"{inside}\"")).ok();
        let mut out = Vec::new();
        let ending = write_rest(b',', &mut out, format!("{inside}\"").as_bytes());
        let is_whole = ending.is_some_and(|(length, _)| length == inside.len());
        is_whole.then_some(out) == wanted.map(|text| text.replace('"', "\"\"").into_bytes())
    }

    #[test]
    fn every_character_of_one_escape_is_decoded() {
        let escapes = ('\0'..='\u{ffff}').map(u32::from).map(|unit| format!("\\u{unit:04x}x\\u{unit:04X}"));
        assert!(is_decoded_as_serde_json_does(&escapes.collect::<String>()));
    }

    #[test]
    fn an_escape_may_lie_across_the_end_of_a_stretch() {
        let escapes = [r"\n", r"\\", r#"\\\""#, r"\u0022", r"\u20aC", r"\ud83d\ude42", r"\ud83d", r"\u20g0", r"\x"];
        for (escape, before) in escapes.iter().flat_map(|escape| (50..=STRETCH).map(move |before| (escape, before))) {
            assert!(is_decoded_as_serde_json_does(&format!("{}{escape}n", "x".repeat(before))), "{escape} at {before}");
        }
    }

    #[test]
    fn each_byte_is_tried_at_each_place_of_an_escape() {
        for (place, character) in (1..6).flat_map(|place| ('\0'..='\u{80}').map(move |character| (place, character))) {
            let escape = format!("{}{character}{}", &r"\u1234"[..place], &r"\u1234"[place + 1..]);
            assert!(is_decoded_as_serde_json_does(&escape), "{escape:?}");
        }
    }
}
