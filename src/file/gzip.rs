//! One gzip member, deflated on every core.
//!
//! Each block is deflated on its own, primed with the text before it and ended on a byte boundary, so
//! that the blocks join into one ordinary deflate stream (RFC 1951) in one member (RFC 1952).

use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};
use rayon::prelude::*;

use super::gzip_levels::Levels;

/// Levels are chosen again after this many blocks, since the text may change.
const BLOCKS_PER_CHOICE: usize = 512;
const BLOCK_BYTES: usize = 128 * 1024;
const WINDOW_BYTES: usize = 32 * 1024;
/// Deflate, no flags, no time, an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

#[derive(Default)]
pub(super) struct GzipMember {
    blocks: usize,
    levels: Option<Levels>,
    window: Vec<u8>,
    crc: flate2::Crc,
}

impl GzipMember {
    pub fn compress(&mut self, text: &[u8], is_last: bool) -> io::Result<Vec<u8>> {
        let count = text.len().div_ceil(BLOCK_BYTES).max(1);
        if self.must_choose_levels(count) {
            let (before, sample) = text.split_at(text.len() - BLOCK_BYTES);
            self.levels = Some(Levels::choose(|level| Ok(deflate(window_of(before), sample, level, false)?.len()))?);
        }
        let levels = self.levels.unwrap_or(Levels::UNTRIED);
        let block = |index: usize| {
            let (start, end) = (index * text.len() / count, (index + 1) * text.len() / count);
            let before = if index == 0 { &self.window } else { window_of(&text[..start]) };
            deflate(before, &text[start..end], levels.of_block(self.blocks + index), is_last && index + 1 == count)
        };
        // A small flush should not wake the thread pool.
        let blocks = if count == 1 {
            vec![block(0)?]
        } else {
            (0..count).into_par_iter().with_max_len(1).map(block).collect::<io::Result<_>>()?
        };

        let mut bytes = if self.blocks > 0 { Vec::new() } else { HEADER.to_vec() };
        bytes.extend(blocks.concat());
        self.blocks += count;
        self.window = window_of(text).to_vec();
        self.crc.update(text);
        if is_last {
            bytes.extend(self.crc.sum().to_le_bytes());
            bytes.extend(self.crc.amount().to_le_bytes());
        }
        Ok(bytes)
    }

    /// Before a piece of `count` blocks. A small one would not repay the trials.
    fn must_choose_levels(&self, count: usize) -> bool {
        count >= 8 && (self.levels.is_none() || self.blocks % BLOCKS_PER_CHOICE < count)
    }
}

fn window_of(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(WINDOW_BYTES)..]
}

fn deflate(before: &[u8], block: &[u8], level: u32, ends_stream: bool) -> io::Result<Vec<u8>> {
    let mut stream = Compress::new(Compression::new(level), false);
    if !before.is_empty() {
        stream.set_dictionary(before)?;
    }
    // Deflate never grows text by this much, so one call takes the whole block.
    let mut bytes = Vec::with_capacity(block.len() + block.len() / 4 + 128);
    let flush = if ends_stream { FlushCompress::Finish } else { FlushCompress::Sync };
    let status = stream.compress_vec(block, &mut bytes, flush)?;
    let is_complete = if ends_stream { status == Status::StreamEnd } else { !bytes.spare_capacity_mut().is_empty() };
    if is_complete { Ok(bytes) } else { Err(io::Error::other("deflate outgrew its buffer")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_chosen_for_the_first_large_piece_and_then_now_and_again() {
        let chooses =
            |blocks, levels, count| GzipMember { blocks, levels, ..GzipMember::default() }.must_choose_levels(count);
        assert!(chooses(100, None, 8) && !chooses(100, None, 7));
        assert_eq!(
            [8, 511, 512, 519, 520].map(|blocks| chooses(blocks, Some(Levels::UNTRIED), 8)),
            [false, false, true, true, false]
        );
    }

    #[test]
    fn a_block_may_refer_to_the_text_before_it() {
        let noise: Vec<u8> =
            (0..5000_u32).flat_map(|number| crc32fast::hash(&number.to_le_bytes()).to_le_bytes()).collect();
        let mut member = GzipMember::default();
        let sizes = [&noise[..], &noise, &noise.repeat(13)].map(|text| member.compress(text, false).unwrap().len());
        assert!(sizes[0] > 20_000 && sizes[1] < 500 && sizes[2] < 5000, "{sizes:?}");
        assert_eq!(member.blocks, 4);
    }
}
