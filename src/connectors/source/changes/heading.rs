//! Whether a CSV file that follows a rotation starts with a header, or its writer just carried on.

use serde_json::Value;

use super::ledger::{Heading, Predecessor};
use super::look::Look;
use super::outlet::quietly;
use super::reading::{OnRewrite, Subject};
use super::sample::is_number;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::csv::Reader;
use crate::connectors::source::{CsvOptions, Problem, SourceError};

pub enum FirstRow {
    Header,
    Data,
    /// It has no line ending yet.
    Unfinished,
}

pub fn open(subject: Subject<'_>, look: &Look, nuls: u64, options: &CsvOptions) -> Result<Reader, SourceError> {
    Reader::open(subject.content(look, nuls)?, subject.name, options, subject.reading.options.row_limit())
}

/// The settings for a file that lacks `heading`.
pub fn options_without(heading: &Heading, options: &CsvOptions) -> CsvOptions {
    let (columns, delimiter) = (Some(heading.names.clone()), Some(heading.delimiter));
    CsvOptions { has_headers: false, skip_lines: 0, columns, delimiter, ..options.clone() }
}

/// The header's own cells, whatever `columns` says.
pub fn cells(subject: Subject<'_>, look: &Look, nuls: u64) -> Option<Vec<String>> {
    let options = CsvOptions { columns: None, ..subject.reading.options.csv.clone() };
    Some(quietly(|| open(subject, look, nuls, &options)).ok()?.names().cloned().collect())
}

pub fn first_row(subject: Subject<'_>, look: &Look, nuls: u64, before: &Predecessor) -> Result<FirstRow, SourceError> {
    let Some(heading) = &before.heading else { return Ok(FirstRow::Header) };
    let old = heading.cells.as_ref().unwrap_or(&heading.names);
    let shared = |cells: &[String]| {
        cells.iter().filter(|cell| old.iter().any(|name| name.eq_ignore_ascii_case(cell.trim()))).count()
    };
    if cells(subject, look, nuls).is_some_and(|cells| 2 * shared(&cells) > cells.len()) {
        return Ok(FirstRow::Header);
    }
    let rows = quietly(|| first_two_rows(subject, look, nuls, heading))?;
    let Some(first) = rows.first() else { return Ok(FirstRow::Unfinished) };
    let has_numbers = |cells: &Vec<String>| cells.iter().any(|cell| is_number(cell));
    let looks_like_data = nuls > 0 || has_numbers(first) && !has_numbers(old);
    let stands_above_numbers = before.has_numbers && !has_numbers(first) && rows.get(1).is_some_and(has_numbers);
    let looks_like_header = first.len() != old.len() || shared(first) > 0 || stands_above_numbers;
    if looks_like_data || before.keeps_writer && !looks_like_header {
        Ok(FirstRow::Data)
    } else if looks_like_header && !before.keeps_writer {
        Ok(FirstRow::Header)
    } else {
        match subject.reading.on_rewrite {
            OnRewrite::Refuse => Err(Problem::UnclearHeader.at(1)),
            OnRewrite::ReadAll => Ok(FirstRow::Header),
            OnRewrite::ReadRest => Ok(FirstRow::Data),
        }
    }
}

fn first_two_rows(
    subject: Subject<'_>,
    look: &Look,
    nuls: u64,
    heading: &Heading,
) -> Result<Vec<Vec<String>>, SourceError> {
    let options =
        CsvOptions { columns: None, flexible: true, ..options_without(heading, &subject.reading.options.csv) };
    let has_settled = || look.has_settled(subject.reading.settling_time);
    let mut reader = match open(subject, look, nuls, &options) {
        Err(SourceError { problem: Problem::OpenQuote | Problem::Undecodable(_), .. }) if !has_settled()? => {
            return Ok(Vec::new());
        }
        opened => opened?,
    };
    let mut rows = reader.rows(2)?;
    if rows.count() == 0 && has_settled()? {
        rows = reader.last_row()?;
    }
    let cells = |record: &Value| {
        let values = record.as_object().into_iter().flat_map(|fields| fields.values());
        values.map(|value| value.as_str().unwrap_or_default().to_owned()).collect()
    };
    Ok(Box::new(rows).into_values()?.iter().map(cells).collect())
}
