//! Holds each record to a size, in formats whose parser takes in a whole record before it gives any of it.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use crate::connectors::source::Problem;

/// More than a parser reads ahead of its place.
const READ_AHEAD: u64 = 1 << 20;

#[derive(Clone)]
pub struct RecordLimit {
    limit: u64,
    read: Rc<Cell<u64>>,
}

impl RecordLimit {
    pub fn new(limit: u64) -> Self {
        Self { limit, read: Rc::default() }
    }

    /// Fails once it has given too many bytes since the last [`Self::start_record`].
    pub fn watch<R: Read>(&self, text: R) -> Watched<R> {
        Watched { text, record: self.clone() }
    }

    pub fn start_record(&self) {
        self.read.set(0);
    }
}

pub struct Watched<R> {
    text: R,
    record: RecordLimit,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let RecordLimit { limit, read } = &self.record;
        if read.get() > limit.saturating_add(READ_AHEAD) {
            return Err(io::Error::other(Problem::past_object_limit("a record", *limit)));
        }
        let count = self.text.read(buffer)?;
        read.set(read.get() + count as u64);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bytes_of_one_record_count() {
        let limit = RecordLimit::new(10);
        let mut text = limit.watch(io::repeat(b' '));
        let mut read = |bytes| io::copy(&mut text.by_ref().take(bytes), &mut io::sink());
        assert!(read(READ_AHEAD).is_ok());
        limit.start_record();
        assert!(read(READ_AHEAD).is_ok());
        assert!(matches!(Problem::from(read(READ_AHEAD).unwrap_err()), Problem::TooLarge { limit: 10, .. }));
    }
}
