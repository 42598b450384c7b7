#![expect(deprecated, reason = "its successor has an adapter of its own")]

use faucet_source_csv::CsvSource;

fn main() -> driver::Result<()> {
    driver::source_main("faucet-source-csv", "1.7.1", |config| {
        Ok(Box::new(CsvSource::new(serde_json::from_value(config)?)))
    })
}
