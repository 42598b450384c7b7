use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use faucet_core::check::{CheckContext, CheckReport};
use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;
use tokio::task::{JoinError, JoinHandle, spawn_blocking};

use super::encode::Encoder;
use super::existing::Existing;
use super::table::Table;
use super::{CsvSinkConfig, SinkError, preflight};
use crate::file::{FileOptions, Output};

/// How many records are encoded before other tasks get a turn.
const RECORDS_PER_TURN: usize = 4096;

/// Writes JSON records to one CSV file, as `spec/sink.md` lays down.
///
/// End a successful run with [`finish`](Self::finish). Dropping the sink discards what was not flushed.
///
/// ```
/// use faucet_core::{Sink, json};
/// use sinkspec::{CsvSink, CsvSinkConfig};
///
/// # tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("out.csv").display().to_string();
/// let sink = CsvSink::new(CsvSinkConfig::new(&path));
/// sink.write_batch(&[json!({"id": 1})]).await?;
/// sink.write_batch(&[json!({"id": 2, "tier": "gold"})]).await?;
/// sink.finish().await?;
/// assert_eq!(std::fs::read_to_string(&path)?, "id,tier\n1,\n2,gold\n");
/// # Ok::<(), Box<dyn std::error::Error>>(()) })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct CsvSink {
    config: Arc<CsvSinkConfig>,
    options: FileOptions,
    run: tokio::sync::Mutex<Run>,
    /// Shared with the blocking jobs.
    file: Arc<Mutex<FileState>>,
}

#[derive(Default)]
struct Run {
    table: Option<Table>,
    /// The one blocking job under way. It is kept here so that a dropped future loses no result.
    job: Option<JoinHandle<Result<Done, SinkError>>>,
    spare_buffer: Vec<u8>,
    /// Why the run can take nothing more.
    failure: Option<String>,
    is_finished: bool,
}

enum Done {
    Opened(Box<Table>),
    NotOpened(SinkError),
    Wrote(Vec<u8>),
}

#[derive(Default)]
struct FileState {
    output: Option<Output>,
    is_abandoned: bool,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Move {
    Write,
    Flush,
    Finish,
}

impl CsvSink {
    /// Touches no file, and leaves a bad config to be refused by the first write.
    pub fn new(config: CsvSinkConfig) -> Self {
        let options = config.file_options();
        Self::with_file_options(config, options)
    }

    /// `options` are those of `config`, with any that the config has no key for.
    pub(crate) fn with_file_options(config: CsvSinkConfig, options: FileOptions) -> Self {
        Self { config: Arc::new(config), options, run: tokio::sync::Mutex::default(), file: Arc::default() }
    }

    /// Writes one batch given as JSON Lines, with no `Value` between, and returns its record count.
    /// Blank lines are skipped, and numbers keep every digit.
    pub async fn write_json_lines(&self, text: &[u8]) -> Result<usize, SinkError> {
        if text.trim_ascii_start().is_empty() {
            return Ok(0);
        }
        let mut run = self.run.lock().await;
        let written = self.table(&mut run).await?.write_json_lines(text)?;
        self.hand_over(&mut run, Move::Write).await.map(|()| written)
    }

    /// Ends a successful run: flushes, and frees the path. A replacing run that had no record leaves
    /// an empty file, or only the header if `columns` was given.
    pub async fn finish(&self) -> Result<(), SinkError> {
        let mut run = self.run.lock().await;
        self.config.validate()?;
        if !self.config.append && !run.is_finished {
            self.table(&mut run).await?.accept_header()?;
        }
        self.hand_over(&mut run, Move::Finish).await
    }

    /// Names the file for lineage tools.
    pub fn dataset_uri(&self) -> String {
        format!("file://{}", self.config.path)
    }

    async fn write_values(&self, records: &[Value]) -> Result<(), SinkError> {
        let mut run = self.run.lock().await;
        let table = self.table(&mut run).await?;
        self.encode(table, records).await?;
        table.accept()?;
        self.hand_over(&mut run, Move::Write).await
    }

    /// Takes the path, and says whether it holds no text yet.
    pub(crate) async fn claim(&self) -> Result<bool, SinkError> {
        Ok(self.table(&mut *self.run.lock().await).await?.is_fresh())
    }

    /// The columns that there would be after `records`, or why they would be refused. Nothing is written.
    pub(crate) async fn dry_run(&self, records: &[Value]) -> Result<Vec<String>, SinkError> {
        let mut run = self.run.lock().await;
        let table = self.table(&mut run).await?;
        self.encode(table, records).await?;
        table.check().map(|()| table.encoder.columns.iter().cloned().collect())
    }

    async fn encode(&self, table: &mut Table, records: &[Value]) -> Result<(), SinkError> {
        table.begin();
        // Compression keeps every core busy by itself.
        let is_plain = !self.options.is_compressed();
        let encode = if is_plain { Encoder::encode_values_with_help } else { Encoder::encode_values };
        let (head, rest) = records.split_at(records.len().min(1));
        loop {
            // The first record usually brings every column, and then one pass is enough.
            table.encoder.encode_values(&mut table.pending, head, 0).map_err(|bad| table.refusal(bad))?;
            let width = table.encoder.columns.len();
            for (turn, first) in rest.chunks(RECORDS_PER_TURN).zip((1..).step_by(RECORDS_PER_TURN)) {
                if first > 1 {
                    tokio::task::yield_now().await;
                }
                encode(&mut table.encoder, &mut table.pending, turn, first).map_err(|bad| table.refusal(bad))?;
            }
            if !table.must_repeat(width) {
                return Ok(());
            }
        }
    }

    /// The run's table. The first call opens the file.
    async fn table<'a>(&self, run: &'a mut Run) -> Result<&'a mut Table, SinkError> {
        if run.table.is_none() || run.failure.is_some() {
            self.settle(run).await?;
        }
        if run.table.is_none() && !run.is_finished {
            self.config.validate()?;
            let (config, options) = (Arc::clone(&self.config), self.options.clone());
            self.start(run, move |slot| {
                let opened = Output::open(&options).map_err(SinkError::from).and_then(|output| {
                    let table = Table::new(&config, Existing::of(&output, &config)?)?;
                    *slot = Some(output);
                    Ok(Done::Opened(Box::new(table)))
                });
                Ok(opened.unwrap_or_else(Done::NotOpened))
            });
            self.settle(run).await?;
        }
        run.table.as_mut().ok_or_else(|| SinkError::Finished(self.config.path.clone().into()))
    }

    /// Gives the accepted bytes to a blocking job. A write does not wait for it, so the next batch is
    /// encoded meanwhile.
    async fn hand_over(&self, run: &mut Run, step: Move) -> Result<(), SinkError> {
        if step == Move::Write && !run.table.as_ref().is_some_and(Table::has_full_piece) {
            return Ok(());
        }
        self.settle(run).await?;
        run.is_finished |= step == Move::Finish;
        let Some(table) = &mut run.table else { return Ok(()) };
        let piece = table.take_piece(std::mem::take(&mut run.spare_buffer), step != Move::Write);
        run.table.take_if(|_| step == Move::Finish);
        let must_replace = step == Move::Finish && !self.config.append;
        self.start(run, move |slot| {
            if let Some(output) = slot {
                if step == Move::Write { output.write(&piece) } else { output.flush(&piece, must_replace) }?;
            }
            slot.take_if(|_| step == Move::Finish);
            Ok(Done::Wrote(piece.text))
        });
        if step == Move::Write { Ok(()) } else { self.settle(run).await }
    }

    fn start(&self, run: &mut Run, job: impl FnOnce(&mut Option<Output>) -> Result<Done, SinkError> + Send + 'static) {
        let file = Arc::clone(&self.file);
        run.job = Some(spawn_blocking(move || {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            if file.is_abandoned { Ok(Done::Wrote(Vec::new())) } else { job(&mut file.output) }
        }));
    }

    /// Waits for the job under way, and takes in its result.
    async fn settle(&self, run: &mut Run) -> Result<(), SinkError> {
        if let Some(job) = &mut run.job {
            let result = job.await.unwrap_or_else(|error| Err(self.interrupted(error)));
            run.job = None;
            match result.inspect_err(|error| run.failure = Some(error.to_string()))? {
                Done::Opened(table) => run.table = Some(*table),
                Done::NotOpened(error) => return Err(error),
                Done::Wrote(buffer) => run.spare_buffer = buffer,
            }
        }
        run.failure.clone().map_or(Ok(()), |first| Err(SinkError::Failed(first)))
    }

    fn interrupted(&self, error: JoinError) -> SinkError {
        SinkError::io(Path::new(&self.config.path))(error.into())
    }
}

impl Drop for CsvSink {
    fn drop(&mut self) {
        // The path must be free when this returns, so it waits for a job that is under way.
        *self.file.lock().unwrap_or_else(PoisonError::into_inner) = FileState { output: None, is_abandoned: true };
    }
}

#[async_trait]
impl Sink for CsvSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        if !records.is_empty() {
            self.write_values(records).await?;
        }
        Ok(records.len())
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        Ok(self.hand_over(&mut *self.run.lock().await, Move::Flush).await?)
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(CsvSinkConfig).to_value()
    }

    fn connector_name(&self) -> &'static str {
        "csv"
    }

    async fn check(&self, _context: &CheckContext) -> Result<CheckReport, FaucetError> {
        Ok(preflight(self.config.path.clone().into(), self.config.validate()).await?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_claim_and_a_dry_run_write_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let sink = |name| CsvSink::new(CsvSinkConfig::new(folder.path().join(name).to_str().unwrap()).append(true));
        std::fs::write(folder.path().join("old"), "z\n").unwrap();
        let (old, new) = (sink("old"), sink("new"));
        assert!(new.claim().await.unwrap() && !old.claim().await.unwrap());
        assert_eq!(old.dry_run(&[serde_json::json!({"a": 1})]).await.unwrap(), ["z", "a"]);
        old.finish().await.unwrap();
        assert_eq!(std::fs::read(folder.path().join("old")).unwrap(), b"z\n");
    }

    #[tokio::test]
    async fn a_journal_shows_that_rows_are_not_yet_flushed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a\n").unwrap();
        let sink = CsvSink::new(CsvSinkConfig::new(file.path().to_str().unwrap()).append(true));
        // Each piece is written in the background, and the next one waits for it.
        for _ in 0..2 {
            sink.write_values(&vec![serde_json::json!({"a": "x".repeat(1000)}); 5000]).await.unwrap();
        }
        assert!(crate::file::claim::sidecar(file.path(), "journal").exists());
        sink.finish().await.unwrap();
        assert!(!crate::file::claim::sidecar(file.path(), "journal").exists());
    }
}
