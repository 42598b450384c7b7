//! A conformance and golden-test suite for sinks that write JSON records to CSV.

pub mod sink;
#[cfg(feature = "singer")]
pub mod singer;

pub use sink::{CsvSink, CsvSinkConfig, OnUnknownField};
