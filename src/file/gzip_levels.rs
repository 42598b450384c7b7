//! Chooses the fastest deflate levels that keep a file close to the size of gzip's usual level 6,
//! which can take three times as long as level 5.

use std::io;

const USUAL: u32 = 6;
const FAST: [u32; 3] = [3, 4, 5];
const TOLERATED_GROWTH: f64 = 0.043;

/// A fast level, with the usual one for a share of the blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Levels {
    fast: u32,
    usual_share: f64,
}

impl Levels {
    /// For a small flush, where trying levels would cost more than it saves.
    pub const UNTRIED: Self = Self { fast: USUAL, usual_share: 0.0 };

    /// `size` deflates a sample of the text.
    pub fn choose(size: impl Fn(u32) -> io::Result<usize>) -> io::Result<Self> {
        let (usual, mut levels) = (size(USUAL)? as f64, Self::UNTRIED);
        for fast in FAST {
            let growth = (size(fast)? as f64 / usual - 1.0).max(TOLERATED_GROWTH);
            levels = Self { fast, usual_share: 1.0 - TOLERATED_GROWTH / growth };
            if levels.usual_share == 0.0 {
                break;
            }
        }
        Ok(levels)
    }

    pub fn of_block(self, number: usize) -> u32 {
        let usual_blocks = |blocks: usize| (blocks as f64 * self.usual_share).ceil();
        if usual_blocks(number + 1) > usual_blocks(number) { USUAL } else { self.fast }
    }
}

#[cfg(test)]
mod tests {
    use super::Levels;

    #[test]
    fn the_usual_level_makes_up_for_a_fast_one() {
        let levels = |sizes: [usize; 4]| {
            let chosen = Levels::choose(|level| Ok(sizes[level as usize - 3])).unwrap();
            (0..6).map(|block| chosen.of_block(block)).collect::<Vec<_>>()
        };
        assert_eq!(levels([990, 990, 990, 1000]), [3; 6]);
        assert_eq!(levels([1100, 1040, 1010, 1000]), [4; 6]);
        assert_eq!(levels([1200, 1100, 1060, 1000]), [6, 5, 5, 6, 5, 5]);
    }
}
