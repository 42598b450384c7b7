use std::sync::Arc;

use faucet_core::Sink;
use faucet_sink_file::FileSink;
use serde_json::{Value, json};

/// Maps the keys as the crate's README does, under "Coming from the csv sink".
fn open(config: Value) -> driver::Result<FileSink> {
    let delimiter: u8 = serde_json::from_value(config["delimiter"].clone())?;
    let config = json!({
        "path": config["path"],
        "format": "csv",
        "compression": config["compression"],
        "batch_size": config["batch_size"],
        "if_exists": if config["append"] == true { "append" } else { "replace" },
        "csv": {
            "delimiter": char::from(delimiter),
            "has_headers": config["write_headers"],
            "on_unknown_field": config["on_unknown_field"],
        },
    });
    Ok(FileSink::new(serde_json::from_value(config)?)?)
}

fn main() -> driver::Result<()> {
    driver::main(
        "faucet-sink-file",
        "1.1.3",
        open,
        Some(Arc::new(|sink| Box::pin(async move { sink.complete_run().await }))),
    )
}
