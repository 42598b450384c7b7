//! The reading of one file: where its bytes come from, and where its records go.

use std::fs::File;
use std::io::{self, Read, Seek};

use faucet_core::compression::Compression;
use serde_json::Value;

use super::options::{Format, ReadOptions};
use super::start;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, or_unlimited, weight};

/// A file's bytes, perhaps compressed.
pub enum Body {
    File(File),
    Stream(Bytes),
    /// Decrypted, so it must not reach the disk.
    #[cfg_attr(not(feature = "encryption"), expect(dead_code, reason = "only decryption makes one"))]
    Secret(Bytes),
}

pub struct Job<'a> {
    pub name: &'a str,
    pub options: &'a ReadOptions,
    format: Format,
    feed: &'a dyn Feed,
    sent: u64,
    waiting: Waiting,
}

/// Records for the next batch.
#[derive(Default)]
struct Waiting {
    records: Vec<Value>,
    decoded_bytes: u64,
    weight: usize,
}

/// For the formats that keep their index at the end.
#[cfg(any(feature = "excel", feature = "orc", feature = "parquet"))]
pub enum Seekable {
    File(File),
    Memory(bytes::Bytes),
}

impl Body {
    pub fn into_bytes(self) -> Bytes {
        match self {
            Self::File(file) => Box::new(file),
            Self::Stream(bytes) | Self::Secret(bytes) => bytes,
        }
    }
}

impl<'a> Job<'a> {
    pub fn new(name: &'a str, format: Format, options: &'a ReadOptions, feed: &'a dyn Feed) -> Self {
        Self { name, options, format, feed, sent: 0, waiting: Waiting::default() }
    }

    /// How many records have gone to the feed.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// For a format that names its columns. They are passed on if no record has.
    pub fn end_table(&mut self, columns: Vec<String>) -> Result<(), Problem> {
        self.send_waiting()?;
        if self.sent == 0 && !columns.is_empty() { self.feed.empty_table(self.name, columns) } else { Ok(()) }
    }

    pub fn batch_size(&self) -> usize {
        or_unlimited(self.options.batch_size)
    }

    pub fn is_page_full(&self, records: usize, weight: usize) -> bool {
        weight::is_page_full(records, weight, self.batch_size())
    }

    pub fn send(&mut self, batch: impl Batch + 'static) -> Result<(), Problem> {
        self.sent += batch.count() as u64;
        self.feed.records(self.name, Box::new(batch))
    }

    /// `decoded_bytes` counts against `max_decoded_bytes`.
    pub fn push(&mut self, record: Value, decoded_bytes: usize) -> Result<(), Problem> {
        self.waiting.weight += weight::of_value(&record);
        self.waiting.records.push(record);
        self.waiting.decoded_bytes += decoded_bytes as u64;
        self.check_decoded("a page of its records", self.waiting.decoded_bytes)?;
        if self.is_page_full(self.waiting.records.len(), self.waiting.weight) { self.send_waiting() } else { Ok(()) }
    }

    pub fn send_waiting(&mut self) -> Result<(), Problem> {
        let waiting = std::mem::take(&mut self.waiting);
        self.send(waiting.records)
    }

    pub fn check_decoded(&self, what: &'static str, bytes: u64) -> Result<(), Problem> {
        let limit = self.options.decoded_limit();
        if bytes > limit { Err(Problem::TooLarge { what, setting: "max_decoded_bytes", limit }) } else { Ok(()) }
    }

    /// The decompressed bytes.
    pub fn stream(&self, body: Body) -> Result<Bytes, Problem> {
        start::checked(input::decompressed(body.into_bytes(), self.name, self.options.compression)?, self.format)
    }

    /// The same, held to `max_object_bytes`. A plain file that is too large is not even started.
    pub fn limited(&self, mut body: Body) -> Result<Bytes, Problem> {
        let limit = self.options.file_limit();
        if let Some(file) = self.plain_file(&mut body)?
            && file.metadata()?.len() > limit
        {
            return Err(Problem::past_object_limit("the file", limit));
        }
        Ok(input::limited(self.stream(body)?, limit))
    }

    #[cfg(feature = "avro")]
    pub fn limited_unless_plain(&self, mut body: Body) -> Result<Bytes, Problem> {
        if self.plain_file(&mut body)?.is_some() { self.stream(body) } else { self.limited(body) }
    }

    #[cfg(any(feature = "excel", feature = "orc", feature = "parquet"))]
    pub fn seekable(&self, mut body: Body) -> Result<Seekable, Problem> {
        let mut file = if let Some(file) = self.plain_file(&mut body)? {
            start::checked(Box::new(file.try_clone()?), self.format)?;
            file.try_clone()?
        } else if matches!(body, Body::Secret(_)) {
            let mut bytes = Vec::new();
            self.limited(body)?.read_to_end(&mut bytes)?;
            return Ok(Seekable::Memory(bytes.into()));
        } else {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut io::BufReader::with_capacity(256 << 10, self.limited(body)?), &mut copy)?;
            copy
        };
        file.rewind()?;
        Ok(Seekable::File(file))
    }

    /// The file, if it is local and not compressed.
    fn plain_file<'b>(&self, body: &'b mut Body) -> io::Result<Option<&'b File>> {
        let Body::File(file) = body else { return Ok(None) };
        let mut start = Vec::new();
        file.take(4).read_to_end(&mut start)?;
        file.rewind()?;
        let is_plain = input::codec(&start, self.name, self.options.compression) == Compression::None;
        Ok(is_plain.then_some(file))
    }
}
