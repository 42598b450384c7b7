//! The async shell around a [`Table`]. Batches are encoded on the caller's task, and the file is written behind it.

use std::time::Duration;

use faucet_core::check::{CheckContext, CheckReport, Probe};
use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;
use tokio::sync::Mutex;

use super::table::{Batch, Table};
use super::{CsvSinkConfig, SinkError};
use crate::file::{BackgroundFile, FileOptions, preflight};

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
    config: CsvSinkConfig,
    options: FileOptions,
    /// One call holds it at a time, so each batch lands whole (BATCH-6).
    run: Mutex<Run>,
}

struct Run {
    /// Present from the first write to the finish.
    table: Option<Table>,
    file: BackgroundFile<Table, SinkError>,
    is_finished: bool,
}

impl CsvSink {
    /// Touches no file, and leaves a bad config to be refused by the first write.
    pub fn new(config: CsvSinkConfig) -> Self {
        let options = config.file_options();
        Self::with_file_options(config, options)
    }

    /// `options` are those of `config`, with any that the config has no key for.
    pub(crate) fn with_file_options(config: CsvSinkConfig, options: FileOptions) -> Self {
        let run = Run { table: None, file: BackgroundFile::new(options.path.clone()), is_finished: false };
        Self { config, options, run: Mutex::new(run) }
    }

    /// Writes one batch given as JSON Lines, with no `Value` between, and returns its record count.
    /// Blank lines are skipped, and numbers keep every digit.
    pub async fn write_json_lines(&self, text: &[u8]) -> Result<usize, SinkError> {
        if text.trim_ascii_start().is_empty() {
            return Ok(0);
        }
        let mut run = self.run.lock().await;
        let records = self.table(&mut run).await?.write_json_lines(text)?;
        run.write_full_piece().await?;
        Ok(records)
    }

    /// Ends a successful run: flushes, and frees the path. A replacing run that had no record leaves
    /// an empty file, or only the header if `columns` was given.
    pub async fn finish(&self) -> Result<(), SinkError> {
        let run = &mut *self.run.lock().await;
        self.config.validate()?;
        let must_replace = !self.config.append;
        if must_replace && !run.is_finished {
            self.table(run).await?.accept_header()?; // REPLACE-2
        }
        run.file.wait().await?;
        let last_piece = run.table.take().map(|mut table| table.take_last_piece(Vec::new()));
        run.is_finished = true;
        run.file.start_closing(last_piece, must_replace);
        Ok(run.file.wait().await?)
    }

    /// Names the file for lineage tools.
    pub fn dataset_uri(&self) -> String {
        format!("file://{}", self.config.path)
    }

    /// Takes the path, and says whether it holds no text yet.
    pub(crate) async fn claim(&self) -> Result<bool, SinkError> {
        Ok(self.table(&mut *self.run.lock().await).await?.is_fresh())
    }

    /// The columns that there would be after `records`, or why they would be refused. Nothing is written.
    pub(crate) async fn dry_run(&self, records: &[Value]) -> Result<Vec<String>, SinkError> {
        let mut run = self.run.lock().await;
        let mut batch = self.encode(self.table(&mut run).await?, records).await?;
        batch.check()?;
        Ok(batch.column_names())
    }

    /// The same for JSON Lines.
    pub(crate) async fn dry_run_json_lines(&self, text: &[u8]) -> Result<Vec<String>, SinkError> {
        let mut run = self.run.lock().await;
        let mut batch = self.table(&mut run).await?.begin_batch();
        batch.add_json_lines(text)?;
        batch.check()?;
        Ok(batch.column_names())
    }

    /// The run's table. The first call opens the file.
    async fn table<'a>(&self, run: &'a mut Run) -> Result<&'a mut Table, SinkError> {
        run.file.check_health()?;
        if run.table.is_none() && !run.is_finished {
            let (config, options) = (self.config.clone(), self.options.clone());
            run.table = Some(run.file.open(move || Table::open(&config, &options)).await?);
        }
        run.table.as_mut().ok_or_else(|| SinkError::Finished(self.options.path.clone()))
    }

    async fn encode<'a>(&self, table: &'a mut Table, records: &[Value]) -> Result<Batch<'a>, SinkError> {
        // Compression keeps every core busy by itself.
        let may_use_helpers = !self.options.is_compressed();
        let mut batch = table.begin_batch();
        loop {
            for (turn, records) in records.chunks(RECORDS_PER_TURN).enumerate() {
                if turn > 0 {
                    tokio::task::yield_now().await;
                }
                batch.add_records(records, may_use_helpers)?;
            }
            if !batch.must_start_over() {
                return Ok(batch);
            }
        }
    }
}

impl Run {
    /// It waits for the piece before, but not for this one, so the next batch is encoded meanwhile.
    async fn write_full_piece(&mut self) -> Result<(), SinkError> {
        if let Some(table) = &mut self.table
            && table.has_full_piece()
        {
            self.file.wait().await?;
            let piece = table.take_piece(self.file.take_spare());
            self.file.start_writing(piece);
        }
        Ok(())
    }
}

#[async_trait]
impl Sink for CsvSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        if records.is_empty() {
            return Ok(0); // BATCH-2
        }
        let mut run = self.run.lock().await;
        self.encode(self.table(&mut run).await?, records).await?.accept()?;
        run.write_full_piece().await?;
        Ok(records.len()) // BATCH-1
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        let run = &mut *self.run.lock().await;
        run.file.wait().await.map_err(SinkError::from)?;
        // With no table, no file is opened (FLUSH-3).
        if let Some(table) = &mut run.table {
            let piece = table.take_last_piece(run.file.take_spare());
            run.file.start_flushing(piece);
            run.file.wait().await.map_err(SinkError::from)?; // FLUSH-1
        }
        Ok(())
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(CsvSinkConfig).to_value()
    }

    fn connector_name(&self) -> &'static str {
        "csv"
    }

    async fn check(&self, _context: &CheckContext) -> Result<CheckReport, FaucetError> {
        Ok(match self.config.validate() {
            Ok(()) => preflight(self.options.path.clone()).await,
            Err(error) => CheckReport::single(Probe::fail("io", Duration::ZERO, error.to_string())),
        })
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
    async fn rows_wait_beside_the_file_until_they_are_flushed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a\n").unwrap();
        let sink = CsvSink::new(CsvSinkConfig::new(file.path().to_str().unwrap()).append(true));
        // Each piece is written in the background, and the next one waits for it.
        for _ in 0..2 {
            sink.write_batch(&vec![serde_json::json!({"a": "x".repeat(1000)}); 5000]).await.unwrap();
        }
        assert_eq!(std::fs::read(&file).unwrap(), b"a\n");
        assert!(crate::file::claim::sidecar(file.path(), "journal").exists());
        sink.finish().await.unwrap();
        assert_eq!(std::fs::metadata(&file).unwrap().len(), 2 + 10_000 * 1001);
        sink.finish().await.unwrap();
        assert!(!crate::file::claim::sidecar(file.path(), "journal").exists());
    }
}
