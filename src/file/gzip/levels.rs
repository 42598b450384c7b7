//! Chooses the fastest of libdeflate's levels that keep a file close to the size that gzip usually gives.
//! No one level does: on some text level 2 is enough, and on other text it takes 7, which is four times as slow.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::deflate::deflate;

const FASTEST: i32 = 1;
const SMALLEST: i32 = 7;
/// Levels of zlib, each with the share of its size that the sample may take. Level 6 is gzip's default.
const MEASURES: [(u32, f64); 2] = [(4, 0.99), (6, 1.03)];

/// A level, with the next slower one for a share of the blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    fast: i32,
    slower_share: f64,
}

impl Levels {
    /// For a small flush, where trying levels would cost more than it saves.
    pub const UNTRIED: Self = Self { fast: SMALLEST, slower_share: 0.0 };

    pub fn for_sample(sample: &[u8]) -> io::Result<Self> {
        let allowed = |(level, share): (u32, f64)| -> io::Result<f64> {
            let mut zlib = DeflateEncoder::new(Vec::new(), Compression::new(level));
            zlib.write_all(sample)?;
            Ok(share * zlib.finish()?.len() as f64)
        };
        let (one, other) = rayon::join(|| allowed(MEASURES[0]), || allowed(MEASURES[1]));
        Self::reaching(one?.min(other?), |level| Ok(deflate(sample, level)?.len() as f64))
    }

    /// The fastest mix whose size is at most `target`.
    fn reaching(target: f64, size: impl Fn(i32) -> io::Result<f64>) -> io::Result<Self> {
        let mut too_large = None;
        for level in FASTEST..=SMALLEST {
            match (size(level)?, too_large) {
                (size, _) if size > target => too_large = Some(size),
                (_, None) => return Ok(Self { fast: level, slower_share: 0.0 }),
                (size, Some(before)) => {
                    return Ok(Self { fast: level - 1, slower_share: (before - target) / (before - size) });
                }
            }
        }
        Ok(Self::UNTRIED)
    }

    pub fn of_block(self, number: usize) -> i32 {
        let slower_blocks = |blocks: usize| (blocks as f64 * self.slower_share).ceil();
        self.fast + i32::from(slower_blocks(number + 1) > slower_blocks(number))
    }
}

#[cfg(test)]
mod tests {
    use super::Levels;

    #[test]
    fn a_slower_level_makes_up_for_a_fast_one() {
        let levels = |target| {
            let chosen = Levels::reaching(target, |level| Ok(f64::from(100 - 4 * level))).unwrap();
            (0..6).map(|block| chosen.of_block(block)).collect::<Vec<_>>()
        };
        assert_eq!([96.0, 92.0, 1.0].map(levels), [[1; 6], [2; 6], [7; 6]]);
        assert_eq!(levels(87.0), [4, 3, 3, 3, 4, 3]);
    }
}
