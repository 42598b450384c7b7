//! The files that a follower keeps open, so that a poll costs only the new bytes, and a file that leaves can be finished.

use std::io;

use faucet_core::compression::{Compression, CompressionConfig};

use super::cursor::Cursor;
use super::look::Look;
use super::reading::Subject;
use crate::connectors::source::input;

/// How much at each end of the old bytes is compared, to tell growth from a rewrite. The next run compares them all.
const END_BYTES: u64 = 4096;

pub struct Held {
    pub look: Look,
    ends: Vec<u8>,
    /// At the end of `look`.
    cursor: Option<Cursor>,
}

impl Held {
    pub fn new(look: &Look) -> io::Result<Self> {
        Ok(Self { look: look.clone(), ends: ends(look, look.length())?, cursor: None })
    }

    pub fn with(self, cursor: Cursor) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// The cursor, fed with the new bytes, if the file has only grown.
    pub fn resume(&mut self, subject: Subject<'_>, now: &Look) -> io::Result<Option<Cursor>> {
        let Some(Cursor::Csv(mut reader)) = self.cursor.take() else { return Ok(None) };
        let length = self.look.length();
        let may_have_grown = now.length() > length || now.status.stamp == self.look.status.stamp;
        // A short file may be written anew with the same start, and costs little to check in full.
        if !may_have_grown || length <= END_BYTES || !reader.can_go_on() || ends(now, length)? != self.ends {
            return Ok(None);
        }
        if now.length() > length {
            let compression = match subject.codec(now)? {
                Compression::None => CompressionConfig::None,
                Compression::Gzip => CompressionConfig::Gzip,
                Compression::Zstd => CompressionConfig::Zstd,
            };
            reader.go_on(input::decompressed(now.bytes_from(length), subject.name, compression)?);
        }
        Ok(Some(Cursor::Csv(reader)))
    }
}

fn ends(look: &Look, length: u64) -> io::Result<Vec<u8>> {
    let count = END_BYTES.min(length);
    Ok([look.some_bytes(0, count)?, look.some_bytes(length - count, count)?].concat())
}
