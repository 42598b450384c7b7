//! faucet's pipeline also flushes after an error or a cancel. That would replace the old output with part
//! of the new, or store rows that the next run sends again. These wrappers let a flush through only at a
//! bookmark, or at the end of the records.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use faucet_core::async_stream::try_stream;
use faucet_core::{FaucetError, Sink, Source, Stream, StreamPage, async_trait};
use serde_json::Value;

pub struct Guard<'a> {
    source: &'a dyn Source,
    sink: &'a dyn Sink,
    state_key: Option<String>,
    /// Then no bookmark may be stored before a record is, or the next run would add to the old output.
    replaces: bool,
    is_flush_due: AtomicBool,
    written: AtomicUsize,
    pub flushed: AtomicUsize,
    pub has_ended: AtomicBool,
}

impl<'a> Guard<'a> {
    pub fn new(source: &'a dyn Source, sink: &'a dyn Sink, state_key: Option<String>, replaces: bool) -> Self {
        let (is_flush_due, written, flushed, has_ended) = Default::default();
        Self { source, sink, state_key, replaces, is_flush_due, written, flushed, has_ended }
    }
}

#[async_trait]
impl Source for Guard<'_> {
    async fn fetch_with_context(&self, context: &HashMap<String, Value>) -> Result<Vec<Value>, FaucetError> {
        self.source.fetch_with_context(context).await
    }

    fn stream_pages<'a>(
        &'a self,
        context: &'a HashMap<String, Value>,
        batch_size: usize,
    ) -> Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send + 'a>> {
        Box::pin(try_stream! {
            for await page in self.source.stream_pages(context, batch_size) {
                let mut page = page?;
                let has_records = !page.records.is_empty() || self.written.load(Relaxed) > 0;
                page.bookmark.take_if(|_| self.replaces && !has_records);
                self.is_flush_due.store(page.bookmark.is_some(), Relaxed);
                yield page;
                self.is_flush_due.store(false, Relaxed);
            }
            self.is_flush_due.store(true, Relaxed);
            self.has_ended.store(true, Relaxed);
        })
    }

    fn state_key(&self) -> Option<String> {
        self.state_key.clone()
    }

    async fn apply_start_bookmark(&self, bookmark: Value) -> Result<(), FaucetError> {
        self.source.apply_start_bookmark(bookmark).await
    }
}

#[async_trait]
impl Sink for Guard<'_> {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        let count = self.sink.write_batch(records).await.inspect_err(|_| self.is_flush_due.store(false, Relaxed))?;
        self.written.fetch_add(count, Relaxed);
        Ok(count)
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        if self.is_flush_due.swap(false, Relaxed) {
            self.sink.flush().await?;
            self.flushed.store(self.written.load(Relaxed), Relaxed);
        }
        Ok(())
    }
}
