//! A source's pages, in the form that suits the sink.
//!
//! Text goes to a file sink as text, as it does in `convert`. So numbers keep their spelling, and a
//! record of any size needs no tree of values.

use serde_json::Value;
use tokio::sync::mpsc::Receiver;

use super::sinks::SinkConfig;
use super::sources::SourceConfig;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::feed::{self, Finish, Message};
use crate::connectors::source::{Reads, SourceError};

pub enum Page {
    Values(Vec<Value>),
    /// One record a line, each with its LF.
    JsonLines(Vec<u8>),
}

pub type Pages = Receiver<Message<Page>>;

/// Starts reading, on threads that stop soon after the pages are dropped.
pub fn start(source: &SourceConfig, bookmark: Option<Value>, sink: &SinkConfig) -> Pages {
    let finish: Finish<Page> = if let SinkConfig::Singer(_) = sink { as_values } else { as_it_is };
    let source = source.clone();
    feed::start(finish, move |feed| match source {
        SourceConfig::Csv(config) => config.read(bookmark, feed),
        SourceConfig::File(config) => config.read(bookmark, feed),
        #[cfg(feature = "sftp")]
        SourceConfig::Sftp(config) => config.read(bookmark, feed),
    })
}

fn as_values(batch: Box<dyn Batch>) -> Result<Page, SourceError> {
    batch.into_values().map(Page::Values)
}

fn as_it_is(batch: Box<dyn Batch>) -> Result<Page, SourceError> {
    if batch.starts_as_values() { as_values(batch) } else { batch.into_json_lines().map(Page::JsonLines) }
}
