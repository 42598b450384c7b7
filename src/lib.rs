//! A conformance and golden-test suite for sinks that write JSON records to CSV, with a fast reference sink.
//!
//! | To | Use | Cargo feature |
//! | --- | --- | --- |
//! | Write CSV | [`CsvSink`] | none |
//! | Test your own sink | `Harness` | `suite` |
//! | Write rolling CSV or JSON Lines | `output` | `connectors` |
//! | Read CSV, JSON and text files, or URLs | `source` | `connectors` |
//! | Read more formats, sealed files, or from SFTP | `source` | `xml`, `excel`, `avro`, `orc`, `parquet`, `encryption`, `sftp`, or `full` for all |
//! | Run a Singer target | `singer` | `singer` |
//!
//! The default features build the command line with all of these, so a library wants `default-features = false`.

#[cfg(feature = "cli")]
mod cli;
mod common;
mod connectors;
mod file;
#[cfg(feature = "suite")]
mod protocol;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the connectors use parts of it"))]
pub mod sink;
#[cfg(feature = "suite")]
mod suite;

#[cfg(feature = "singer")]
pub use connectors::singer;
#[cfg(feature = "connectors")]
pub use connectors::{output, source};

pub use common::charset::{Charset, UnknownCharset};
pub use connectors::guard::FlushGuard;
pub use sink::{CsvSink, CsvSinkConfig, OnUnknownField};
#[cfg(feature = "suite")]
pub use {
    common::yaml::FileError,
    suite::{harness::Harness, judge::Dialect, judge::Level, scenario::Feature, scenario::Role},
};

/// What the binary, the tests and the adapters in this repository need. It may change in any release.
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::suite::*;

    pub mod protocol {
        pub use crate::protocol::*;
    }
}
