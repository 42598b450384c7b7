//! Where a run's first rows meet the text that the file already has, if any.

use std::collections::HashSet;

use super::cells::{Dialect, unguarded};
use super::columns::Columns;
use super::existing::Existing;
use super::{AppendProblem, CsvSinkConfig};
use crate::common::bom::BOM;
use crate::common::csv_settings::first_repeated;

/// The columns that are settled before any record arrives: the header's (APPEND-3), or else the config's (COL-6).
pub(super) fn known_columns(config: &CsvSinkConfig, existing: &Existing) -> Result<Vec<String>, AppendProblem> {
    let configured = config.columns.clone().unwrap_or_default();
    if !config.write_headers || existing.width == 0 {
        return Ok(configured);
    }
    let mut header = existing.header(config.delimiter)?;
    if config.spreadsheet {
        header = header.iter().map(|name| unguarded(name).to_owned()).collect();
        if let Some(name) = first_repeated(&header) {
            return Err(AppendProblem::RepeatedColumn(name.clone()));
        }
    }
    let present: HashSet<&String> = header.iter().collect();
    match configured.into_iter().find(|name| !present.contains(name)) {
        Some(name) => Err(AppendProblem::MissingColumn(name)),
        None => Ok(header),
    }
}

/// Fails unless a first batch with these `columns` belongs after the existing text (APPEND-6).
pub(super) fn check_fit(config: &CsvSinkConfig, existing: &Existing, columns: &Columns) -> Result<(), AppendProblem> {
    // A lone column may truly be named `a;b`. Then the records say so, and no field is late.
    let has_late_field = columns.len() > existing.width || !columns.late_keys.is_empty();
    if has_late_field && let Some(found) = existing.other_delimiter(config.delimiter) {
        return Err(AppendProblem::OtherDelimiter { found, configured: config.delimiter });
    }
    let cells = config.columns.as_ref().map_or(columns.len(), Vec::len);
    if !config.write_headers && existing.width > 0 && cells != existing.width {
        return Err(AppendProblem::OtherWidth { cells, width: existing.width });
    }
    Ok(())
}

/// Puts what the file needs in front of the run's first `rows`: a header, a byte order mark or a line ending.
pub(super) fn insert(
    config: &CsvSinkConfig,
    existing: &Existing,
    dialect: Dialect,
    columns: &Columns,
    rows: &mut Vec<u8>,
) {
    if existing.width == 0 {
        if config.write_headers {
            let mut header = Vec::new();
            dialect.write_names(&mut header, &columns.names);
            dialect.end_row(&mut header, 0);
            rows.splice(..0, header); // COL-4, APPEND-2
        }
        quote_leading_bom(rows, dialect.delimiter);
    }
    let needs_bom = config.encoding.is_utf16() || (config.spreadsheet && config.encoding.is_utf8());
    if existing.lacks_last_ending {
        rows.splice(..0, dialect.line_ending.iter().copied()); // APPEND-5
    } else if needs_bom && !existing.has_text {
        rows.splice(..0, BOM.iter().copied()); // ENC-1, SHEET-1
    }
}

/// Quotes the first cell of `text` if readers would take its start for a byte order mark (QUOTE-4).
fn quote_leading_bom(text: &mut Vec<u8>, delimiter: u8) {
    if text.starts_with(BOM) {
        let end = memchr::memchr3(delimiter, b'\r', b'\n', text).unwrap_or(text.len());
        text.insert(end, b'"');
        text.insert(0, b'"');
    }
}
