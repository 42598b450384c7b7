//! Every reference implementation behind the process protocol.

use std::io;

use faucet_core::{CancellationToken, FaucetError, StreamPage, async_trait};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::CsvSinkConfig;
use crate::connectors::pipeline::{self, Plan, SinkConfig, SourceConfig, Target};
use crate::protocol::{Host, Reading, Served};
use crate::suite::adapter::Feed;

pub enum Reference {
    Sink(Box<dyn Target>, Feed),
    Source(Reading),
    Pipeline(Box<Plan>),
}

pub fn host(feed: Feed) -> io::Result<Host<Reference>> {
    let mut host = Host::new("sinkspec", env!("CARGO_PKG_VERSION"), move |config| {
        open(config, feed).map_err(|error| error.to_string())
    })?;
    host.mask = crate::common::secrets::without_variables;
    Ok(host)
}

fn open(mut config: Value, feed: Feed) -> Result<Reference, Box<dyn std::error::Error + Send + Sync>> {
    let mut take = |key| config.as_object_mut().and_then(|keys| keys.shift_remove(key));
    let sink = if let Some(Value::String(kind)) = take("source") {
        let bookmark = take("bookmark");
        return Ok(Reference::Source(Reading::new(SourceConfig::parse(&kind, config)?.build()?, bookmark)));
    } else if let Some(blocks) = take("pipeline") {
        return Ok(Reference::Pipeline(pipeline::of_value(&blocks)?.into()));
    } else if let Some(settings) = take("singer") {
        SinkConfig::Singer(serde_json::from_str(&settings.to_string())?)
    } else {
        let rolling = take("rolling").map(Deserialize::deserialize).transpose()?;
        let csv: CsvSinkConfig = serde_path_to_error::deserialize(config)?;
        match rolling {
            Some(rolling) => SinkConfig::Rolling(csv, rolling),
            None => SinkConfig::Csv(csv),
        }
    };
    Ok(Reference::Sink(sink.build()?, feed))
}

#[async_trait]
impl Served for Reference {
    type Record = Box<RawValue>;

    async fn write(&self, records: &[Box<RawValue>]) -> Result<usize, FaucetError> {
        let Self::Sink(sink, feed) = self else { return Err(crate::protocol::not_open("sink")) };
        let mut lines = Vec::new();
        for record in records {
            lines.extend_from_slice(record.get().as_bytes());
            lines.push(b'\n');
        }
        match feed {
            Feed::Text => sink.write_lines(lines).await,
            Feed::Values => sink.write_batch(&pipeline::values_of(&lines)?).await,
        }
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        let Self::Sink(sink, _) = self else { return Ok(()) };
        sink.flush().await
    }

    /// Each sink's own end includes a flush. One before it would stop a Singer target too early.
    async fn close(&self) -> Result<(), FaucetError> {
        let Self::Sink(sink, _) = self else { return Ok(()) };
        sink.end_run().await
    }

    async fn read(&self) -> Result<Option<StreamPage>, FaucetError> {
        let Self::Source(source) = self else { return Err(crate::protocol::not_open("source")) };
        source.read().await
    }

    async fn run(&self) -> Result<(), FaucetError> {
        let Self::Pipeline(plan) = self else { return Err(crate::protocol::not_open("pipeline")) };
        Plan::clone(plan).run(CancellationToken::new()).await.end?;
        Ok(())
    }
}
