//! The reference sink as a dependency, without the suite.

use sinkspec::sink::SinkError;
use sinkspec::{CsvSink, CsvSinkConfig};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), SinkError> {
    let sink = CsvSink::new(CsvSinkConfig::new("people.csv"));
    sink.write_json_lines(br#"{"id": 1, "name": "Ada"}"#).await?;
    sink.finish().await
}
