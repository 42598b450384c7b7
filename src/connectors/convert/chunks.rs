//! Cuts input into chunks of whole lines.

use std::io::{self, ErrorKind, Read};

/// Small enough for a chunk and its rows to stay in one core's cache.
const CHUNK_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Chunk {
    /// Never shortened, so that it is not zeroed again for each read.
    buffer: Vec<u8>,
    length: usize,
    pub lines: usize,
    pub is_last: bool,
}

pub struct Chunks<R> {
    input: R,
    max_line_bytes: usize,
    /// Read, but not yet given out.
    rest: Vec<u8>,
    number: usize,
    has_ended: bool,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    fn room(&mut self, bytes: usize) -> &mut [u8] {
        if self.buffer.len() < self.length + bytes {
            self.buffer.resize(self.length + bytes, 0);
        }
        &mut self.buffer[self.length..][..bytes]
    }

    fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl<R: Read> Chunks<R> {
    /// A longer line is an error of the kind `QuotaExceeded`.
    pub fn new(input: R, max_line_bytes: usize) -> Self {
        Self { input, max_line_bytes, rest: Vec::new(), number: 0, has_ended: false }
    }

    pub fn is_done(&self) -> bool {
        self.has_ended && self.rest.is_empty()
    }

    /// Reads the next chunk, and gives its number, from 1. After an error the chunk has the whole lines before it.
    pub fn read(&mut self, chunk: &mut Chunk) -> (usize, io::Result<()>) {
        chunk.length = 0;
        self.number += 1;
        let result = self.add_lines(chunk);
        (chunk.lines, chunk.is_last) = (memchr::memchr_iter(b'\n', chunk.text()).count(), self.is_done());
        (self.number, result)
    }

    /// Reads lines until `is_last` says so of one. It is not asked about blank lines.
    pub fn read_until(&mut self, chunk: &mut Chunk, mut is_last: impl FnMut(&[u8]) -> bool) -> io::Result<()> {
        let (mut end, mut is_full, mut result) = (0, false, Ok(()));
        while !is_full && !self.is_done() {
            result = self.add_lines(chunk);
            for line in chunk.buffer[end..chunk.length].split_inclusive(|byte| *byte == b'\n') {
                // After an error every line that was read is kept, so that the error gets the right line number.
                if is_full && result.is_ok() {
                    break;
                }
                let record = line.trim_ascii_end();
                is_full |= !record.is_empty() && is_last(record);
                end += line.len();
                chunk.lines += 1;
            }
        }
        self.rest.splice(..0, chunk.text()[end..].iter().copied());
        chunk.length = end;
        result
    }

    fn add_lines(&mut self, chunk: &mut Chunk) -> io::Result<()> {
        let start = chunk.length;
        chunk.push(&self.rest);
        self.rest.clear();
        let (mut whole, mut searched) = (start, start);
        loop {
            whole = memchr::memrchr(b'\n', &chunk.text()[searched..]).map_or(whole, |at| searched + at + 1);
            searched = chunk.length;
            if self.has_ended {
                return Ok(());
            }
            if whole > start && chunk.length - start >= CHUNK_BYTES {
                self.rest.extend_from_slice(&chunk.text()[whole..]);
                chunk.length = whole;
                return Ok(());
            }
            let had = chunk.length - start;
            let read = if chunk.length - whole > self.max_line_bytes {
                Err(ErrorKind::QuotaExceeded.into())
            } else {
                self.input.read(chunk.room(if had < CHUNK_BYTES { CHUNK_BYTES - had } else { CHUNK_BYTES }))
            };
            match read {
                Ok(count) => (chunk.length, self.has_ended) = (chunk.length + count, count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    (chunk.length, self.has_ended) = (whole, true);
                    return Err(error);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_is_refused_after_the_lines_before_it() {
        let mut chunk = Chunk::default();
        let read = Chunks::new(b"{}\n".chain(io::repeat(b' ')), 1000).read_until(&mut chunk, |_| false);
        assert_eq!((read.unwrap_err().kind(), chunk.text(), chunk.lines), (ErrorKind::QuotaExceeded, &b"{}\n"[..], 1));
    }
}
