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
//! Modules that this page does not show serve the command line and the tests, and may change in any release.

mod charset;
#[cfg(any(feature = "connectors", feature = "suite"))]
mod decimal;
#[cfg(feature = "connectors")]
pub mod output;
#[cfg(feature = "singer")]
pub mod singer;
pub mod sink;
#[cfg(feature = "connectors")]
pub mod source;

#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod adapter;
#[cfg(feature = "suite")]
mod escape;
#[cfg(feature = "suite")]
mod harness;
#[cfg(feature = "suite")]
mod json;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod members;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod observation;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod report;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod runner;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod scenario;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod snapshot;
#[cfg(feature = "suite")]
mod template;
#[cfg(feature = "suite")]
mod yaml;

pub use charset::{Charset, UnknownCharset};
pub use sink::{CsvSink, CsvSinkConfig, OnUnknownField};
#[cfg(feature = "suite")]
pub use {harness::Harness, judge::Dialect, judge::Level, scenario::Feature, yaml::FileError};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod fuzz;
#[cfg(feature = "cli")]
mod pipeline;
#[cfg(feature = "cli")]
mod serve;
