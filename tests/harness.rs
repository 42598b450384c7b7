//! The reference sink under the in-process harness, as a user would test their own.

use sinkspec::{CsvSink, Feature, Harness};

fn main() -> std::process::ExitCode {
    // Without the binary's `arbitrary_precision`, a `Value` cannot hold every number.
    let has = |feature: &Feature| {
        ![Feature::SingerBridge, Feature::Rolling].contains(feature)
            && (cfg!(feature = "cli") || *feature != Feature::ExactNumbers)
    };
    Harness::new(|config| Ok(CsvSink::new(serde_json::from_value(config)?)))
        .features(Feature::ALL.iter().copied().filter(has))
        .finish(|sink| async move { Ok(sink.finish().await?) })
        .run()
}
