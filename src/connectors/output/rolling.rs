use std::path::Path;

use faucet_core::check::{CheckContext, CheckReport};
use faucet_core::{FaucetError, Sink, async_trait};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;

use super::part_names::PartNames;
use super::records::Records;
use crate::file::held::Hold;
use crate::file::{FileOptions, claim, staged};
use crate::sink::{ConfigError, CsvSink, CsvSinkConfig, SinkError};

/// When a [`RollingSink`] starts a new file, and what it names it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RollingConfig {
    /// Records in a part. The default, 0, is no limit.
    pub max_records_per_file: usize,
    /// With `${topic}`, `${partition}` and `${timestamp}`. The default is `${topic}-${timestamp}.csv`.
    pub file_name_pattern: String,
    /// The default is the source's topic, the pipeline's name, or `records`.
    pub topic: String,
    pub partition: u64,
}

impl Default for RollingConfig {
    fn default() -> Self {
        let (file_name_pattern, topic) = ("${topic}-${timestamp}.csv".into(), "records".into());
        Self { max_records_per_file: 0, file_name_pattern, topic, partition: 0 }
    }
}

/// Writes records to a series of CSV files in one folder, each through a [`CsvSink`], as
/// `spec/rolling.md` lays down.
///
/// A part appears when it is full, or at a flush. Dropping the sink discards the one that has not.
pub struct RollingSink {
    /// Its `path` is the folder.
    csv: CsvSinkConfig,
    max_records: usize,
    hold: Option<Hold>,
    run: Mutex<Run>,
}

struct Run {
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
            run: Mutex::new(Run {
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
        let run = &mut *self.run.lock().await;
        let count = records.count();
        if count > self.max_records - run.records {
            // A batch is refused whole, and fixes the columns as a whole, though it goes into several parts.
            run.columns = Some(records.dry_run(self.part(run).await?).await?);
            if run.records == 0 {
                run.end_part().await?;
            }
        }
        let mut left = count;
        while left > 0 {
            let size = left.min(self.max_records - run.records);
            let (share, rest) = records.split_at(size);
            run.records += share.write_to(self.part(run).await?).await?;
            (records, left) = (rest, left - size);
            if run.records == self.max_records {
                run.end_part().await?;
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

    async fn part<'a>(&self, run: &'a mut Run) -> Result<&'a CsvSink, SinkError> {
        let folder = Path::new(&self.csv.path);
        if !run.has_seen_folder {
            let made = std::path::absolute(folder).and_then(|folder| claim::create_parents(&folder.join("part")));
            made.and_then(|()| staged::sweep(folder))
                .and_then(|()| run.names.follow(folder))
                .map_err(SinkError::io(folder))?;
            run.has_seen_folder = true;
        }
        loop {
            if let Some(part) = run.part.take() {
                return Ok(run.part.insert(part));
            }
            let name = run.names.next().map_err(SinkError::io(folder))?;
            // Another run may have taken the name since the folder was listed, or may take it just now.
            if folder.join(&name).symlink_metadata().is_ok() {
                continue;
            }
            let part = self.part_named(&name, run.columns.clone());
            run.part = match part.claim().await {
                Ok(is_free) => is_free.then_some(part),
                Err(SinkError::Locked(_) | SinkError::Append { .. }) => None,
                Err(error) => return Err(error),
            };
        }
    }
}

impl Run {
    async fn end_part(&mut self) -> Result<(), SinkError> {
        if let Some(part) = self.part.as_ref().filter(|_| self.records > 0) {
            let columns = part.dry_run(&[]).await?;
            self.columns = self.columns.take().filter(|known| known.len() > columns.len()).or(Some(columns));
            part.finish().await?;
        }
        if self.part.take().is_some() && std::mem::take(&mut self.records) == 0 {
            self.names.take_back();
        }
        Ok(())
    }
}

#[async_trait]
impl Sink for RollingSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        self.write(Records::Values(records)).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        Ok(self.run.lock().await.end_part().await?)
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(RollingConfig).to_value()
    }

    fn connector_name(&self) -> &'static str {
        "csv"
    }

    async fn check(&self, context: &CheckContext) -> Result<CheckReport, FaucetError> {
        let name = self.run.lock().await.names.name("0", 0);
        self.part_named(&name, None).check(context).await
    }
}
