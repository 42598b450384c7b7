#![expect(deprecated, reason = "its successor has an adapter of its own")]

use faucet_sink_csv::CsvSink;

fn main() -> driver::Result<()> {
    driver::main("faucet-sink-csv", "1.6.1", |config| Ok(CsvSink::new(serde_json::from_value(config)?)), None)
}
