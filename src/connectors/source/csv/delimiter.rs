//! Recognises a file's delimiter by how evenly it splits the first rows.

use std::cmp::Reverse;

use super::options::CsvOptions;
use super::sample::Sample;
use super::splitter::Dialect;
use crate::connectors::source::Problem;
use crate::connectors::source::title::{Outline, SAMPLE_ROWS};

const USUAL: [u8; 4] = *b",;\t|";

/// `named` is the delimiter that the file's extension stands for. It settles a draw.
pub fn recognise(text: &[u8], is_all: bool, options: &CsvOptions, named: Option<u8>) -> Result<u8, Problem> {
    let samples = samples(text, is_all, options);
    let tables = || samples.iter().map(|sample| (sample, sample.table(options.may_have_title())));
    let score = |(sample, table): (&Sample, &[Outline])| {
        let header = table.first().filter(|header| header.cells > 1)?;
        Some((as_wide_as(header, table), Reverse(sample.quotes_in_cells), Some(sample.delimiter) == named))
    };
    let top = tables().filter_map(score).max();
    let mut best = tables().filter(|table| top.is_some() && score(*table) == top).map(|(sample, _)| sample.delimiter);
    match (best.next(), best.next()) {
        (Some(one), Some(other)) => Err(Problem::AmbiguousDelimiter(one.into(), other.into())),
        (Some(delimiter), None) => Ok(delimiter),
        (None, _) => match tables().find(|(_, rows)| has_table_below_first_line(rows)) {
            Some((sample, _)) => Err(Problem::Title(sample.delimiter.into())),
            None => Ok(named.unwrap_or(b',')),
        },
    }
}

/// Whether text that is not named as CSV is plainly a table. Prose has a space after each comma, and is none.
pub fn is_table(text: &[u8], is_all: bool) -> bool {
    const ENOUGH_BYTES: usize = 64 << 10;
    let (top, options) = (&text[..text.len().min(ENOUGH_BYTES)], CsvOptions::default());
    samples(top, is_all && top.len() == text.len(), &options).iter().any(|sample| {
        let table = sample.table(true);
        let rows = table.iter().filter(|row| row.cells > 0 || !row.is_empty()).count();
        table.first().is_some_and(|header| header.filled > 1 && rows > 1 && as_wide_as(header, table) == rows)
            && !is_spaced(top, options.dialect(sample.delimiter))
    })
}

/// Whether a space follows each delimiter of the first line, and most of those in the lines below.
pub fn is_spaced(text: &[u8], dialect: Dialect) -> bool {
    let mut lines = text.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty()).take(SAMPLE_ROWS);
    let first = lines.next().map_or(Vec::new(), |line| spaces_after_delimiters(line, dialect));
    if first.is_empty() || first.contains(&false) {
        return false;
    }
    let below: Vec<_> = lines.map(|line| spaces_after_delimiters(line, dialect)).collect();
    let count = |has_space| below.iter().flatten().filter(|found| **found == has_space).count();
    below.is_empty() || count(true) > count(false)
}

/// For each delimiter that has a value after it, whether a space comes first.
fn spaces_after_delimiters(line: &[u8], dialect: Dialect) -> Vec<bool> {
    let (mut found, mut in_quotes) = (Vec::new(), false);
    for (byte, next) in line.iter().copied().zip(line.iter().copied().skip(1)) {
        in_quotes ^= Some(byte) == dialect.quote;
        if !in_quotes && byte == dialect.delimiter && next != dialect.delimiter {
            found.push(next == b' ');
        }
    }
    found
}

fn samples(text: &[u8], is_all: bool, options: &CsvOptions) -> Vec<Sample> {
    let present = USUAL.into_iter().filter(|delimiter| memchr::memchr(*delimiter, text).is_some());
    present.map(|delimiter| Sample::of(text, is_all, options.dialect(delimiter))).collect()
}

fn as_wide_as(row: &Outline, rows: &[Outline]) -> usize {
    rows.iter().filter(|other| other.cells == row.cells).count()
}

/// One row is too few to say.
fn has_table_below_first_line(rows: &[Outline]) -> bool {
    let most = (rows.iter().filter(|row| row.cells > 0).count() / 2).max(2);
    rows.first().is_some_and(|first| first.cells == 1)
        && rows.iter().any(|row| row.cells > 1 && as_wide_as(row, rows) >= most)
}
