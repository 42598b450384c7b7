//! The first rows of a text, as one delimiter splits them.

use super::splitter::{Dialect, Splitter};
use crate::connectors::source::Problem;
use crate::connectors::source::title::{self, Opening, Outline, SAMPLE_ROWS};

pub struct Sample {
    pub delimiter: u8,
    /// A blank line has no cells, and nor has a row whose quotes do not fit.
    pub rows: Vec<Outline>,
    /// Where in the text each row starts.
    pub starts: Vec<usize>,
    /// A wrong delimiter leaves quotes inside cells.
    pub quotes_in_cells: usize,
}

impl Sample {
    /// `is_all` says that nothing follows `text`.
    pub fn of(text: &[u8], is_all: bool, dialect: Dialect) -> Self {
        let mut splitter = Splitter::new(dialect);
        let mut sample =
            Self { delimiter: dialect.delimiter, rows: Vec::new(), starts: Vec::new(), quotes_in_cells: 0 };
        let mut start = 0;
        while start < text.len() && sample.rows.len() < SAMPLE_ROWS {
            let rest = &text[start..];
            let line = &rest[..memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())];
            let (outline, length) = if line.iter().all(|byte| *byte == b' ') {
                (Outline::default(), line.len())
            } else {
                match splitter.split(rest, is_all) {
                    Ok(Some(split)) => {
                        let quotes = splitter.text().iter().filter(|byte| Some(**byte) == dialect.quote);
                        sample.quotes_in_cells += quotes.count();
                        (Outline::new(splitter.ends().len(), splitter.cells().enumerate()), split.length)
                    }
                    Err(Problem::StrayQuote) => (Outline::new(0, [(0, line)]), line.len()),
                    Ok(None) | Err(_) => break,
                }
            };
            sample.rows.push(outline);
            sample.starts.push(start);
            start += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        sample
    }

    /// The rows from the header on. `may_have_title` is false where the settings say where the table starts.
    pub fn table(&self, may_have_title: bool) -> &[Outline] {
        let rows = &self.rows[self.rows.iter().position(|row| !row.is_empty()).unwrap_or(0)..];
        match title::opening(rows) {
            Opening::Title(count) if may_have_title => &rows[count..],
            _ => rows,
        }
    }
}
