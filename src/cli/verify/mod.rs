//! `verify`, and `check --records`.

mod command;
mod files;
mod options;
mod own_records;

pub use self::command::Verify;
pub use self::options::ReportFormat;
pub use self::own_records::OwnRecords;
