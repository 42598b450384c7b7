//! Reads one file of any format into batches, wherever its bytes come from.

#[cfg(any(feature = "orc", feature = "parquet"))]
mod arrow;
#[cfg(feature = "avro")]
mod avro;
#[cfg(feature = "excel")]
mod excel;
mod json;
mod json_value;
mod options;
#[cfg(feature = "orc")]
mod orc;
#[cfg(feature = "parquet")]
mod parquet;
mod record_limit;
#[cfg(any(feature = "avro", feature = "orc", feature = "parquet"))]
mod scalar;
#[cfg(feature = "xml")]
mod xml;

use std::fs::File;
use std::io::{self, Read, Seek};

use faucet_core::compression::Compression;
use serde_json::{Value, json};

pub use self::options::{AvroOptions, ExcelOptions, Format, Projection, ReadOptions, XmlOptions};
use super::batch::Batch;
use super::feed::Feed;
use super::input::{self, Bytes};
use super::{Problem, SourceError, csv, or_unlimited, weight};
use crate::Charset;

/// A file's bytes, perhaps compressed.
pub enum Body {
    File(File),
    Stream(Bytes),
    /// Decrypted, so it must not reach the disk.
    #[cfg_attr(not(feature = "encryption"), expect(dead_code, reason = "only decryption makes one"))]
    Secret(Bytes),
}

/// The reading of one file.
pub struct Job<'a> {
    name: &'a str,
    options: &'a ReadOptions,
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
enum Seekable {
    File(File),
    Memory(bytes::Bytes),
}

/// Returns how many records there were. `format` is not `Auto`.
pub fn read(
    body: Body,
    name: &str,
    format: Format,
    options: &ReadOptions,
    feed: &dyn Feed,
) -> Result<u64, SourceError> {
    let mut job = Job { name, options, feed, sent: 0, waiting: Default::default() };
    match format {
        Format::Auto => Err(Problem::UnknownFormat.into()),
        Format::JsonLines => json::read_lines(job.stream(body)?, &mut job),
        Format::JsonArray => json::read_array(job.limited(body)?, &mut job),
        Format::RawText => read_text(job.limited(body)?, &mut job),
        Format::Csv => read_csv(job.stream(body)?, &mut job),
        #[cfg(feature = "xml")]
        Format::Xml => xml::read(job.limited(body)?, &mut job),
        #[cfg(feature = "excel")]
        Format::Xlsx => excel::read(job.seekable(body)?, &mut job),
        #[cfg(feature = "avro")]
        Format::Avro => {
            let bytes = job.plain_file(body)?.map_or_else(|body| job.limited(body), |file| Ok(Box::new(file)))?;
            avro::read(bytes, &mut job)
        }
        #[cfg(feature = "orc")]
        Format::Orc => orc::read(job.seekable(body)?, &mut job),
        #[cfg(feature = "parquet")]
        Format::Parquet => parquet::read(job.seekable(body)?, &mut job),
        #[allow(unreachable_patterns, reason = "every format may be built in")]
        missing => Err(Problem::NotBuiltIn(match missing {
            Format::Xml => "xml",
            Format::Xlsx => "excel",
            Format::Avro => "avro",
            Format::Orc => "orc",
            _ => "parquet",
        })
        .into()),
    }?;
    job.send_waiting()?;
    Ok(job.sent)
}

impl Body {
    pub fn into_bytes(self) -> Bytes {
        match self {
            Self::File(file) => Box::new(file),
            Self::Stream(bytes) | Self::Secret(bytes) => bytes,
        }
    }
}

impl Job<'_> {
    fn batch_size(&self) -> usize {
        or_unlimited(self.options.batch_size)
    }

    fn is_page_full(&self, records: usize, weight: usize) -> bool {
        weight::is_page_full(records, weight, self.batch_size())
    }

    fn send(&mut self, batch: impl Batch + 'static) -> Result<(), Problem> {
        self.sent += batch.count() as u64;
        self.feed.records(self.name, Box::new(batch))
    }

    /// `decoded_bytes` counts against `max_decoded_bytes`.
    fn push(&mut self, record: Value, decoded_bytes: usize) -> Result<(), Problem> {
        self.waiting.weight += weight::of_value(&record);
        self.waiting.records.push(record);
        self.waiting.decoded_bytes += decoded_bytes as u64;
        self.check_decoded("a page of its records", self.waiting.decoded_bytes)?;
        if self.is_page_full(self.waiting.records.len(), self.waiting.weight) { self.send_waiting() } else { Ok(()) }
    }

    fn send_waiting(&mut self) -> Result<(), Problem> {
        let waiting = std::mem::take(&mut self.waiting);
        self.send(waiting.records)
    }

    fn check_decoded(&self, what: &'static str, bytes: u64) -> Result<(), Problem> {
        let limit = self.options.decoded_limit();
        if bytes > limit { Err(Problem::TooLarge { what, setting: "max_decoded_bytes", limit }) } else { Ok(()) }
    }

    fn stream(&self, body: Body) -> io::Result<Bytes> {
        input::decompressed(body.into_bytes(), self.name, self.options.compression)
    }

    /// The decompressed bytes, held to `max_object_bytes`. A plain file that is too large is not even started.
    fn limited(&self, body: Body) -> Result<Bytes, Problem> {
        let limit = self.options.file_limit();
        match self.plain_file(body)? {
            Ok(file) if file.metadata()?.len() > limit => Err(Problem::past_object_limit("the file", limit)),
            Ok(file) => Ok(input::limited(Box::new(file), limit)),
            Err(body) => Ok(input::limited(self.stream(body)?, limit)),
        }
    }

    /// The file, if it is local and not compressed.
    fn plain_file(&self, body: Body) -> io::Result<Result<File, Body>> {
        let Body::File(mut file) = body else { return Ok(Err(body)) };
        let mut start = Vec::new();
        (&file).take(4).read_to_end(&mut start)?;
        file.rewind()?;
        let is_plain = input::codec(&start, self.name, self.options.compression) == Compression::None;
        Ok(if is_plain { Ok(file) } else { Err(Body::File(file)) })
    }

    #[cfg(any(feature = "excel", feature = "orc", feature = "parquet"))]
    fn seekable(&self, body: Body) -> Result<Seekable, Problem> {
        Ok(match self.plain_file(body)? {
            Ok(file) => Seekable::File(file),
            Err(body @ Body::Secret(_)) => {
                let mut bytes = Vec::new();
                self.limited(body)?.read_to_end(&mut bytes)?;
                Seekable::Memory(bytes.into())
            }
            Err(body) => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut io::BufReader::with_capacity(256 << 10, self.limited(body)?), &mut copy)?;
                Seekable::File(copy.rewind().map(|()| copy)?)
            }
        })
    }
}

fn read_csv(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let mut reader = csv::Reader::open(bytes, job.name, &job.options.csv, job.options.row_limit())?;
    while let rows = reader.rows(job.batch_size())?
        && rows.count() > 0
    {
        job.send(rows)?;
    }
    Ok(job.send(reader.last_row()?)?)
}

fn read_text(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let (mut text, charset) = input::text(bytes, Charset::UTF_8)?;
    let mut content = Vec::new();
    text.read_to_end(&mut content)?;
    let content = String::from_utf8(content).map_err(|error| {
        let lines = memchr::memchr_iter(b'\n', &error.as_bytes()[..error.utf8_error().valid_up_to()]).count();
        Problem::malformed(charset.name())("some bytes are no character").at(lines as u64 + 1)
    })?;
    let mut record = json!({ "path": job.name });
    record["content"] = content.into();
    Ok(job.push(record, 0)?)
}
