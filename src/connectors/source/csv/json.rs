//! A cell as a JSON string.

use std::ops::Range;

use crate::common::blocks::{TWO_BLOCKS, in_both, marks_for_json, push};
use crate::common::json_text::{escape_letter, write_json};
use crate::common::stretches::copy_rewriting;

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
    let copied = copy_rewriting(out, &text.as_bytes()[cell.start..], cell.len(), marks_for_json, |[byte, ..], room| {
        room.push([b'\\', escape_letter(*byte)?], 2);
        Some(1)
    });
    out.push(b'"');
    if copied < cell.len() {
        // It has a rare control character.
        out.truncate(start);
        write_json(out, &text[cell]);
    }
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
