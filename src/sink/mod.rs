//! The reference CSV sink: `spec/sink.md` as a program. Its comments cite the rules that the code keeps.

// Start at `table`, which tells the story of a run, and go on in this order.
mod table;

// Where each field goes, and how a record and a cell are written.
mod cells;
mod columns;
mod rows;

// A file that already has text: what is in it, what new rows need first, and how it gains a column.
mod existing;
mod opening;
mod scan;
mod widen;

// The public interface, which is async.
mod config;
mod csv_sink;
mod error;

// Quicker ways to the same bytes.
pub(crate) mod fast;

pub use config::{CsvSinkConfig, parse_delimiter};
pub use csv_sink::CsvSink;
pub use error::{AppendProblem, ConfigError, RecordProblem, SinkError};

pub use crate::common::csv_settings::OnUnknownField;
pub use crate::common::limits::{MAX_COLUMNS, MAX_NESTING};
#[allow(unused_imports, reason = "for the connectors, which a build may leave out")]
pub(crate) use {existing::Existing, table::Table};
