//! One gzip member, deflated on every core.
//!
//! Each block of text is deflated on its own while the next is made. The results join into one ordinary deflate stream
//! (RFC 1951) in one member (RFC 1952).

mod deflate;
mod levels;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use self::deflate::{deflate, leave_open};
use self::levels::Levels;

/// Levels are chosen again after this many blocks, since the text may change.
const BLOCKS_PER_CHOICE: usize = 128;
/// A block cannot refer to the text before it, so smaller ones would make the file larger.
const BLOCK_BYTES: usize = 1 << 20;
/// The last piece is cut finer, so that no core is idle at the end.
const LAST_BLOCK_BYTES: usize = 256 << 10;
const SAMPLE_BYTES: usize = 128 << 10;
/// This bounds memory.
const MAX_BLOCKS_UNDER_WAY: usize = 16;
/// Deflate, no flags, no time, an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

#[derive(Default)]
pub(super) struct GzipMember {
    blocks: usize,
    levels: Option<Levels>,
    under_way: VecDeque<Receiver<io::Result<Vec<u8>>>>,
    crc: flate2::Crc,
}

impl GzipMember {
    /// The member's next bytes. Unless `text` is the last, they may lag behind it.
    pub fn compress(&mut self, text: &[u8], is_last: bool) -> io::Result<Vec<u8>> {
        let mut bytes = if self.blocks > 0 { Vec::new() } else { HEADER.to_vec() };
        self.crc.update(text);
        let count = (text.len() / if is_last { LAST_BLOCK_BYTES } else { BLOCK_BYTES }).max(1);
        for index in 0..count {
            let block = &text[index * text.len() / count..(index + 1) * text.len() / count];
            let level = self.next_level(block)?;
            if is_last && index + 1 == count {
                // On this thread, so that a small flush does not wake the pool.
                let last = deflate(block, level)?;
                self.collect(0, &mut bytes)?;
                bytes.extend(last);
                bytes.extend(self.crc.sum().to_le_bytes());
                bytes.extend(self.crc.amount().to_le_bytes());
            } else {
                self.start(block.to_vec(), level);
                self.collect((2 * rayon::current_num_threads()).min(MAX_BLOCKS_UNDER_WAY), &mut bytes)?;
            }
        }
        Ok(bytes)
    }

    fn next_level(&mut self, block: &[u8]) -> io::Result<i32> {
        // A small block would not repay the trials.
        if block.len() >= BLOCK_BYTES && (self.levels.is_none() || self.blocks.is_multiple_of(BLOCKS_PER_CHOICE)) {
            self.levels = Some(Levels::for_sample(&block[block.len() - SAMPLE_BYTES..])?);
        }
        let level = self.levels.unwrap_or(Levels::UNTRIED).of_block(self.blocks);
        self.blocks += 1;
        Ok(level)
    }

    fn start(&mut self, mut block: Vec<u8>, level: i32) {
        let (done, result) = mpsc::channel();
        self.under_way.push_back(result);
        rayon::spawn_fifo(move || {
            let _abandoned = done.send(deflate(&block, level).and_then(|stream| leave_open(stream, &mut block)));
        });
    }

    /// Waits for the oldest blocks, until only `left` are under way.
    fn collect(&mut self, left: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        for result in self.under_way.drain(..self.under_way.len().saturating_sub(left)) {
            bytes.extend(result.recv().map_err(io::Error::other)??);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn rows() -> String {
        (0..400_000_u64).map(|number| format!("{number},{}\n", number * number % 977)).collect()
    }

    #[test]
    fn levels_are_chosen_for_the_first_large_block_and_again_from_time_to_time() {
        let (mut member, block) = (GzipMember::default(), &rows().into_bytes()[..BLOCK_BYTES]);
        member.next_level(&block[1..]).unwrap();
        assert_eq!(member.levels, None);
        let is_chosen = |_: &usize| {
            member.next_level(block).unwrap();
            member.levels.replace(Levels::UNTRIED) != Some(Levels::UNTRIED)
        };
        assert_eq!((1..=BLOCKS_PER_CHOICE + 1).filter(is_chosen).collect::<Vec<_>>(), [1, BLOCKS_PER_CHOICE]);
    }

    #[test]
    fn pieces_of_any_size_make_one_member() {
        let rows = rows();
        let sizes = [0, 1, 2 * BLOCK_BYTES + 1, 70_000, 0, BLOCK_BYTES];
        for last in [0, 9, 3 * LAST_BLOCK_BYTES] {
            let (mut member, mut bytes, mut end) = (GzipMember::default(), Vec::new(), 0);
            for (size, is_last) in sizes.map(|size| (size, false)).into_iter().chain([(last, true)]) {
                bytes.extend(member.compress(&rows.as_bytes()[end..end + size], is_last).unwrap());
                end += size;
            }
            let (mut decoder, mut text) = (flate2::bufread::GzDecoder::new(&bytes[..]), String::new());
            decoder.read_to_string(&mut text).unwrap();
            assert!(text == rows[..end] && decoder.into_inner().is_empty());
        }
    }
}
