//! What a pipeline needs of a sink beyond `faucet_core::Sink`.

use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;

use crate::CsvSink;
use crate::connectors::output::place::keeping_broken_pipe;
use crate::connectors::output::{JsonLinesSink, RollingSink};
use crate::connectors::singer::SingerSink;
use crate::connectors::source::SourceError;
use crate::connectors::source::format::Parser;

#[async_trait]
pub trait Target: Sink {
    /// `write_batch` for JSON text. Each line is a record, and ends in LF.
    async fn write_lines(&self, lines: Vec<u8>) -> Result<usize, FaucetError>;

    /// Sends on what the sink has kept back. Unlike the flush that follows, this may be cut short.
    async fn send_backlog(&self) -> Result<(), FaucetError> {
        Ok(())
    }

    /// Ends a successful run. It needs no flush before it.
    async fn end_run(&self) -> Result<(), FaucetError>;
}

/// The records of `lines`.
pub fn values_of(lines: &[u8]) -> Result<Vec<Value>, FaucetError> {
    Ok(lines.split_inclusive(|byte| *byte == b'\n').map(serde_json::from_slice).collect::<Result<_, _>>()?)
}

#[async_trait]
impl Target for CsvSink {
    async fn write_lines(&self, lines: Vec<u8>) -> Result<usize, FaucetError> {
        Ok(self.write_json_lines(&lines).await?)
    }

    async fn end_run(&self) -> Result<(), FaucetError> {
        Ok(self.finish().await?)
    }
}

#[async_trait]
impl Target for JsonLinesSink {
    async fn write_lines(&self, lines: Vec<u8>) -> Result<usize, FaucetError> {
        self.write_json_lines(lines).await.map_err(keeping_broken_pipe)
    }

    async fn end_run(&self) -> Result<(), FaucetError> {
        self.finish().await.map_err(keeping_broken_pipe)
    }
}

#[async_trait]
impl Target for RollingSink {
    async fn write_lines(&self, lines: Vec<u8>) -> Result<usize, FaucetError> {
        self.write_json_lines(&lines).await
    }

    async fn end_run(&self) -> Result<(), FaucetError> {
        self.flush().await
    }
}

#[async_trait]
impl Target for SingerSink {
    async fn write_lines(&self, lines: Vec<u8>) -> Result<usize, FaucetError> {
        // Not `values_of`, which would keep only the last value of a repeated key.
        let mut parser = Parser::default();
        let records = lines.split_inclusive(|byte| *byte == b'\n').map(|line| parser.parse(line));
        self.write_batch(&records.collect::<Result<Vec<_>, _>>().map_err(SourceError::from)?).await
    }

    async fn send_backlog(&self) -> Result<(), FaucetError> {
        Ok(SingerSink::send_backlog(self).await?)
    }

    async fn end_run(&self) -> Result<(), FaucetError> {
        Ok(self.finish().await?)
    }
}
