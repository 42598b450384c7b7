//! What the top of a file says: whether it is CSV at all, and where its header is.

use std::collections::HashSet;

use super::delimiter::is_spaced;
use super::options::CsvOptions;
use super::sample::Sample;
use super::splitter::{Dialect, Splitter};
use crate::connectors::source::Problem;
use crate::connectors::source::signature::Signature;
use crate::connectors::source::title::{self, Opening};

/// Refuses a file of another kind. `start` is not decoded yet.
pub fn check_signature(start: &[u8], options: &CsvOptions) -> Result<(), Problem> {
    match Signature::of(start) {
        Some(Signature::UnmarkedUtf16) if options.encoding.is_utf16() => Ok(()),
        Some(Signature::UnmarkedUtf16) => Err(Problem::UnmarkedUtf16),
        Some(found) if found.is_text() && options.is_literal() => Ok(()),
        Some(found) => Err(found.problem()),
        None => Ok(()),
    }
}

/// The delimiter in Excel's `sep=` line, if `text` starts with one.
pub fn stated_delimiter(text: &[u8]) -> Option<u8> {
    match text {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

pub enum Top {
    Header,
    /// It looks like a title, but a sink could have written it just so.
    DoubtfulHeader,
    /// The header follows this many bytes.
    Title(usize),
}

/// `text` starts with a row that is not empty.
pub fn top(text: &[u8], is_all: bool, dialect: Dialect, options: &CsvOptions) -> Result<Top, Problem> {
    if !options.may_have_title() {
        return Ok(Top::Header);
    }
    let sample = Sample::of(text, is_all, dialect);
    match title::opening(&sample.rows) {
        Opening::Header => Ok(Top::Header),
        _ if options.is_literal() && is_plain_table(&sample, text, dialect) => Ok(Top::DoubtfulHeader),
        Opening::Title(rows) => Ok(Top::Title(sample.starts[rows])),
        Opening::Unclear => Err(Problem::TitleOrHeader { skip: "skip_lines", detect: "detect_title" }),
    }
}

/// `text` starts with the table.
pub fn check_spaces(text: &[u8], dialect: Dialect, options: &CsvOptions) -> Result<(), Problem> {
    let is_unclear = options.trim.is_none() && !options.is_literal() && is_spaced(text, dialect);
    if is_unclear { Err(Problem::SpacedCells) } else { Ok(()) }
}

/// Whether the first rows all start with an empty cell, as when a sheet's table starts in its second column.
pub fn has_margin(rows: &[u8], delimiter: u8) -> bool {
    let mut starts = rows.split(|byte| b"\r\n".contains(byte)).filter_map(<[u8]>::first).take(title::SAMPLE_ROWS);
    starts.next() == Some(&delimiter) && starts.all(|start| *start == delimiter)
}

/// Whether the rows are all as long, under names that all differ.
fn is_plain_table(sample: &Sample, text: &[u8], dialect: Dialect) -> bool {
    let (mut splitter, width) = (Splitter::new(dialect), sample.rows[0].cells);
    sample.rows.iter().all(|row| row.cells == width)
        && matches!(splitter.split(text, true), Ok(Some(_)))
        && splitter.cells().collect::<HashSet<_>>().len() == width
}
