//! Rows that may not be what they seem. Each is settled by a setting, refused, or read with one warning.

use std::collections::HashSet;
use std::fmt::Display;

use super::options::CsvOptions;
use super::splitter::Splitter;
use crate::common::bom::BOM;
use crate::connectors::source::Problem;
use crate::connectors::source::names::unnamed_notice;

pub struct Doubts {
    file: String,
    options: CsvOptions,
    /// The header's cells as the file has them, the same sorted, and their length in all.
    header: Vec<Vec<u8>>,
    sorted_header: Vec<Vec<u8>>,
    header_bytes: Option<usize>,
    /// Warnings about the top of the file. They wait, since a run that resumes further down has no use for them.
    notices: Vec<String>,
    warned: HashSet<Doubt>,
}

#[derive(Eq, Hash, PartialEq)]
enum Doubt {
    EmptyRow,
    SecondHeader,
    Nuls,
    Unnamed(usize),
}

impl Doubts {
    pub fn new(file: &str, options: &CsvOptions) -> Self {
        Self {
            file: file.to_owned(),
            options: options.clone(),
            header: Vec::new(),
            sorted_header: Vec::new(),
            header_bytes: None,
            notices: Vec::new(),
            warned: HashSet::new(),
        }
    }

    pub fn learn_header(&mut self, row: &Splitter) {
        self.header = row.cells().map(Vec::from).collect();
        self.sorted_header = self.header.clone();
        self.sorted_header.sort_unstable();
        self.header_bytes = Some(row.text().len());
    }

    pub fn add_notice(&mut self, notice: impl Display) {
        self.notices.push(format!("{}: {notice}", self.file));
    }

    pub fn give_notices(&mut self) {
        self.notices.drain(..).for_each(|notice| tracing::warn!("{notice}"));
    }

    pub fn drop_notices(&mut self) {
        self.notices.clear();
    }

    /// In a table of one column, some programs write an empty value just so.
    pub fn skips_blank_line(&self, width: usize) -> Result<bool, Problem> {
        match self.options.ignore_blank_lines {
            None if width == 1 => self.options.ignore_empty_rows.ok_or(Problem::BlankOrEmpty),
            given => Ok(given.unwrap_or(true)),
        }
    }

    /// A sink writes a record of empty values just so, and only the user knows which this is.
    pub fn skips_empty_row(&mut self, line: u64) -> bool {
        if self.options.ignore_empty_rows.is_none() {
            let warning = "a row of only delimiters is read as a record; `ignore_empty_rows` skips such rows";
            self.warn(Doubt::EmptyRow, line, warning);
        }
        self.options.ignore_empty_rows == Some(true)
    }

    /// Files that were joined each bring their header, and perhaps a byte order mark.
    #[inline]
    pub fn skips_as_header(&mut self, row: &Splitter, line: u64) -> Result<bool, Problem> {
        let text = row.text();
        if Some(text.len()) != self.header_bytes && !text.starts_with(BOM) {
            return Ok(false);
        }
        let Some(is_in_order) = self.order_of_names(row) else { return Ok(false) };
        match self.options.ignore_repeated_headers {
            Some(false) => Ok(false),
            Some(true) if is_in_order => Ok(true),
            None if self.options.is_literal() => {
                let warning = "a row that repeats the header is read as a record; `ignore_repeated_headers` skips it";
                self.warn(Doubt::SecondHeader, line, warning);
                Ok(false)
            }
            _ => Err(Problem::SecondHeader { is_in_order, setting: "ignore_repeated_headers" }),
        }
    }

    /// If the row's cells are the header's names, whether they are in the same order.
    fn order_of_names(&self, row: &Splitter) -> Option<bool> {
        let mut rest = row.cells();
        let first = rest.next()?;
        // After a mark, the parser takes quotes for text.
        let first = match first.strip_prefix(BOM) {
            Some([b'"', name @ .., b'"'] | name) => name,
            None => first,
        };
        self.sorted_header.binary_search_by(|name| name.as_slice().cmp(first)).ok()?;
        let mut cells: Vec<&[u8]> = std::iter::once(first).chain(rest).collect();
        let is_in_order = cells == self.header;
        cells.sort_unstable();
        (cells == self.sorted_header).then_some(is_in_order)
    }

    /// For a row with a run of NULs in a cell.
    pub fn accept_nuls(&mut self, line: u64) -> Result<(), Problem> {
        if !self.options.is_literal() {
            return Err(Problem::NulRun);
        }
        self.warn(Doubt::Nuls, line, "a run of NUL bytes is read as text; a crash or a broken copy leaves such runs");
        Ok(())
    }

    pub fn note_unnamed(&mut self, column: usize, name: &str, line: u64) {
        if !self.warned.contains(&Doubt::Unnamed(column)) {
            self.warn(Doubt::Unnamed(column), line, unnamed_notice(name));
        }
    }

    fn warn(&mut self, doubt: Doubt, line: u64, warning: impl Display) {
        if self.warned.insert(doubt) {
            tracing::warn!("{}, line {line}: {warning}", self.file);
        }
    }
}

/// One NUL alone is plain text.
pub fn has_nul_run(text: &[u8]) -> bool {
    memchr::memchr(0, text).is_some_and(|first| memchr::memmem::find(&text[first..], b"\0\0").is_some())
}
