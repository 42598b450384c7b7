//! Every reference implementation behind the process protocol.

use std::io;

use faucet_core::{CancellationToken, FaucetError, StreamPage, async_trait};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::connectors::pipeline::{self, Plan, SinkConfig, SourceConfig, Target};
use crate::protocol::{Host, Reading, Served};
use crate::suite::adapter::Feed;
use crate::{CsvSink, CsvSinkConfig};

pub enum Reference {
    Sink(Box<dyn Target>),
    TextFed(Box<CsvSink>),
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
            None if feed == Feed::Text => {
                return Ok(csv.validate().map(|()| Reference::TextFed(CsvSink::new(csv).into()))?);
            }
            None => SinkConfig::Csv(csv),
        }
    };
    Ok(Reference::Sink(sink.build()?))
}

impl Reference {
    fn sink(&self) -> Option<&dyn Target> {
        match self {
            Self::Sink(sink) => Some(&**sink),
            Self::TextFed(sink) => Some(&**sink),
            _ => None,
        }
    }
}

#[async_trait]
impl Served for Reference {
    type Record = Box<RawValue>;

    async fn write(&self, records: &[Box<RawValue>]) -> Result<usize, FaucetError> {
        let texts = records.iter().map(|record| record.get());
        if let Self::TextFed(sink) = self {
            return Ok(sink.write_json_lines(texts.collect::<Vec<_>>().join("\n").as_bytes()).await?);
        }
        let sink = self.sink().ok_or_else(|| crate::protocol::not_open("sink"))?;
        sink.write_batch(&texts.map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        let Some(sink) = self.sink() else { return Ok(()) };
        sink.flush().await
    }

    /// Each sink's own end includes a flush. One before it would stop a Singer target too early.
    async fn close(&self) -> Result<(), FaucetError> {
        let Some(sink) = self.sink() else { return Ok(()) };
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
