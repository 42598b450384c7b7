//! A cell as a JSON string.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use crate::common::blocks::{TWO_BLOCKS, in_both, marks_for_json, push};
use crate::common::json_text::{ESCAPE_LETTERS, ESCAPED_BYTES, escape_letter, write_json};
use crate::common::stretches::{STRETCH, Stretch, first};

/// Up to so many escapes in a stretch are quickest one by one.
const FEW_ESCAPES: u32 = 4;

/// Writes the `cell` of `text` as serde_json does.
#[inline(always)]
pub fn write_string(out: &mut Vec<u8>, text: &str, cell: Range<usize>) {
    if let Some(blocks) = text.as_bytes()[cell.start..].first_chunk::<TWO_BLOCKS>()
        && in_both(blocks, marks_for_json).trailing_zeros() as usize >= cell.len()
    {
        out.push(b'"');
        push(out, *blocks, cell.len());
        out.push(b'"');
    } else {
        write_escaped(out, text, cell);
    }
}

#[inline(never)]
fn write_escaped(out: &mut Vec<u8>, text: &str, cell: Range<usize>) {
    let start = out.len();
    out.push(b'"');
    let bytes = &text.as_bytes()[cell.start..];
    let copied = dispatch!(Level::new(), simd => copy_escaping(simd, out, bytes, cell.len()));
    out.push(b'"');
    if copied.is_none() {
        // It has a rare control character.
        out.truncate(start);
        write_json(out, &text[cell]);
    }
}

/// Copies the first `length` bytes of `text`, unless one of them has no short escape.
#[inline(always)]
fn copy_escaping(simd: impl Simd, out: &mut Vec<u8>, text: &[u8], length: usize) -> Option<()> {
    let mut done = 0;
    while done < length {
        let (stretch, end) = (Stretch::at(simd, text, done), length.min(done + STRETCH));
        let mut escaped = (stretch.find_any(*b"\"\\") | stretch.find_below(b' ')) & first(end - done);
        if escaped.count_ones() > FEW_ESCAPES {
            let letters = stretch.translated(&ESCAPED_BYTES, &ESCAPE_LETTERS);
            if escaped & letters.find(0) != 0 {
                return None;
            }
            stretch.with(escaped, letters.0).push_prefixed(end - done, escaped, b'\\', out);
        } else {
            let mut from = done;
            while escaped != 0 {
                let at = done + escaped.trailing_zeros() as usize;
                Stretch::at(simd, text, from).push_first(at - from, out);
                out.extend_from_slice(&[b'\\', escape_letter(text[at])?]);
                (from, escaped) = (at + 1, escaped & (escaped - 1));
            }
            Stretch::at(simd, text, from).push_first(end - from, out);
        }
        done += STRETCH;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_are_escaped_as_serde_json_escapes_them() {
        for character in ('\0'..='\u{80}').chain(['é', '🙂']) {
            for (run, gap, after) in [(0, 0, 0), (1, 3, 0), (1, 3, 200), (1, 59, 0), (2, 28, 9), (150, 40, 200)] {
                let cell = character.to_string().repeat(run) + &"x".repeat(gap) + &format!("{character}/").repeat(run);
                let (text, mut out) = (format!("\"{cell}{}", "\"".repeat(after)), Vec::new());
                super::write_string(&mut out, &text, 1..1 + cell.len());
                assert_eq!(out, serde_json::to_vec(&cell).unwrap());
            }
        }
    }
}
