use faucet_source_file::FileSource;

fn main() -> driver::Result<()> {
    driver::source_main("faucet-source-file", "1.2.0", |config| {
        Ok(Box::new(FileSource::new(serde_json::from_value(config)?)?))
    })
}
