//! A conformance and golden-test suite for sinks that write JSON records to CSV.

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
pub mod adapter;
#[cfg(feature = "suite")]
mod escape;
#[cfg(feature = "suite")]
mod harness;
#[cfg(feature = "suite")]
mod json;
#[cfg(feature = "suite")]
pub mod judge;
#[cfg(feature = "suite")]
pub mod members;
#[cfg(feature = "suite")]
pub mod observation;
#[cfg(feature = "suite")]
pub mod protocol;
#[cfg(feature = "suite")]
pub mod report;
#[cfg(feature = "suite")]
pub mod runner;
#[cfg(feature = "suite")]
pub mod scenario;
#[cfg(feature = "suite")]
pub mod snapshot;
#[cfg(feature = "suite")]
mod template;
#[cfg(feature = "suite")]
mod yaml;

pub use charset::{Charset, UnknownCharset};
pub use sink::{CsvSink, CsvSinkConfig, OnUnknownField};
#[cfg(feature = "suite")]
pub use {harness::Harness, judge::Level, scenario::Feature, yaml::FileError};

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
