//! The one `faucet_core::Source`, which each config's blocking reader stands behind.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::Mutex;
use std::time::Instant;

use faucet_core::async_stream::try_stream;
use faucet_core::check::{CheckContext, CheckReport, Probe};
use faucet_core::{FaucetError, Source, Stream, StreamPage, async_trait};
use schemars::JsonSchema;
use serde_json::Value;
use tokio::sync::mpsc::Receiver;

use super::feed::{self, Feed, Item, Message};
use super::{Problem, SourceError};
use crate::common::mutex::lock;

/// A source's config, and its way of reading.
pub trait Reads: Clone + JsonSchema + Send + Sync + 'static {
    const NAME: &str;

    fn validate(&self) -> Result<(), Problem>;

    fn read(&self, bookmark: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError>;

    fn state_key(&self) -> Option<String> {
        None
    }

    /// Whether a run with this bookmark leaves out records that an earlier one read.
    fn is_resumed_by(&self, _bookmark: &Value) -> bool {
        true
    }

    /// The same source for a caller that never flushes: it ends, and removes no file.
    fn read_only(&self) -> Self {
        self.clone()
    }
}

/// A streaming source. Use it as [`CsvSource`](super::CsvSource), [`FileSource`](super::FileSource) or `SftpSource`.
///
/// Asking for the page after one with a bookmark tells the source that the sink has flushed.
/// `faucet_core::Pipeline` does just that.
#[derive(Debug)]
pub struct Connector<C> {
    config: C,
    bookmark: Mutex<Option<Value>>,
}

impl<C: Reads> Connector<C> {
    /// Checks `config`, and opens nothing.
    pub fn new(config: C) -> Result<Self, SourceError> {
        config.validate()?;
        Ok(Self { config, bookmark: Mutex::default() })
    }

    pub fn config(&self) -> &C {
        &self.config
    }

    fn start(&self, config: C) -> Receiver<Message<Vec<Value>>> {
        let bookmark = lock(&self.bookmark).clone();
        feed::start(|batch| batch.into_values(), move |feed| config.read(bookmark, feed))
    }
}

type Page = (StreamPage, Option<tokio::sync::oneshot::Sender<()>>);

async fn next_page(messages: &mut Receiver<Message<Vec<Value>>>) -> Result<Option<Page>, SourceError> {
    loop {
        let (records, bookmark, answer) = match feed::next(messages).await? {
            Some(Item::Records(records)) => (feed::adopted(records), None, None),
            Some(Item::Bookmark(bookmark, answer)) => (Vec::new(), Some(bookmark), Some(answer)),
            // A page has no place for columns.
            Some(Item::EmptyTable(_)) => continue,
            None => return Ok(None),
        };
        return Ok(Some((StreamPage { records, bookmark }, answer)));
    }
}

#[async_trait]
impl<C: Reads> Source for Connector<C> {
    async fn fetch_with_context(&self, context: &HashMap<String, Value>) -> Result<Vec<Value>, FaucetError> {
        Ok(self.fetch_with_context_incremental(context).await?.0)
    }

    async fn fetch_with_context_incremental(
        &self,
        _: &HashMap<String, Value>,
    ) -> Result<(Vec<Value>, Option<Value>), FaucetError> {
        let (mut messages, mut records, mut bookmark) = (self.start(self.config.read_only()), Vec::new(), None);
        while let Some((page, _)) = next_page(&mut messages).await? {
            records.extend(page.records);
            bookmark = page.bookmark.or(bookmark);
        }
        Ok((records, bookmark))
    }

    /// The config's `batch_size` sets the size of a page, not the argument.
    fn stream_pages<'a>(
        &'a self,
        _: &'a HashMap<String, Value>,
        _: usize,
    ) -> Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send + 'a>> {
        Box::pin(try_stream! {
            let mut messages = self.start(self.config.clone());
            while let Some((page, flushed)) = next_page(&mut messages).await? {
                yield page;
                let _nobody_waits = flushed.map(|answer| answer.send(()));
            }
        })
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(C).to_value()
    }

    fn state_key(&self) -> Option<String> {
        self.config.state_key()
    }

    async fn apply_start_bookmark(&self, bookmark: Value) -> Result<(), FaucetError> {
        *lock(&self.bookmark) = Some(bookmark);
        Ok(())
    }

    fn connector_name(&self) -> &'static str {
        C::NAME
    }

    async fn check(&self, _: &CheckContext) -> Result<CheckReport, FaucetError> {
        let started = Instant::now();
        Ok(CheckReport::single(match next_page(&mut self.start(self.config.read_only())).await {
            Ok(_) => Probe::pass("read", started.elapsed()),
            Err(error) => Probe::fail("read", started.elapsed(), error.to_string()),
        }))
    }
}
