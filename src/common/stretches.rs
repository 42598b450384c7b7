//! Rewrites text 64 bytes at a time, as quoting and unquoting do, with the widest vectors that the processor has.
//!
//! A set of a stretch's bytes is a `u64` whose lowest bit is the first byte, so `set << 1` is the bytes that follow them.
//! Callers go through `fearless_simd::dispatch!`, and must be inlined into it.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::blocks::push;

pub const STRETCH: usize = 64;
/// It is in no UTF-8 text.
const NOTHING: u8 = 0xff;
const EVEN_BYTES: u64 = 0x5555_5555_5555_5555;

#[derive(Clone, Copy)]
pub struct Stretch<S: Simd>(pub u8x64<S>);

impl<S: Simd> Stretch<S> {
    /// The bytes of `text` from `start` on, padded with a byte that is not ASCII.
    #[inline(always)]
    pub fn at(simd: S, text: &[u8], start: usize) -> Self {
        match text.get(start..start + STRETCH) {
            Some(bytes) => Self(u8x64::from_slice(simd, bytes)),
            None => Self(u8x64::from_slice(simd, &padded(text, start))),
        }
    }

    #[inline(always)]
    pub fn find(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    pub fn find_any<const N: usize>(self, bytes: [u8; N]) -> u64 {
        let mut found = mask8x64::splat(self.0.simd, false);
        for byte in bytes {
            found |= self.0.simd_eq(byte);
        }
        found.to_bitmask()
    }

    #[inline(always)]
    pub fn find_below(self, limit: u8) -> u64 {
        self.0.simd_lt(limit).to_bitmask()
    }

    /// Takes the bytes of `set` from `other`.
    #[inline(always)]
    pub fn with(self, set: u64, other: impl SimdInto<u8x64<S>, S>) -> Self {
        let simd = self.0.simd;
        Self(mask8x64::from_bitmask(simd, set).select(other.simd_into(simd), self.0))
    }

    /// Each byte that is in `from` becomes its partner in `to`, and any other becomes 0.
    #[inline(always)]
    pub fn translated(self, from: &[u8], to: &[u8]) -> Self {
        let mut result = u8x64::splat(self.0.simd, 0);
        for (old, new) in from.iter().zip(to) {
            result = self.0.simd_eq(*old).select(u8x64::splat(self.0.simd, *new), result);
        }
        Self(result)
    }

    #[inline(always)]
    pub fn push_first(self, count: usize, out: &mut Vec<u8>) {
        push(out, self.0.to_array(), count);
    }

    #[inline(always)]
    pub fn push_only(self, kept: u64, out: &mut Vec<u8>) {
        Self(self.0.compress(mask8x64::from_bitmask(self.0.simd, kept))).push_first(kept.count_ones() as usize, out);
    }

    /// Adds the first `length` bytes, which are UTF-8, with `prefix` before each of those in `set`.
    #[cfg(feature = "connectors")]
    #[inline(always)]
    pub fn push_prefixed(self, length: usize, set: u64, prefix: u8, out: &mut Vec<u8>) {
        let prefixes = Self(u8x64::splat(self.0.simd, NOTHING)).with(set, prefix).0;
        let low = Self(prefixes.zip_low(self.0));
        low.push_only(!low.find(NOTHING) & first(2 * length), out);
        if length > STRETCH / 2 {
            let high = Self(prefixes.zip_high(self.0));
            high.push_only(!high.find(NOTHING) & first(2 * length - STRETCH), out);
        }
    }
}

#[inline(never)]
fn padded(text: &[u8], start: usize) -> [u8; STRETCH] {
    let (mut bytes, rest) = ([NOTHING; STRETCH], text.get(start..).unwrap_or_default());
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

/// The first `count` bytes of a stretch.
#[inline(always)]
pub fn first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// The first, third, fifth and so on of each run in `set`, such as the backslashes that start an escape.
#[inline(always)]
pub fn firsts_of_pairs(set: u64) -> u64 {
    let run_starts = set & !(set << 1);
    // Adding its first bit clears a run.
    let even_runs = set & !set.wrapping_add(run_starts & EVEN_BYTES);
    set & !(even_runs ^ EVEN_BYTES)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_other_byte_of_a_run_is_the_first_of_a_pair() {
        for set in (0..1 << 12).flat_map(|bits: u64| [bits, bits << 51, bits << 52, !bits]) {
            let wanted = (0..64).fold(0, |firsts: u64, at| firsts | set & !(firsts << 1) & 1 << at);
            assert_eq!(super::firsts_of_pairs(set), wanted, "{set:b}");
        }
    }
}
