//! Copies and searches 16 bytes at a time. Most cells are so short that a call to `memcpy` or
//! `memchr` would cost more than the work.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

pub const BLOCK: usize = 16;
pub const TWO_BLOCKS: usize = 32;

/// Up to 16 bytes from the start of `bytes`, padded with zeros.
#[inline(always)]
pub fn first_block(bytes: &[u8]) -> [u8; BLOCK] {
    if let Some(block) = bytes.first_chunk() {
        return *block;
    }
    // Two overlapping loads cover each range of lengths.
    let length = bytes.len();
    let joined = |low: u128, high: u128, width: usize| (low | high << (8 * (length - width))).to_le_bytes();
    match (bytes.first_chunk().zip(bytes.last_chunk()), bytes.first_chunk().zip(bytes.last_chunk())) {
        (Some((low, high)), _) => joined(u64::from_le_bytes(*low).into(), u64::from_le_bytes(*high).into(), 8),
        (_, Some((low, high))) => joined(u32::from_le_bytes(*low).into(), u32::from_le_bytes(*high).into(), 4),
        _ => bytes.iter().rfold(0, |rest, byte| rest << 8 | u128::from(*byte)).to_le_bytes(),
    }
}

/// With the instructions that every processor of the kind has, so that its users can be inlined anywhere.
#[inline(always)]
fn vector(block: [u8; BLOCK]) -> u8x16<impl Simd> {
    let simd = cfg_select! {
        target_arch = "x86_64" => fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2"),
        target_arch = "aarch64" => fearless_simd::Level::baseline().as_neon().expect("ARM64 has Neon"),
        _ => fearless_simd::Fallback::new(),
    };
    u8x16::simd_from(simd, block)
}

/// A bit for each byte of `block` that is one of `wanted`.
#[inline(always)]
pub fn marks<const N: usize>(block: [u8; BLOCK], wanted: [u8; N]) -> u32 {
    let block = vector(block);
    let (mut found, mut rest) = (mask8x16::splat(block.simd, false), wanted.as_slice());
    // An iterator is slow in an unoptimised build, which the README's first command makes.
    while let [byte, others @ ..] = rest {
        (found, rest) = (found | block.simd_eq(*byte), others);
    }
    found.to_bitmask() as u32
}

/// A bit for each byte of `block` that is at most `limit`.
#[inline(always)]
pub fn marks_up_to(block: [u8; BLOCK], limit: u8) -> u32 {
    vector(block).simd_le(limit).to_bitmask() as u32
}

/// A bit for each byte of `block` that a JSON string cannot hold as it is.
#[inline(always)]
pub fn marks_for_json(block: [u8; BLOCK]) -> u32 {
    marks(block, [b'"', b'\\']) | marks_up_to(block, 0x1f)
}

/// A bit for each digit in `block`.
#[inline(always)]
pub fn marks_of_digits(block: [u8; BLOCK]) -> u32 {
    marks_up_to((vector(block) - b'0').to_array(), 9)
}

/// The bits that `marks` gives for each of two blocks, as one number.
#[inline(always)]
pub fn in_both(blocks: &[u8; TWO_BLOCKS], marks: impl Fn([u8; BLOCK]) -> u32) -> u32 {
    marks(first_block(blocks)) | marks(first_block(&blocks[BLOCK..])) << BLOCK
}

/// Whether the first `length` bytes of the two are the same.
#[inline(always)]
pub fn start_alike(left: &[u8; TWO_BLOCKS], right: &[u8; TWO_BLOCKS], length: usize) -> bool {
    let same = |at: usize| vector(first_block(&left[at..])).simd_eq(first_block(&right[at..])).to_bitmask();
    (same(0) | same(BLOCK) << BLOCK).trailing_ones() as usize >= length
}

#[inline(always)]
pub fn push<const N: usize>(out: &mut Vec<u8>, block: [u8; N], length: usize) {
    let end = out.len() + length.min(N);
    out.extend_from_slice(&block);
    out.truncate(end);
}

/// Copies `bytes` up to the first one that `stops` marks, and returns how many that is.
#[inline(always)]
pub fn copy_until(out: &mut Vec<u8>, bytes: &[u8], stops: impl Fn([u8; BLOCK]) -> u32) -> usize {
    let (blocks, rest) = bytes.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        if let stop @ 1.. = stops(*block) {
            let length = stop.trailing_zeros() as usize;
            push(out, *block, length);
            return index * BLOCK + length;
        }
        out.extend_from_slice(block);
    }
    let block = first_block(rest);
    let length = rest.len().min(stops(block).trailing_zeros() as usize);
    push(out, block, length);
    blocks.len() * BLOCK + length
}

/// Copies the first `length` of `bytes`.
#[inline(always)]
pub fn copy(out: &mut Vec<u8>, bytes: &[u8], length: usize) {
    match bytes.first_chunk::<TWO_BLOCKS>() {
        Some(blocks) if length <= blocks.len() => push(out, *blocks, length),
        _ => out.extend_from_slice(&bytes[..length]),
    }
}

#[inline(always)]
pub fn are_equal(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len()
        && if left.len() <= BLOCK { first_block(left) == first_block(right) } else { left == right }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_marked_by_value() {
        let block = first_block(b"a,\t,0123456789xy");
        assert_eq!((marks(block, [b',', b',']), marks_up_to(block, 0x1f)), (0b1010, 0b100));
    }

    #[test]
    fn equality_holds_on_both_sides_of_a_block() {
        for length in [1, BLOCK, BLOCK + 1] {
            let (text, other) = (vec![b'x'; length], [&vec![b'x'; length - 1][..], b"y"].concat());
            assert!(
                are_equal(&text, &text) && !are_equal(&text, &other) && !are_equal(&text, &[&text[..], b"\0"].concat())
            );
        }
    }
}
