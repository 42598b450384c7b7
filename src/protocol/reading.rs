use std::collections::HashMap;
use std::pin::Pin;

use faucet_core::async_stream::try_stream;
use faucet_core::{DEFAULT_BATCH_SIZE, FaucetError, Source, Stream, StreamPage, async_trait};
use serde_json::Value;
use tokio::sync::Mutex;

use super::host::Served;

type Pages = Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send>>;

/// Any `faucet_core::Source`, giving one page for each `read`.
pub struct Reading(Mutex<Pages>);

impl Reading {
    pub fn new(source: Box<dyn Source>, bookmark: Option<Value>) -> Self {
        Self(Mutex::new(Box::pin(try_stream! {
            if let Some(bookmark) = bookmark {
                source.apply_start_bookmark(bookmark).await?;
            }
            let context = HashMap::new();
            for await page in source.stream_pages(&context, DEFAULT_BATCH_SIZE) {
                yield page?;
            }
        })))
    }
}

#[async_trait]
impl Served for Reading {
    type Record = Value;

    async fn read(&self) -> Result<Option<StreamPage>, FaucetError> {
        let mut pages = self.0.lock().await;
        std::future::poll_fn(|context| pages.as_mut().poll_next(context)).await.transpose()
    }
}
