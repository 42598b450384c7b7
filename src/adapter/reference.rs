//! The reference sink and the Singer bridge behind the protocol.

use std::io;

use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::protocol::{Host, Served};
use crate::singer::SingerSink;
use crate::{CsvSink, CsvSinkConfig};

/// How records reach the sink's encoder.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Feed {
    /// As `serde_json::Value`s, through `write_batch`
    #[default]
    Values,
    /// As JSON text, as `convert` sends them
    Text,
}

impl Feed {
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Text => "text",
        }
    }
}

pub enum Reference {
    Csv(Box<CsvSink>, Feed),
    Bridge(Box<SingerSink>),
}

pub fn host(feed: Feed) -> io::Result<Host<Reference>> {
    Host::new("sinkspec", env!("CARGO_PKG_VERSION"), move |config| {
        open(&config, feed).map_err(|error| error.to_string())
    })
}

fn open(config: &Value, feed: Feed) -> Result<Reference, Box<dyn std::error::Error>> {
    if let Some(settings) = config.get("singer") {
        return Ok(Reference::Bridge(Box::new(SingerSink::new(serde_json::from_str(&settings.to_string())?)?)));
    }
    let config: CsvSinkConfig = serde_path_to_error::deserialize(config)?;
    config.validate()?;
    Ok(Reference::Csv(Box::new(CsvSink::new(config)), feed))
}

impl Reference {
    fn sink(&self) -> &dyn Sink {
        match self {
            Self::Csv(sink, _) => &**sink,
            Self::Bridge(sink) => &**sink,
        }
    }
}

#[async_trait]
impl Served for Reference {
    type Record = Box<RawValue>;

    async fn write(&self, records: &[Box<RawValue>]) -> Result<usize, FaucetError> {
        let texts = records.iter().map(|record| record.get());
        if let Self::Csv(sink, Feed::Text) = self {
            return Ok(sink.write_json_lines(texts.collect::<Vec<_>>().join("\n").as_bytes()).await?);
        }
        self.sink().write_batch(&texts.map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        self.sink().flush().await
    }

    async fn finish(&self) -> Result<(), FaucetError> {
        match self {
            Self::Csv(sink, _) => Ok(sink.finish().await?),
            Self::Bridge(sink) => Ok(sink.finish().await?),
        }
    }
}
