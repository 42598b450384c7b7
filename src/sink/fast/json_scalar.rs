//! Measures the usual JSON numbers and words. Any other is left to the parser, which also says what is wrong with it.

use crate::common::blocks::{TWO_BLOCKS, in_both, marks_of_digits};

/// The length of the word or short number that `json` starts with.
#[inline(always)]
pub fn scalar_length(json: &[u8]) -> Option<usize> {
    let blocks = json.first_chunk::<TWO_BLOCKS>()?;
    if blocks[0].is_ascii_lowercase() {
        // With no branch on which it is, since that cannot be foreseen.
        let is_false = blocks.starts_with(b"false");
        return (blocks.starts_with(b"true") | blocks.starts_with(b"null") | is_false)
            .then_some(4 + usize::from(is_false));
    }
    let digits = u64::from(in_both(blocks, marks_of_digits));
    let digits_from = |at: usize| (digits >> at).trailing_ones() as usize;
    let sign = usize::from(blocks[0] == b'-');
    let whole = digits_from(sign);
    let has_point = *blocks.get(sign + whole)? == b'.';
    let fraction = digits_from(sign + whole + 1);
    let length = sign + whole + usize::from(has_point) * (1 + fraction);
    let has_leading_zero = (blocks[sign] == b'0') & (whole > 1);
    if (whole == 0) | has_leading_zero | (has_point & (fraction == 0)) {
        return None;
    }
    if !blocks.get(length)?.eq_ignore_ascii_case(&b'e') {
        return Some(length);
    }
    let start = length + 1 + usize::from(matches!(blocks.get(length + 1)?, b'+' | b'-'));
    let end = start + digits_from(start);
    (end > start && end < blocks.len()).then_some(end)
}
