//! Keeps the header of a table that has no rows.

use crate::CsvSinkConfig;

/// The config for a run with no record, whose input named `columns`. A file that is added to keeps its own header.
pub fn with_header(config: CsvSinkConfig, columns: Vec<String>) -> CsvSinkConfig {
    if columns.is_empty() || config.columns.is_some() || config.append { config } else { config.columns(columns) }
}
