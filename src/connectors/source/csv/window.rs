//! The stretch of a text that is being parsed, and a checksum of all that came before it.

use std::io::{self, ErrorKind, Read};

use crate::connectors::source::input::Bytes;

const USUAL_BYTES: usize = 256 << 10;

pub struct Window {
    text: Bytes,
    buffer: Vec<u8>,
    start: usize,
    /// How many bytes came before the buffer, and their checksum.
    passed: (u64, crc32fast::Hasher),
    pub has_ended: bool,
    /// Why the text ended early. The rows before that place are still good.
    pub failure: Option<io::Error>,
}

impl Window {
    pub fn new(text: Bytes) -> Self {
        Self { text, buffer: Vec::new(), start: 0, passed: Default::default(), has_ended: false, failure: None }
    }

    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Undoes `consume`, which is possible until the next `extend` that finds more.
    pub fn back_to(&mut self, offset: u64) {
        self.start = (offset - self.passed.0) as usize;
    }

    /// Takes up `text` where the text so far has ended.
    pub fn go_on(&mut self, text: Bytes) {
        (self.text, self.has_ended) = (text, false);
        self.extend();
    }

    /// Adds to what is ahead, and says whether there was more. It at least doubles, so that a long row
    /// is parsed only a few times.
    pub fn extend(&mut self) -> bool {
        if self.has_ended {
            return false;
        }
        self.passed = (self.offset(), self.hasher());
        self.buffer.drain(..std::mem::take(&mut self.start));
        let (had, wanted) = (self.buffer.len(), self.buffer.len().max(USUAL_BYTES));
        self.buffer.reserve(wanted);
        self.failure = self.text.by_ref().take(wanted as u64).read_to_end(&mut self.buffer).err();
        self.has_ended = self.failure.is_some() || self.buffer.len() < had + wanted;
        self.buffer.len() > had
    }

    /// Whether compressed text stops in the middle of a member.
    pub fn is_cut_off(&self) -> bool {
        self.failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::UnexpectedEof)
    }

    pub fn offset(&self) -> u64 {
        self.passed.0 + self.start as u64
    }

    pub fn hasher(&self) -> crc32fast::Hasher {
        let mut hasher = self.passed.1.clone();
        hasher.update(&self.buffer[..self.start]);
        hasher
    }
}
