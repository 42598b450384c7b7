//! The reference CSV sink. It knows nothing of the suite.
//!
//! Records become bytes in `encode`, `table` decides which batches are accepted, and `file` puts
//! accepted bytes on disk so that no failure tears them.

mod config;
mod csv_sink;
pub(crate) mod encode;
mod error;
pub(crate) mod existing;
mod preflight;
mod scan;
pub(crate) mod table;
mod widen;

pub use config::{CsvSinkConfig, parse_delimiter};
pub use csv_sink::CsvSink;
pub use error::{AppendProblem, ConfigError, RecordProblem, SinkError};
pub(crate) use preflight::preflight;

pub use crate::common::csv_settings::OnUnknownField;
pub use crate::common::limits::{MAX_COLUMNS, MAX_NESTING};
