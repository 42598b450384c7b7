//! Keeps a `faucet_core::Pipeline` from flushing the rows of a run that has failed.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use faucet_core::async_stream::try_stream;
use faucet_core::{FaucetError, RowOutcome, Sink, Source, Stream, StreamPage, async_trait};
use serde_json::Value;

/// A source and a sink, to be both ends of a `faucet_core::Pipeline`.
///
/// A pipeline also flushes after an error or a cancel, and a sink cannot tell that flush from any other. It would put
/// part of the new rows in the old file's place, or add rows that the next run sends again. This lets a flush through
/// only at a bookmark and at the end of the records. A run that is cancelled elsewhere returns an error.
///
/// ```
/// use faucet_core::{FaucetError, Pipeline, Source};
/// use sinkspec::{CsvSink, CsvSinkConfig, FlushGuard};
///
/// async fn export(source: &dyn Source) -> Result<(), FaucetError> {
///     let sink = CsvSink::new(CsvSinkConfig::new("out.csv"));
///     let ends = FlushGuard::new(source, &sink);
///     Pipeline::new(&ends, &ends).run().await?;
///     Ok(sink.finish().await?)
/// }
/// ```
pub struct FlushGuard<'a> {
    source: &'a dyn Source,
    sink: &'a dyn Sink,
    /// The last page had a bookmark, or the records have ended.
    is_at_boundary: AtomicBool,
    has_write_failed: AtomicBool,
}

impl<'a> FlushGuard<'a> {
    pub fn new(source: &'a dyn Source, sink: &'a dyn Sink) -> Self {
        Self { source, sink, is_at_boundary: AtomicBool::new(false), has_write_failed: AtomicBool::new(false) }
    }
}

#[async_trait]
impl Source for FlushGuard<'_> {
    async fn fetch_with_context(&self, context: &HashMap<String, Value>) -> Result<Vec<Value>, FaucetError> {
        self.source.fetch_with_context(context).await
    }

    fn stream_pages<'a>(
        &'a self,
        context: &'a HashMap<String, Value>,
        batch_size: usize,
    ) -> Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send + 'a>> {
        Box::pin(try_stream! {
            self.is_at_boundary.store(true, Relaxed);
            for await page in self.source.stream_pages(context, batch_size) {
                let page = page?;
                if page.bookmark.is_some() || !page.records.is_empty() {
                    self.is_at_boundary.store(page.bookmark.is_some(), Relaxed);
                }
                yield page;
            }
            self.is_at_boundary.store(true, Relaxed);
        })
    }

    fn state_key(&self) -> Option<String> {
        self.source.state_key()
    }

    async fn apply_start_bookmark(&self, bookmark: Value) -> Result<(), FaucetError> {
        self.source.apply_start_bookmark(bookmark).await
    }

    fn connector_name(&self) -> &'static str {
        self.source.connector_name()
    }
}

#[async_trait]
impl Sink for FlushGuard<'_> {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        let written = self.sink.write_batch(records).await;
        self.has_write_failed.store(written.is_err(), Relaxed);
        written
    }

    /// Only a pipeline with a dead-letter queue calls this, and there a refused batch need not end the run.
    async fn write_batch_partial(&self, records: &[Value]) -> Result<Vec<RowOutcome>, FaucetError> {
        self.sink.write_batch_partial(records).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        if self.is_at_boundary.load(Relaxed) && !self.has_write_failed.load(Relaxed) {
            return self.sink.flush().await;
        }
        Err(FaucetError::Sink("the run ended early, so the rows since its last bookmark are not stored".into()))
    }

    fn connector_name(&self) -> &'static str {
        self.sink.connector_name()
    }
}
