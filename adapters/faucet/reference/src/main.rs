//! The reference sink without the suite, on the newest faucet-core.

use std::sync::Arc;

use sinkspec::CsvSink;

fn main() -> driver::Result<()> {
    let open = |config| Ok(CsvSink::new(serde_json::from_value(config)?));
    driver::main("sinkspec", "library", open, Some(Arc::new(|sink| Box::pin(async move { Ok(sink.finish().await?) }))))
}
