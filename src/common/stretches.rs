//! Copies text while changing its marked bytes, as quoting and unquoting do.
//!
//! A stretch of text is searched at once. The copy goes from mark to mark by the bits of that search, and moves what is
//! between them without asking how much that is. So there is hardly a branch that cannot be foreseen.

use std::mem::MaybeUninit;

use super::blocks::{BLOCK, TWO_BLOCKS};

const STRETCH: usize = 4 * BLOCK;
/// A copy in whole blocks, and the reading of a mark, reach past the end of the stretch.
const REACH: usize = 2 * STRETCH;
/// A stretch may grow to twice its length, its last mark may reach past it, and then a whole stretch is copied.
const ROOM: usize = 4 * STRETCH;
/// It is no quote, and no part of an escape.
const PADDING: u8 = 0xff;

/// Copies the first `length` bytes of `text`, and returns how far it came. Text past them only makes it faster.
///
/// For each byte that `marks` finds, `rewrite` gets the block that starts there, padded past the end of `text`. It
/// writes at most two bytes for each that it takes, and says how many it took. Or it gives `None`, and the copy ends
/// before that byte.
#[inline(always)]
pub fn copy_rewriting(
    out: &mut Vec<u8>,
    text: &[u8],
    length: usize,
    marks: impl Fn([u8; BLOCK]) -> u32,
    mut rewrite: impl FnMut(&[u8; BLOCK], &mut Room<'_>) -> Option<usize>,
) -> usize {
    let (mut done, mut padded) = (0, None);
    while done < length {
        let ahead = text[done..].first_chunk().unwrap_or_else(|| pad(&text[done..], &mut padded));
        let size = STRETCH.min(length - done);
        let blocks = ahead[..STRETCH].as_chunks().0.iter();
        let mut stops = blocks.rfold(0, |later, block| later << BLOCK | u64::from(marks(*block)));
        stops &= u64::MAX >> (STRETCH - size);
        let (mut room, mut read, mut end) = (Room::after(out), 0, size);
        while stops != 0 {
            let at = stops.trailing_zeros() as usize % STRETCH;
            room.copy(ahead, read, at - read);
            let Some(taken) = rewrite(part(ahead, at), &mut room) else {
                (read, end) = (at, at);
                break;
            };
            read = at + taken;
            stops &= (u64::MAX << taken) << at;
        }
        room.push(*part::<STRETCH>(ahead, read), end.saturating_sub(read));
        let filled = room.end();
        // SAFETY: the room follows the bytes of `out`, and counts only those that it has written.
        unsafe { out.set_len(filled) };
        done += read.max(end);
        if stops != 0 {
            break;
        }
    }
    done
}

#[inline(always)]
fn part<const N: usize>(ahead: &[u8; REACH], start: usize) -> &[u8; N] {
    ahead[start % STRETCH..].first_chunk().unwrap_or(&[0; N])
}

#[inline(never)]
fn pad<'a>(text: &[u8], padded: &'a mut Option<[u8; REACH]>) -> &'a [u8; REACH] {
    let padded = padded.insert([PADDING; REACH]);
    padded[..text.len()].copy_from_slice(text);
    padded
}

/// The spare room of a `Vec`. Adding to this takes half the steps of adding to the `Vec`.
pub struct Room<'a> {
    start: usize,
    bytes: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl<'a> Room<'a> {
    #[inline(always)]
    fn after(out: &'a mut Vec<u8>) -> Self {
        out.reserve(ROOM);
        Self { start: out.len(), bytes: &mut out.spare_capacity_mut()[..ROOM], length: 0 }
    }

    /// How long the whole output is.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.start + self.length
    }

    /// Adds the first `length` bytes of `block`.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, block: [u8; N], length: usize) {
        self.bytes[self.length..self.length + N].write_copy_of_slice(&block);
        self.length += length.min(N);
    }

    #[inline(always)]
    fn copy(&mut self, ahead: &[u8; REACH], start: usize, length: usize) {
        if length <= TWO_BLOCKS {
            self.push(*part::<TWO_BLOCKS>(ahead, start), length);
        } else {
            self.push(*part::<STRETCH>(ahead, start), length);
        }
    }
}
