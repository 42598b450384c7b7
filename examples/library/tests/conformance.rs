//! The suite as a dev-dependency. Put your own sink in the place of `CsvSink`.

use sinkspec::{CsvSink, Feature, Harness};

fn main() -> std::process::ExitCode {
    Harness::new(|config| Ok(CsvSink::new(serde_json::from_value(config)?)))
        .features([Feature::Append, Feature::Flush, Feature::Widen])
        .finish(|sink| async move { Ok(sink.finish().await?) })
        .run()
}
