//! JSON Lines into the sink's encoder, on every core.
//!
//! Each worker reads a chunk of lines, encodes it with its own copy of the encoder, and waits for its
//! turn to hand the rows over. A chunk that adds a column, or has anything to report, is encoded again in that turn.

mod chunks;
mod destination;
pub mod records;

use std::io::{self, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub use self::chunks::MAX_LINE_BYTES;
use self::chunks::{Chunk, Chunks};
use self::destination::Destination;
use crate::connectors::source::SourceError;
use crate::sink::fast::ChunkEncoder;
use crate::sink::{CsvSinkConfig, RecordProblem, SinkError, Table};

/// Past this many, workers only wait for the disk.
const MAX_WORKERS: usize = 16;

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
    pub first_batch: usize,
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
        let (mut chunks, mut first) = (Chunks::new(input), Chunk::default());
        let result = chunks.read_records(&mut first, self.first_batch.max(1));
        writer.encode(first.text())?;
        writer.pass(&first, result)?;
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
}

impl<R: Read> Shared<'_, R> {
    fn work(&self) {
        let mut chunk = Chunk::default();
        let mut encoder = ChunkEncoder::new(&lock(&self.writer).table);
        loop {
            let (number, read) = lock(&self.chunks).read(&mut chunk);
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
        }
    }
}

impl Writer {
    /// Accepts the rows that a worker encoded, or encodes the chunk again if they will not do.
    fn take(&mut self, chunk: &Chunk, encoder: &mut ChunkEncoder) -> Result<(), ConvertError> {
        if !encoder.hand_to(&mut self.table) {
            self.encode(chunk.text())?;
            *encoder = ChunkEncoder::new(&self.table);
        }
        Ok(())
    }

    fn encode(&mut self, text: &[u8]) -> Result<(), ConvertError> {
        self.table.write_json_lines(text).map_err(|error| match error {
            SinkError::Record { record, problem, .. } => ConvertError::Record { line: self.lines + record, problem },
            other => other.into(),
        })?;
        Ok(())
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
