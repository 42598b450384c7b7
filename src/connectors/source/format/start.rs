//! Holds the start of a file against the format that it is about to be read as.

use super::options::Format;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::signature::{self, Signature};
use crate::connectors::source::{Problem, csv};

/// The same bytes, unless they are plainly of another kind.
pub fn checked(bytes: Bytes, format: Format) -> Result<Bytes, Problem> {
    // The CSV reader looks for itself. JSON Lines may come slowly down a pipe, and must not be waited for.
    let (first, bytes) = input::peek(bytes, 4)?;
    if format == Format::Csv || format == Format::JsonLines && first.starts_with(b"{\"") {
        return Ok(bytes);
    }
    let (start, bytes) = input::glance(bytes, signature::SAMPLE_BYTES);
    let is_binary = matches!(format, Format::Xlsx | Format::Avro | Format::Orc | Format::Parquet);
    match (Signature::of(&start), format) {
        (Some(Signature::Json | Signature::JsonArray), Format::JsonLines | Format::JsonArray)
        | (Some(Signature::Xml | Signature::Html), Format::Xml)
        | (Some(Signature::Workbook | Signature::Zip), Format::Xlsx)
        | (Some(Signature::Avro), Format::Avro)
        | (Some(Signature::Orc), Format::Orc)
        | (Some(Signature::Parquet), Format::Parquet) => Ok(bytes),
        (found, Format::RawText) if found.is_none_or(Signature::is_text) => Ok(bytes),
        (Some(found), _) => Err(found.problem()),
        (None, _) if is_table(&start) => {
            Err(Problem::OtherFormat { found: "a table of delimited text", format: "csv" })
        }
        (None, Format::Orc) if start.starts_with(b"ORC") => Ok(bytes),
        (None, Format::Parquet) if start.starts_with(b"PAR1") => Ok(bytes),
        (None, _) if is_binary => Err(Problem::malformed(format.name())("it does not start as such a file does")),
        (None, _) => Ok(bytes),
    }
}

fn is_table(start: &[u8]) -> bool {
    let text = signature::first_text(start);
    !matches!(text, [b'{' | b'[' | b'<', ..]) && csv::is_table(text, (start.len() as u64) < signature::SAMPLE_BYTES)
}
