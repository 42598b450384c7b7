//! The `main` of each program here: serve a sink or source over the protocol, or time it.

#[path = "../../../../src/common"]
mod common {
    pub mod decimal;
}
#[path = "../../../../src/protocol/mod.rs"]
pub mod protocol;
#[path = "../../../../benches/source/timing.rs"]
mod timing;

use std::error::Error;
use std::fs::{self, File};
use std::sync::Arc;
use std::time::Instant;

use faucet_core::{Sink, Source};
use serde_json::Value;

use crate::protocol::{Finish, Host, Reading, Served, WithFinish};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// With no arguments, serves. With `CONFIG RECORDS.jsonl BATCH_SIZE flush-each|flush-once`, prints
/// the seconds that one run takes.
pub fn main<S: Sink + 'static>(
    name: &str,
    version: &str,
    open: fn(Value) -> Result<S>,
    finish: Option<Finish<S>>,
) -> Result<()> {
    let open = move |config| Ok(WithFinish(Arc::new(open(config).map_err(|error| error.to_string())?), finish.clone()));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [config, input, batch_size, flushing] = arguments.as_slice() else {
        return Ok(Host::new(name, version, open)?.serve()?);
    };
    let config: Value = serde_json::from_str(config)?;
    let path = config["path"].as_str().ok_or("no path")?.to_owned();
    let records =
        fs::read_to_string(input)?.lines().map(serde_json::from_str).collect::<serde_json::Result<Vec<Value>>>()?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let started = Instant::now();
        let sink = open(config)?;
        for batch in records.chunks(batch_size.parse()?) {
            sink.0.write_batch(batch).await?;
            if flushing == "flush-each" {
                sink.flush().await?;
                sync(&path)?;
            }
        }
        sink.flush().await?;
        sink.finish().await?;
        sync(&path)?;
        println!("{}", started.elapsed().as_secs_f64());
        // Freeing the records would only make the benchmark wait.
        std::process::exit(0)
    })
}

/// Every contestant pays for durability, whether or not its own flush syncs.
fn sync(path: &str) -> std::io::Result<()> {
    File::open(path)?.sync_data()
}

/// With no arguments, serves. With `CONFIG`, prints the seconds that reading every page takes, and the count of records.
pub fn source_main(name: &str, version: &str, open: fn(Value) -> Result<Box<dyn Source>>) -> Result<()> {
    let Some(config) = std::env::args().nth(1) else {
        let open = move |mut config: Value| {
            let mut take = |key| config.as_object_mut().and_then(|keys| keys.remove(key));
            let (_, bookmark) = (take("source"), take("bookmark"));
            Ok(Reading::new(open(config).map_err(|error| error.to_string())?, bookmark))
        };
        return Ok(Host::new(name, version, open)?.serve()?);
    };
    timing::time_source(open(serde_json::from_str(&config)?)?)
}
