//! The reference CSV sink. It knows nothing of the suite.
//!
//! Records become bytes in `encode`, `table` decides which batches are accepted, and `file` puts
//! accepted bytes on disk so that no failure tears them.

pub(crate) mod config;
mod csv_sink;
pub(crate) mod encode;
mod error;
pub(crate) mod existing;
mod probe;
pub(crate) mod scan;
pub(crate) mod table;

pub use config::{CsvSinkConfig, OnUnknownField, parse_delimiter};
pub use csv_sink::CsvSink;
pub use encode::{MAX_COLUMNS, MAX_NESTING};
pub use error::{AppendProblem, ConfigError, RecordProblem, SinkError};

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();
