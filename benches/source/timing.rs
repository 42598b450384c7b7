//! Shared with the programs under `adapters/faucet`, so that every source is timed by the same loop.

use std::collections::HashMap;
use std::error::Error;
use std::time::Instant;

use faucet_core::{DEFAULT_BATCH_SIZE, Source};

/// Prints the seconds that taking and dropping every page takes, and the count of records.
pub fn time_source(source: Box<dyn Source>) -> Result<(), Box<dyn Error>> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let (started, context, mut count) = (Instant::now(), HashMap::new(), 0);
        let mut pages = source.stream_pages(&context, DEFAULT_BATCH_SIZE);
        while let Some(page) = std::future::poll_fn(|task| pages.as_mut().poll_next(task)).await {
            count += page?.records.len();
        }
        println!("{} {count}", started.elapsed().as_secs_f64());
        Ok(())
    })
}
