//! JSON Lines into the sink's encoder, on every core.
//!
//! Each worker reads a chunk of lines, encodes it with its own copy of the encoder, and waits for its
//! turn to hand the rows over. A chunk that adds a column, or has anything to report, is encoded again in that turn.

mod chunks;
mod destination;
pub mod records;

use std::io::{self, Read};
use std::sync::{Condvar, Mutex, PoisonError};

use self::chunks::{Chunk, Chunks};
use self::destination::Destination;
use crate::common::mutex::lock;
use crate::connectors::source::{DEFAULT_ROW_LIMIT, SourceError, weight};
use crate::sink::fast::{ChunkEncoder, take_slice};
use crate::sink::{CsvSinkConfig, RecordProblem, SinkError, Table};

/// Past this many, workers only wait for the disk.
const MAX_WORKERS: usize = 16;
/// A chunk of more holds a long line. One such chunk is in memory at a time.
const LARGE_CHUNK_BYTES: usize = 2 << 20;
/// As many as a source has in a page.
const USUAL_FIRST_BATCH: usize = 1000;
/// As for a source.
pub const MAX_LINE_BYTES: usize = DEFAULT_ROW_LIMIT as usize;

#[derive(Debug, thiserror::Error)]
pub enum ConvertError {
    #[error("line {line} {problem}")]
    Record { line: usize, problem: RecordProblem },
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE_BYTES >> 20)]
    LongLine(usize),
    #[error("cannot read past line {line}: {source}")]
    Read { line: usize, source: io::Error },
    #[error(transparent)]
    Sink(#[from] SinkError),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("interrupted")]
    Interrupted,
}

pub struct Conversion<'a> {
    /// A `path` of `-` is stdout.
    pub config: &'a CsvSinkConfig,
    /// How many records make the first batch, whose keys are the columns under `warn` and `error`.
    /// By default it ends where a source's first page would.
    pub first_batch: Option<usize>,
    /// Whether to refuse a line past [`MAX_LINE_BYTES`]. Lines from a source have passed its own limit.
    pub limits_lines: bool,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

/// What the workers use in turn.
struct Writer {
    table: Table,
    destination: Destination,
    /// The number of the chunk whose turn it is.
    turn: usize,
    lines: usize,
    failure: Option<ConvertError>,
}

struct Shared<'a, R> {
    chunks: Mutex<Chunks<R>>,
    writer: Mutex<Writer>,
    next_turn: Condvar,
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl Conversion<'_> {
    /// After an error, a file is as it was.
    pub fn run(&self, input: impl Read + Send) -> Result<(), ConvertError> {
        let (destination, existing) = Destination::open(self.config)?;
        let table = Table::new(self.config, existing)?;
        let mut writer = Writer { table, destination, turn: 1, lines: 0, failure: None };
        let mut chunks = Chunks::new(input, if self.limits_lines { MAX_LINE_BYTES } else { usize::MAX });
        self.write_first_batch(&mut chunks, &mut writer)?;
        let workers = if chunks.is_done() { 0 } else { rayon::current_num_threads().min(MAX_WORKERS) };
        let shared = Shared {
            chunks: Mutex::new(chunks),
            writer: Mutex::new(writer),
            next_turn: Condvar::new(),
            stop: self.stop,
        };
        std::thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(|| shared.work()))));
        let mut writer = shared.writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        // When a pipeline is interrupted, its end looks like the end of the input.
        if let Some(failure) = writer.failure.or_else(|| (self.stop)().then_some(ConvertError::Interrupted)) {
            return Err(failure);
        }
        if !self.config.append {
            writer.table.accept_header()?;
        }
        Ok(writer.destination.finish(&writer.table.take_last_piece(Vec::new()), !self.config.append)?)
    }

    fn write_first_batch(&self, chunks: &mut Chunks<impl Read>, writer: &mut Writer) -> Result<(), ConvertError> {
        let (mut records, mut total_weight) = (0, 0);
        let mut first = Chunk::default();
        let read = chunks.read_until(&mut first, |record| {
            records += 1;
            total_weight += weight::of_json(record);
            match self.first_batch {
                Some(count) => records >= count,
                None => weight::is_page_full(records, total_weight, USUAL_FIRST_BATCH),
            }
        });
        writer.encode(first.text(), 0)?;
        writer.pass(&first, read)
    }
}

impl<R: Read> Shared<'_, R> {
    fn work(&self) {
        let mut chunk = Chunk::default();
        let mut encoder = ChunkEncoder::new(&lock(&self.writer).table);
        loop {
            let mut chunks = lock(&self.chunks);
            let (number, read) = chunks.read(&mut chunk);
            let is_large = chunk.text().len() > LARGE_CHUNK_BYTES;
            // While this worker keeps the input, no other can read a second large chunk.
            let _kept_input = is_large.then_some(chunks);
            encoder.encode(chunk.text());
            let waiting = self
                .next_turn
                .wait_while(lock(&self.writer), |writer| writer.turn != number && writer.failure.is_none());
            let mut writer = waiting.unwrap_or_else(PoisonError::into_inner);
            if writer.failure.is_some() {
                return;
            }
            let taken = writer.take(&chunk, &mut encoder).and_then(|()| writer.pass(&chunk, read));
            writer.failure = taken.err().or_else(|| (self.stop)().then_some(ConvertError::Interrupted));
            writer.turn += 1;
            self.next_turn.notify_all();
            if chunk.is_last || writer.failure.is_some() {
                return;
            }
            if is_large {
                chunk = Chunk::default();
                encoder = ChunkEncoder::new(&writer.table);
            }
        }
    }
}

impl Writer {
    /// Accepts the rows that a worker encoded, or encodes the chunk again if they will not do.
    fn take(&mut self, chunk: &Chunk, encoder: &mut ChunkEncoder) -> Result<(), ConvertError> {
        if encoder.hand_to(&mut self.table) {
            return Ok(());
        }
        let (mut rest, mut lines_done) = (chunk.text(), 0);
        while !rest.is_empty() {
            let slice = take_slice(&mut rest, self.table.width());
            self.encode(slice, lines_done)?;
            lines_done += memchr::memchr_iter(b'\n', slice).count();
            if self.table.has_full_piece() {
                self.destination.take_from(&mut self.table)?;
            }
        }
        *encoder = ChunkEncoder::new(&self.table);
        Ok(())
    }

    /// `text` follows `lines_done` lines of its chunk.
    fn encode(&mut self, text: &[u8], lines_done: usize) -> Result<(), ConvertError> {
        match self.table.write_json_lines(text) {
            Ok(_) => Ok(()),
            Err(SinkError::Record { record, problem, .. }) => {
                Err(ConvertError::Record { line: self.lines + lines_done + record, problem })
            }
            Err(other) => Err(other.into()),
        }
    }

    /// Moves past an accepted chunk, whose reading ended as `read` says.
    fn pass(&mut self, chunk: &Chunk, read: io::Result<()>) -> Result<(), ConvertError> {
        self.lines += chunk.lines;
        read.map_err(|source| match source.kind() {
            io::ErrorKind::QuotaExceeded => ConvertError::LongLine(self.lines + 1),
            _ => source
                .downcast()
                .map_or_else(|source| ConvertError::Read { line: self.lines, source }, ConvertError::Source),
        })?;
        Ok(self.destination.take_from(&mut self.table)?)
    }
}
