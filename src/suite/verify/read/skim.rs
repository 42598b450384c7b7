//! Runs through sound text on every core, and stops at the first thing that needs care.
//!
//! Each thread takes a chunk of each track, checks it, and waits for its turn to say how far it got. Where chunks
//! end is only a guess: a wrong one stops the run, and everything from there on is put back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use super::sides::Track;
use super::table::Shape;
use super::tape::Tape;
use crate::common::blocks::{BLOCK, marks};
use crate::common::mutex::lock;

/// Small enough that a chunk is still in the cache when it is checked.
const CHUNK_BYTES: usize = 256 << 10;
/// The rows of a chunk of records may be longer than the records.
const MAX_ROW_CHUNK_BYTES: usize = 4 * CHUNK_BYTES;
const MAX_THREADS: usize = 16;

/// How far a thread got in its chunks.
pub struct Checked<const N: usize> {
    pub count: u64,
    pub lengths: [usize; N],
    /// One for each that was checked, if the check makes any.
    pub hashes: Vec<u64>,
}

struct Results<'a, const N: usize> {
    turn: usize,
    count: u64,
    lines: [u64; N],
    unused: [Vec<u8>; N],
    hashes: &'a mut Vec<u64>,
}

/// `cut` says how long the next chunks are, and `new_check` makes each thread's check. Returns how many passed.
pub fn skim<const N: usize, Check: FnMut([&[u8]; N]) -> Checked<N>>(
    mut tracks: [&mut Track; N],
    hashes: &mut Vec<u64>,
    cut: impl Fn([&mut Tape; N]) -> [usize; N] + Sync,
    new_check: impl Fn() -> Check + Sync,
) -> u64 {
    let line_ends = tracks.each_ref().map(|track| track.line_end);
    let source = Mutex::new((0, &mut tracks));
    let results = Mutex::new(Results { turn: 0, count: 0, lines: [0; N], unused: [const { Vec::new() }; N], hashes });
    let (is_stopped, next_turn) = (AtomicBool::new(false), Condvar::new());
    let take = |chunks: &mut [Vec<u8>; N]| {
        let (taken, tracks) = &mut *lock(&source);
        if is_stopped.load(Ordering::Relaxed) {
            return None;
        }
        let lengths = cut(tracks.each_mut().map(|track| &mut track.tape));
        if lengths.contains(&0) {
            return None;
        }
        (0..N).for_each(|side| tracks[side].tape.take(lengths[side], &mut chunks[side]));
        *taken += 1;
        Some(*taken - 1)
    };
    let work = || {
        let (mut check, mut chunks) = (new_check(), [const { Vec::new() }; N]);
        while let Some(turn) = take(&mut chunks) {
            let checked = check(chunks.each_ref().map(Vec::as_slice));
            let lines: [usize; N] = std::array::from_fn(|side| {
                memchr::memchr_iter(line_ends[side], &chunks[side][..checked.lengths[side]]).count()
            });
            let waiting = next_turn.wait_while(lock(&results), |results| results.turn != turn);
            let mut results = waiting.unwrap_or_else(PoisonError::into_inner);
            if is_stopped.load(Ordering::Relaxed) {
                (0..N).for_each(|side| results.unused[side].extend(&chunks[side]));
            } else {
                results.count += checked.count;
                results.hashes.extend(checked.hashes);
                for side in 0..N {
                    results.lines[side] += lines[side] as u64;
                    results.unused[side].extend(&chunks[side][checked.lengths[side]..]);
                }
                is_stopped.store(results.unused.iter().any(|bytes| !bytes.is_empty()), Ordering::Relaxed);
            }
            results.turn += 1;
            next_turn.notify_all();
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    for (side, track) in tracks.into_iter().enumerate() {
        track.tape.put_back(&results.unused[side]);
        track.next.number += results.count;
        track.next.line += results.lines[side];
    }
    results.count
}

/// The lines of a chunk of records that are not blank, each with the offset after it, as far as it is UTF-8.
pub struct Lines<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let valid = simdutf8::compat::from_utf8(text).map_or_else(|error| error.valid_up_to(), str::len);
        Self { text: &text[..valid], at: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (&'a [u8], usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = &self.text[self.at..];
            let line = &rest[..memchr::memchr(b'\n', rest)?];
            self.at += line.len() + 1;
            if !line.trim_ascii_start().is_empty() {
                return Some((line, self.at));
            }
        }
    }
}

/// The length of a chunk of whole lines. One that is longer than a chunk is left to be read with care.
pub fn cut_records(tape: &mut Tape) -> usize {
    tape.fill(CHUNK_BYTES);
    let text = tape.rest();
    memchr::memrchr(b'\n', &text[..text.len().min(CHUNK_BYTES)]).map_or(0, |at| at + 1)
}

pub fn cut_rows(tape: &mut Tape, shape: &Shape) -> usize {
    tape.fill(CHUNK_BYTES);
    cut_some_rows(tape, shape, usize::MAX, CHUNK_BYTES).0
}

/// The lengths of a chunk of records and of as many rows.
pub fn cut_both(records: &mut Tape, rows: &mut Tape, shape: &Shape) -> [usize; 2] {
    let length = cut_records(records);
    let line_ends = || memchr::memchr_iter(b'\n', &records.rest()[..length]);
    let wanted = line_ends().count();
    match cut_some_rows(rows, shape, wanted, MAX_ROW_CHUNK_BYTES) {
        (_, 0) => [0, 0],
        (row_length, count) if count == wanted => [length, row_length],
        (row_length, count) => [line_ends().nth(count - 1).map_or(0, |at| at + 1), row_length],
    }
}

/// The length and the number of up to `wanted` rows. A line's end counts if an even number of quotes precede it.
fn cut_some_rows(tape: &mut Tape, shape: &Shape, wanted: usize, most_bytes: usize) -> (usize, usize) {
    let (mut length, mut count, mut at) = (0, 0, 0);
    // The masks have a bit for each byte of a block. These two carry over to the next.
    let (mut in_quotes, mut escaped) = (0_u32, 0_u32);
    while count < wanted && at < most_bytes && (at + BLOCK <= tape.rest().len() || tape.fill(at + BLOCK)) {
        let text = tape.rest();
        for block in text[at..text.len().min(most_bytes)].as_chunks::<BLOCK>().0 {
            let (mut quotes, mut ends) = (marks(*block, [shape.quoting.quote]), marks(*block, [shape.line_end]));
            if let Some(escape) = shape.quoting.escape {
                escaped = after_escapes(marks(*block, [escape]), escaped >> BLOCK);
                quotes &= !escaped;
                ends &= if shape.quoting.escapes_unquoted { !escaped } else { u32::MAX };
            }
            if quotes | ends != 0 {
                // Each bit becomes the parity of those up to it, so the highest says how the block ends.
                let carried = in_quotes >> (u32::BITS - 1);
                in_quotes = [1, 2, 4, 8, 16].iter().fold(quotes ^ carried, |bits, shift| bits ^ bits << shift);
                ends &= !in_quotes;
            }
            while ends != 0 {
                (length, count) = (at + ends.trailing_zeros() as usize + 1, count + 1);
                if count == wanted {
                    return (length, count);
                }
                ends &= ends - 1;
            }
            at += BLOCK;
        }
    }
    (length, count)
}

/// Adds to `escaped` the byte after each of the `escapes` that is not itself escaped.
fn after_escapes(mut escapes: u32, mut escaped: u32) -> u32 {
    while escapes != 0 {
        let first = 1 << escapes.trailing_zeros();
        escaped |= (first & !escaped) << 1;
        escapes ^= first;
    }
    escaped
}
