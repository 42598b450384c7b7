//! The CSV source under the in-process harness, as a user would test their own.

use sinkspec::source::CsvSource;
use sinkspec::{Feature, Harness, Role};

fn main() -> std::process::ExitCode {
    Harness::for_source(Role::CsvSource, |config| Ok(CsvSource::new(serde_json::from_value(config)?)?))
        .features([Feature::Delimiter, Feature::NoHeaders, Feature::Gzip, Feature::Offsets])
        .run()
}
