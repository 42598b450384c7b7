use std::io;
use std::path::Path;

use faucet_core::check::{CheckContext, CheckReport};
use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;
use tokio::sync::Mutex;

use super::part_names::PartNames;
use super::records::Records;
use super::rolling_config::RollingConfig;
use crate::file::held::Hold;
use crate::file::{FileOptions, claim, staged};
use crate::sink::{ConfigError, CsvSink, CsvSinkConfig, SinkError};

/// Writes records to a series of CSV files in one folder, each through a [`CsvSink`], as
/// `spec/rolling.md` lays down.
///
/// A part appears when it is full, or at a flush. Dropping the sink discards the one that has not.
pub struct RollingSink {
    /// Its `path` is the folder.
    csv: CsvSinkConfig,
    max_records: usize,
    hold: Option<Hold>,
    series: Mutex<Series>,
}

/// The parts so far.
struct Series {
    names: PartNames,
    has_seen_folder: bool,
    part: Option<CsvSink>,
    /// In that part.
    records: usize,
    /// What the next part starts with.
    columns: Option<Vec<String>>,
}

impl RollingSink {
    /// `csv.path` is the folder, and `csv.append` has no effect. It touches no file.
    pub fn new(csv: CsvSinkConfig, rolling: &RollingConfig) -> Result<Self, ConfigError> {
        Self::with_hold(csv, rolling, None)
    }

    /// Under a hold, a part that has ended waits for the caller to release it.
    pub(crate) fn with_hold(
        csv: CsvSinkConfig,
        rolling: &RollingConfig,
        hold: Option<&Hold>,
    ) -> Result<Self, ConfigError> {
        csv.validate()?;
        let names = PartNames::new(rolling)?;
        Ok(Self {
            max_records: if rolling.max_records_per_file == 0 { usize::MAX } else { rolling.max_records_per_file },
            hold: hold.map(|hold| hold.for_parts(names.extension())),
            series: Mutex::new(Series {
                names,
                has_seen_folder: false,
                part: None,
                records: 0,
                columns: csv.columns.clone(),
            }),
            csv,
        })
    }

    /// Each line is a record, and ends in LF.
    #[cfg(feature = "cli")]
    pub(crate) async fn write_json_lines(&self, lines: &[u8]) -> Result<usize, FaucetError> {
        self.write(Records::JsonLines(lines)).await
    }

    async fn write(&self, mut records: Records<'_>) -> Result<usize, FaucetError> {
        let series = &mut *self.series.lock().await;
        let count = records.count();
        if count > self.max_records - series.records {
            // A batch is refused whole, and fixes the columns as a whole, though it goes into several parts.
            series.columns = Some(records.dry_run(self.part(series).await?).await?);
            if series.records == 0 {
                series.end_part().await?;
            }
        }
        let mut left = count;
        while left > 0 {
            let size = left.min(self.max_records - series.records);
            let (share, rest) = records.split_at(size);
            series.records += share.write_to(self.part(series).await?).await?;
            (records, left) = (rest, left - size);
            if series.records == self.max_records {
                series.end_part().await?;
            }
        }
        Ok(count)
    }

    /// Under `append`, the sink replaces no file, not even one that appears meanwhile.
    fn part_named(&self, name: &str, columns: Option<Vec<String>>) -> CsvSink {
        let mut config = self.csv.clone().append(true);
        config.path = Path::new(&config.path).join(name).display().to_string();
        config.columns = columns;
        let options = FileOptions { hold: self.hold.clone(), ..config.file_options() };
        CsvSink::with_file_options(config, options)
    }

    async fn part<'a>(&self, series: &'a mut Series) -> Result<&'a CsvSink, SinkError> {
        let folder = Path::new(&self.csv.path);
        if !series.has_seen_folder {
            prepare(folder, &mut series.names).map_err(SinkError::io(folder))?;
            series.has_seen_folder = true;
        }
        loop {
            if let Some(part) = series.part.take() {
                return Ok(series.part.insert(part));
            }
            let name = series.names.next().map_err(SinkError::io(folder))?;
            // Another run may have taken the name since the folder was listed, or may take it just now.
            if folder.join(&name).symlink_metadata().is_ok() {
                continue;
            }
            let part = self.part_named(&name, series.columns.clone());
            series.part = match part.claim().await {
                Ok(is_free) => is_free.then_some(part),
                Err(SinkError::Locked(_) | SinkError::Append { .. }) => None,
                Err(error) => return Err(error),
            };
        }
    }
}

impl Series {
    async fn end_part(&mut self) -> Result<(), SinkError> {
        let Some(part) = &self.part else { return Ok(()) };
        if self.records == 0 {
            self.names.take_back();
        } else {
            let columns = part.dry_run(&[]).await?;
            // A batch that fills several parts may have brought columns that this part did not get.
            if self.columns.as_ref().is_none_or(|known| known.len() <= columns.len()) {
                self.columns = Some(columns);
            }
            part.finish().await?;
        }
        self.part = None;
        self.records = 0;
        Ok(())
    }
}

/// Makes the folder, clears it of what crashed runs left, and finds its last part.
fn prepare(folder: &Path, names: &mut PartNames) -> io::Result<()> {
    claim::create_parents(&std::path::absolute(folder)?.join("part"))?;
    staged::sweep(folder)?;
    names.follow(folder)
}

#[async_trait]
impl Sink for RollingSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        self.write(Records::Values(records)).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        Ok(self.series.lock().await.end_part().await?)
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(RollingConfig).to_value()
    }

    fn connector_name(&self) -> &'static str {
        "csv"
    }

    async fn check(&self, context: &CheckContext) -> Result<CheckReport, FaucetError> {
        let name = self.series.lock().await.names.name("0", 0);
        self.part_named(&name, None).check(context).await
    }
}
