//! A batch in either form that a CSV sink takes, so that it can be shared out among parts.

use faucet_core::{FaucetError, Sink};
use serde_json::Value;

use crate::sink::{CsvSink, SinkError};

#[derive(Clone, Copy)]
pub(super) enum Records<'a> {
    Values(&'a [Value]),
    /// One record a line, each with its LF.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only pipelines send text"))]
    JsonLines(&'a [u8]),
}

impl Records<'_> {
    pub fn count(self) -> usize {
        match self {
            Self::Values(values) => values.len(),
            Self::JsonLines(lines) => memchr::memchr_iter(b'\n', lines).count(),
        }
    }

    /// The first `count` records, of which there is at least one, and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        match self {
            Self::Values(values) => (Self::Values(&values[..count]), Self::Values(&values[count..])),
            Self::JsonLines(lines) => {
                let end = memchr::memchr_iter(b'\n', lines).nth(count - 1).map_or(lines.len(), |last| last + 1);
                (Self::JsonLines(&lines[..end]), Self::JsonLines(&lines[end..]))
            }
        }
    }

    pub async fn write_to(self, sink: &CsvSink) -> Result<usize, FaucetError> {
        match self {
            Self::Values(values) => sink.write_batch(values).await,
            Self::JsonLines(lines) => Ok(sink.write_json_lines(lines).await?),
        }
    }

    /// The columns that `sink` would have after these records, or why it would refuse them.
    pub async fn dry_run(self, sink: &CsvSink) -> Result<Vec<String>, SinkError> {
        match self {
            Self::Values(values) => sink.dry_run(values).await,
            Self::JsonLines(lines) => sink.dry_run_json_lines(lines).await,
        }
    }
}
