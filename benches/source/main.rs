//! Times one of our sources through the `Source` trait: `csv|file|sftp CONFIG`. `benches/sources.py` runs it.

mod timing;

use sinkspec::source::{CsvSource, FileSource};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [kind, config] if kind == "csv" => {
            timing::time_source(Box::new(CsvSource::new(serde_json::from_str(config)?)?))
        }
        [kind, config] if kind == "file" => {
            timing::time_source(Box::new(FileSource::new(serde_json::from_str(config)?)?))
        }
        #[cfg(feature = "sftp")]
        [kind, config] if kind == "sftp" => {
            timing::time_source(Box::new(sinkspec::source::SftpSource::new(serde_json::from_str(config)?)?))
        }
        _ => {
            eprintln!("benches/sources.py runs this with its inputs");
            Ok(())
        }
    }
}
