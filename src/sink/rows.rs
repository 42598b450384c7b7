//! The plain encoder: one record as one row. Each feed in `fast` is tested against it.

use serde_json::{Map, Value};

use super::cells::Dialect;
use super::columns::Columns;
use super::scan::column_at_end;
use super::{CsvSinkConfig, RecordProblem};

/// A record that cannot be written, and its place in the batch, from 0.
#[derive(Debug)]
pub(super) struct BadRecord {
    pub index: usize,
    pub problem: RecordProblem,
}

/// Adds the row for the batch's record with that `index` to `out`. Its keys may add to the columns.
pub(super) fn write_record(
    dialect: Dialect,
    columns: &mut Columns,
    out: &mut Vec<u8>,
    record: &Value,
    index: usize,
) -> Result<(), RecordProblem> {
    // A missing field is written as null is (CELL-1).
    let mut cells = vec![&Value::Null; columns.len()];
    for (key, value) in fields_of(record)? {
        // A value is placed by its key, whatever the record's own order (COL-3).
        if let Some(column) = columns.place(key, index)? {
            cells.resize(columns.len(), &Value::Null);
            cells[column] = value;
        }
    }
    let start = out.len();
    for (column, value) in cells.into_iter().enumerate() {
        if column > 0 {
            out.push(dialect.delimiter); // DELIM-1
        }
        dialect.write_value(out, value);
    }
    dialect.end_row(out, start);
    Ok(())
}

/// Only an object is a record (BATCH-3).
fn fields_of(record: &Value) -> Result<&Map<String, Value>, RecordProblem> {
    match record {
        Value::Object(fields) => Ok(fields),
        Value::Null => Err(RecordProblem::NotAnObject("null")),
        Value::Bool(_) => Err(RecordProblem::NotAnObject("a boolean")),
        Value::Number(_) => Err(RecordProblem::NotAnObject("a number")),
        Value::String(_) => Err(RecordProblem::NotAnObject("a string")),
        Value::Array(_) => Err(RecordProblem::NotAnObject("an array")),
    }
}

/// The first character that the file's encoding lacks, with its field (ENC-2). It looks at the `rows`,
/// and at the names past the `file_width` that the header already has.
pub(super) fn unwritable(
    config: &CsvSinkConfig,
    columns: &Columns,
    file_width: usize,
    rows: &[u8],
) -> Option<(String, char)> {
    if config.encoding.is_utf8() {
        return None;
    }
    if config.write_headers {
        for name in columns.names.iter().skip(file_width) {
            if let Some((_, character)) = config.encoding.first_unwritable(name) {
                return Some((name.clone(), character));
            }
        }
    }
    let rows = String::from_utf8_lossy(rows);
    let (at, character) = config.encoding.first_unwritable(&rows)?;
    let column = column_at_end(&rows.as_bytes()[..at], config.delimiter);
    Some((columns.names[column].clone(), character))
}
