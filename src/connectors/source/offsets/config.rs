use std::time::Duration;

use faucet_core::compression::CompressionConfig;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::connectors::source::bookmark::default_checkpoint_records;
use crate::connectors::source::changes::Writer;
use crate::connectors::source::{CsvOptions, OnRewrite, Problem, ReadOptions, number};

/// The settings of a [`CsvSource`](crate::connectors::source::CsvSource).
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CsvSourceConfig {
    /// A file, or several with `;` between them. They are read in that order.
    pub path: String,
    #[serde(flatten)]
    pub csv: CsvOptions,
    /// The default, `auto`, recognises gzip and zstd.
    #[serde(default)]
    pub compression: CompressionConfig,
    /// Records in a page; 0 for a page a file. The default is 1,000.
    #[serde(default = "number::<1000>")]
    pub batch_size: u64,
    /// The longest row. The default is 256 MiB.
    #[serde(default = "number::<{ crate::connectors::source::DEFAULT_ROW_LIMIT }>")]
    pub max_object_bytes: u64,
    /// Succeed if every file is empty, although that empties an output which is replaced. `run` turns it on for an
    /// output that is added to.
    #[serde(default)]
    pub allow_empty: bool,
    /// The name of this stream of records.
    pub topic: Option<String>,
    /// The column that identifies a record. Every file must have it.
    pub key_field: Option<String>,
    /// Add `csv.file` and `csv.line` to each record, and `csv.topic` and `csv.key` if those are set.
    #[serde(default)]
    pub metadata: bool,
    /// Give bookmarks, so that a later run resumes. `sinkspec run` turns it on for a pipeline with `state`.
    #[serde(default)]
    pub offsets: bool,
    /// Records between bookmarks; 0 for one only when every file has been read. The default is 100,000.
    #[serde(default = "default_checkpoint_records")]
    pub checkpoint_records: u64,
    /// Never end: wait for the files to appear, grow or be replaced.
    #[serde(default)]
    pub follow: bool,
    /// The pause between looks at the files, and how long a file must lie still to be deleted or moved. The default is 1,000.
    #[serde(default = "number::<1000>")]
    pub poll_interval_ms: u64,
    /// How long a last row with no line ending must lie still to be read, under `offsets` or `follow` or if its file
    /// is to be deleted or moved. The default is 30.
    #[serde(default = "number::<30>")]
    pub settle_secs: u64,
    /// What to do with a file that was rewritten and still has rows that were read. The default is `refuse`.
    #[serde(default)]
    pub on_rewrite: OnRewrite,
    /// Delete each file once its rows are flushed.
    #[serde(default)]
    pub delete_after_read: bool,
    /// Move each file to `processed_directory` once its rows are flushed.
    #[serde(default)]
    pub move_after_read: bool,
    /// Where the system cannot say whether a writer has a file open, how long it must lie still to be deleted or
    /// moved. Unset, such a file is refused, unless `poll_interval_ms` is 0.
    pub closed_after_secs: Option<u64>,
    /// Where `move_after_read` puts files. A name that is taken there gets a number.
    pub processed_directory: Option<String>,
}

impl CsvSourceConfig {
    /// The default settings for reading `path`.
    pub fn new(path: impl Into<String>) -> Self {
        serde_json::from_value(serde_json::json!({ "path": path.into() })).expect("every other key has a default")
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.path.split(';').map(str::trim).filter(|path| !path.is_empty())
    }

    pub(super) fn removes_files(&self) -> bool {
        self.delete_after_read || self.move_after_read
    }

    pub(super) fn poll_interval(&self) -> Duration {
        Duration::from_millis(self.poll_interval_ms)
    }

    pub(super) fn settling_time(&self) -> Duration {
        Duration::from_secs(self.settle_secs)
    }

    /// How long a file must lie still to be cleared away, or `None` if no time is enough.
    pub(super) fn stillness_to_clear(&self, writer: Writer) -> Result<Option<Duration>, Problem> {
        match (writer, self.closed_after_secs) {
            (Writer::Open, _) => Ok(None),
            (Writer::Unknown, Some(seconds)) => Ok(Some(self.poll_interval().max(Duration::from_secs(seconds)))),
            (Writer::Unknown, None) if self.poll_interval_ms > 0 => Err(Problem::UnknownWriter),
            _ => Ok(Some(self.poll_interval())),
        }
    }

    pub(super) fn keeps_offsets(&self) -> bool {
        self.offsets || self.follow
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions {
            csv: self.csv.clone(),
            compression: self.compression,
            batch_size: self.batch_size,
            allow_empty: self.allow_empty,
            max_object_bytes: Some(self.max_object_bytes),
            ..ReadOptions::default()
        }
    }

    fn has_url(&self) -> bool {
        self.path.contains("://")
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        let paths: Vec<String> = self.paths().map(String::from).collect();
        let cause = match self {
            _ if paths.is_empty() => "`path` is empty",
            // Any later message would show the URL, with its password and query.
            _ if self.has_url() => "`path` is a URL, which the csv source cannot read; use the file source",
            _ if crate::common::csv_settings::first_repeated(&paths).is_some() => "`path` names a file twice",
            Self { delete_after_read: true, move_after_read: true, .. } => {
                "set `delete_after_read` or `move_after_read`, not both"
            }
            Self { move_after_read: true, processed_directory: None, .. } => {
                "`move_after_read` needs `processed_directory`"
            }
            Self { follow: true, poll_interval_ms: 0, .. } => "`follow` needs a `poll_interval_ms` above 0",
            _ => return self.csv.validate(),
        };
        Err(Problem::Config(cause.into()))
    }
}

impl std::fmt::Debug for CsvSourceConfig {
    /// A URL may hold secrets.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let path = if self.has_url() { "(a URL)" } else { &self.path };
        formatter.debug_struct("CsvSourceConfig").field("path", &path).field("csv", &self.csv).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_user_can_say_when_an_unseen_writer_is_done() {
        let mut config = CsvSourceConfig::new("in.csv");
        assert!(matches!(config.stillness_to_clear(Writer::Unknown), Err(Problem::UnknownWriter)));
        config.closed_after_secs = Some(60);
        let times =
            [Writer::Unknown, Writer::Closed, Writer::Open].map(|writer| config.stillness_to_clear(writer).unwrap());
        assert_eq!(times, [Some(Duration::from_secs(60)), Some(Duration::from_secs(1)), None]);
    }
}
