//! A stream of bytes that can be looked into, and that takes back what was not used.

use std::io::{self, Read};

use super::job::{Bytes, Input};

/// The longest record or row.
pub const MAX_ENTRY_BYTES: usize = 256 << 20;
const LEAST_READ: usize = 32 << 10;

pub struct Tape {
    /// `None` once it has ended or failed.
    source: Option<Bytes>,
    buffer: Vec<u8>,
    start: usize,
    /// How many bytes come before `rest`.
    position: u64,
    /// It stands after the last byte of `rest`.
    pub failure: Option<io::Error>,
}

impl Tape {
    pub fn empty() -> Self {
        Self { source: None, buffer: Vec::new(), start: 0, position: 0, failure: None }
    }

    pub fn open(input: &Input, position: u64) -> Self {
        let opened = (input.open)().and_then(|mut source| {
            io::copy(&mut source.by_ref().take(position), &mut io::sink())?;
            Ok(source)
        });
        match opened {
            Ok(source) => Self { source: Some(source), position, ..Self::empty() },
            Err(error) => Self { failure: Some(error), position, ..Self::empty() },
        }
    }

    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Reads until `rest` has this many bytes, and says whether it has grown.
    pub fn fill(&mut self, length: usize) -> bool {
        let lacking = length.saturating_sub(self.rest().len());
        let Some(source) = self.source.as_mut().filter(|_| lacking > 0) else { return false };
        self.buffer.drain(..self.start);
        self.start = 0;
        let (before, asked) = (self.buffer.len(), lacking.max(LEAST_READ));
        self.buffer.reserve(asked);
        self.failure = source.take(asked as u64).read_to_end(&mut self.buffer).err();
        if self.failure.is_some() || self.buffer.len() - before < asked {
            self.source = None;
        }
        self.buffer.len() > before
    }

    /// Doubles `rest`, so that searching it again each time stays linear.
    pub fn grow(&mut self) -> bool {
        self.rest().len() <= MAX_ENTRY_BYTES && self.fill(2 * self.rest().len() + 1)
    }

    /// Gives up the rest, because of this.
    pub fn fail(&mut self, cause: String) {
        *self = Self { failure: Some(io::Error::other(cause)), position: self.position, ..Self::empty() };
    }

    pub fn skip(&mut self, length: usize) {
        self.start += length;
        self.position += length as u64;
    }

    /// Moves the next bytes to `chunk`, and copies the smaller share.
    pub fn take(&mut self, length: usize, chunk: &mut Vec<u8>) {
        chunk.clear();
        if self.start == 0 && 2 * length > self.buffer.len() {
            chunk.extend_from_slice(&self.buffer[length..]);
            std::mem::swap(chunk, &mut self.buffer);
            chunk.truncate(length);
            self.position += length as u64;
        } else {
            chunk.extend_from_slice(&self.rest()[..length]);
            self.skip(length);
        }
    }

    pub fn put_back(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.buffer.splice(..self.start, bytes.iter().copied());
            self.start = 0;
            self.position -= bytes.len() as u64;
        }
    }
}
