//! The columns of a run and its accepted rows that are not yet on disk. No I/O happens here.

use std::collections::HashSet;
use std::path::PathBuf;

use super::encode::{BadRecord, Dialect, Encoder, Late, unguarded};
use super::error::listed;
use super::existing::Existing;
use super::scan::column_at_end;
use super::widen::Widening;
use super::{AppendProblem, CsvSinkConfig, OnUnknownField, RecordProblem, SinkError};
use crate::common::bom::BOM;
use crate::common::csv_settings::first_repeated;
use crate::file::{Piece, Rewrite};

/// How many bytes gather before they go to the file without waiting for a flush.
const PIECE_BYTES: usize = 1 << 20;

/// A batch is written in three moves: [`Self::begin`], encoding into `pending`, and [`Self::accept`].
/// One that is never accepted, because it failed or its future was dropped, is undone by the next move.
pub(crate) struct Table {
    pub encoder: Encoder,
    pub pending: Vec<u8>,
    accepted_bytes: usize,
    accepted_columns: usize,
    /// How many columns the file's rows have; 0 before it has any.
    file_columns: usize,
    /// The file as the run found it, until the first batch is accepted.
    existing: Option<Existing>,
    warned: HashSet<String>,
    config: CsvSinkConfig,
}

impl Table {
    pub fn new(config: &CsvSinkConfig, existing: Existing) -> Result<Self, SinkError> {
        let columns = known_columns(config, &existing)
            .map_err(|problem| SinkError::Append { path: config.path.clone().into(), problem })?;
        let own_ending: &[u8] = if config.spreadsheet { b"\r\n" } else { b"\n" };
        let dialect = Dialect {
            delimiter: config.delimiter,
            line_ending: existing.line_ending.unwrap_or(own_ending),
            guards_formulas: config.spreadsheet,
        };
        Ok(Self {
            accepted_columns: columns.len(),
            encoder: Encoder::new(dialect, columns),
            pending: Vec::new(),
            accepted_bytes: 0,
            file_columns: existing.width,
            existing: Some(existing),
            warned: HashSet::new(),
            config: config.clone(),
        })
    }

    pub fn begin(&mut self) {
        self.pending.truncate(self.accepted_bytes);
        self.encoder.reset(self.accepted_columns);
        let adds = self.accepted_columns == 0 || self.config.on_unknown_field == OnUnknownField::Widen;
        self.encoder.late = if adds { Late::Add } else { Late::Skip };
    }

    /// Whether the batch added columns since the encoder had `width`. If so its rows are of uneven
    /// length, and are discarded for the feed to encode again.
    pub fn must_repeat(&mut self, width: usize) -> bool {
        let grew = self.encoder.columns.len() > width;
        if grew {
            self.pending.truncate(self.accepted_bytes);
        }
        grew
    }

    /// Encodes and accepts a batch of JSON Lines, and returns how many records it had.
    pub fn write_json_lines(&mut self, text: &[u8]) -> Result<usize, SinkError> {
        self.begin();
        loop {
            let width = self.encoder.columns.len();
            let rows = self.encoder.encode_json_lines(&mut self.pending, text).map_err(|bad| self.refusal(bad))?;
            if rows == 0 {
                return Ok(0);
            }
            if !self.must_repeat(width) {
                return self.accept().map(|()| rows);
            }
        }
    }

    /// An encoder with which another thread can make rows for [`Self::accept_encoded`].
    pub fn encoder_copy(&mut self) -> Encoder {
        self.begin();
        self.encoder.clone()
    }

    /// Accepts rows that `copy` made without adding a column, unless the table has changed since or
    /// has yet to report a field that they leave out. `rows` comes back as a spare buffer.
    pub fn accept_encoded(&mut self, copy: &Encoder, rows: &mut Vec<u8>) -> bool {
        let is_current = self.existing.is_none() && copy.columns.len() == self.accepted_columns;
        if !is_current || !self.config.encoding.is_utf8() || !copy.skipped.iter().all(|name| self.warned.contains(name))
        {
            return false;
        }
        self.begin();
        if self.pending.is_empty() {
            std::mem::swap(&mut self.pending, rows)
        } else {
            self.pending.append(rows)
        }
        self.accepted_bytes = self.pending.len();
        true
    }

    pub fn refusal(&self, bad: BadRecord) -> SinkError {
        SinkError::Record { path: self.path(), record: bad.index + 1, problem: bad.problem }
    }

    /// Fails if the encoded batch must be refused.
    pub fn check(&mut self) -> Result<(), SinkError> {
        if self.encoder.columns.is_empty() {
            return Err(SinkError::NoColumns(self.path()));
        }
        if let Some(existing) = &self.existing {
            self.check_fit(existing).map_err(|problem| SinkError::Append { path: self.path(), problem })?;
        }
        if !self.config.encoding.is_utf8() {
            self.check_characters()?;
        }
        if self.encoder.skipped.is_empty() { Ok(()) } else { self.report_skipped() }
    }

    pub fn accept(&mut self) -> Result<(), SinkError> {
        self.check()?;
        if let Some(existing) = self.existing.take() {
            self.write_opening(&existing);
        }
        self.accepted_bytes = self.pending.len();
        self.accepted_columns = self.encoder.columns.len();
        Ok(())
    }

    /// Accepts the header alone, if the columns are known and nothing else was accepted.
    pub fn accept_header(&mut self) -> Result<(), SinkError> {
        self.begin();
        if self.accepted_columns > 0 && self.config.write_headers { self.accept() } else { Ok(()) }
    }

    /// Whether the file had no text, and nothing has been accepted since.
    pub fn is_fresh(&self) -> bool {
        self.existing.as_ref().is_some_and(|existing| !existing.has_text)
    }

    pub fn has_full_piece(&self) -> bool {
        self.accepted_bytes >= PIECE_BYTES
    }

    /// Hands over the accepted bytes, and goes on in `spare`. A piece that `flushes` settles any widening.
    pub fn take_piece(&mut self, mut spare: Vec<u8>, flushes: bool) -> Piece {
        self.begin();
        spare.clear();
        self.accepted_bytes = 0;
        let grew = self.existing.is_none() && self.accepted_columns > self.file_columns;
        let rewrite = grew.then(|| Box::new(self.widening()) as Box<dyn Rewrite>);
        if grew && flushes {
            self.file_columns = self.accepted_columns;
        }
        Piece { text: std::mem::replace(&mut self.pending, spare), rewrite }
    }

    fn widening(&self) -> Widening {
        let dialect = self.encoder.dialect;
        let header_suffix = self.config.write_headers.then(|| {
            let mut suffix = vec![dialect.delimiter];
            dialect.write_names(&mut suffix, self.encoder.columns.iter().skip(self.file_columns));
            suffix
        });
        Widening { delimiter: dialect.delimiter, width: self.accepted_columns, header_suffix }
    }

    /// Whether the first batch belongs after the existing text.
    fn check_fit(&self, existing: &Existing) -> Result<(), AppendProblem> {
        let (cells, width, configured) = (self.encoder.columns.len(), existing.width, self.config.delimiter);
        // A lone column may truly be named `a;b`. Then the records say so, and none is late.
        let has_late_field = cells > width || !self.encoder.skipped.is_empty();
        if has_late_field && let Some(found) = existing.other_delimiter(configured) {
            return Err(AppendProblem::OtherDelimiter { found, configured });
        }
        let declared = self.config.columns.as_ref().map_or(cells, Vec::len);
        if !self.config.write_headers && width > 0 && declared != width {
            return Err(AppendProblem::OtherWidth { cells: declared, width });
        }
        Ok(())
    }

    fn check_characters(&self) -> Result<(), SinkError> {
        let (charset, columns) = (self.config.encoding, &self.encoder.columns);
        let mut new_names = columns.iter().skip(self.file_columns).filter(|_| self.config.write_headers);
        let in_name = new_names.find_map(|name| Some((name, charset.first_unwritable(name)?.1)));
        let rows = String::from_utf8_lossy(&self.pending[self.accepted_bytes..]);
        let in_cell = charset
            .first_unwritable(&rows)
            .map(|(at, character)| (&columns[column_at_end(&rows.as_bytes()[..at], self.config.delimiter)], character));
        in_name.or(in_cell).map_or(Ok(()), |(field, character)| {
            Err(SinkError::Unencodable { path: self.path(), field: field.clone(), character, encoding: charset.name() })
        })
    }

    fn report_skipped(&mut self) -> Result<(), SinkError> {
        let skipped = self.encoder.skipped.iter();
        if self.config.on_unknown_field == OnUnknownField::Error {
            let problem = RecordProblem::LateFields(skipped.cloned().collect());
            return Err(self.refusal(BadRecord { index: self.encoder.first_skipped, problem }));
        }
        let unreported: Vec<&String> = skipped.filter(|name| !self.warned.contains(*name)).collect();
        if !unreported.is_empty() {
            tracing::warn!(
                "dropping fields that are not columns of {}: {}",
                self.config.path,
                listed(unreported.clone())
            );
            self.warned.extend(unreported.into_iter().cloned());
        }
        Ok(())
    }

    /// Puts what the file needs in front of the first batch: a line ending, a byte order mark, a header.
    fn write_opening(&mut self, existing: &Existing) {
        let dialect = self.encoder.dialect;
        let mut opening = Vec::new();
        if existing.width == 0 {
            self.file_columns = self.encoder.columns.len();
            if self.config.write_headers {
                dialect.write_names(&mut opening, &self.encoder.columns);
                dialect.end_row(&mut opening, 0);
            }
            quote_leading_bom(if self.config.write_headers { &mut opening } else { &mut self.pending }, dialect);
        }
        let charset = self.config.encoding;
        let lead = match existing {
            Existing { lacks_last_ending: true, .. } => dialect.line_ending,
            Existing { has_text: false, .. } if charset.is_utf16() || self.config.spreadsheet && charset.is_utf8() => {
                BOM
            }
            _ => &[],
        };
        self.pending.splice(..0, [lead, &opening].concat());
    }

    fn path(&self) -> PathBuf {
        self.config.path.clone().into()
    }
}

/// The columns that are settled before any record arrives.
fn known_columns(config: &CsvSinkConfig, existing: &Existing) -> Result<Vec<String>, AppendProblem> {
    let given = config.columns.clone().unwrap_or_default();
    if !config.write_headers || existing.width == 0 {
        return Ok(given);
    }
    let mut header = existing.header(config.delimiter)?;
    if config.spreadsheet {
        header = header.iter().map(|name| unguarded(name).to_owned()).collect();
        if let Some(name) = first_repeated(&header) {
            return Err(AppendProblem::RepeatedColumn(name.clone()));
        }
    }
    let present: HashSet<&String> = header.iter().collect();
    match given.into_iter().find(|name| !present.contains(name)) {
        Some(name) => Err(AppendProblem::MissingColumn(name)),
        None => Ok(header),
    }
}

/// Quotes the first cell of `text` if readers would take its start for a byte order mark.
fn quote_leading_bom(text: &mut Vec<u8>, dialect: Dialect) {
    if text.starts_with(BOM) {
        let end = memchr::memchr3(dialect.delimiter, b'\r', b'\n', text).unwrap_or(text.len());
        text.insert(end, b'"');
        text.insert(0, b'"');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(config: CsvSinkConfig, first: &str) -> Table {
        let mut table = Table::new(&config, Existing::default()).unwrap();
        table.write_json_lines(first.as_bytes()).unwrap();
        table
    }

    #[test]
    fn rows_gather_to_a_mebibyte() {
        let is_full = |size: usize| {
            table(CsvSinkConfig::new("o"), &format!(r#"{{"a":"{}"}}"#, "x".repeat(size))).has_full_piece()
        };
        assert!(!is_full((1 << 20) - 4) && is_full((1 << 20) - 3));
    }

    #[test]
    fn another_threads_rows_are_taken_unless_they_bring_news() {
        let takes = |table: &mut Table, text: &str| {
            let (mut copy, mut rows) = (table.encoder_copy(), Vec::new());
            copy.encode_json_lines(&mut rows, text.as_bytes()).unwrap();
            table.accept_encoded(&copy, &mut rows)
        };
        let (config, one, late) = (CsvSinkConfig::new("o"), r#"{"a":1}"#, r#"{"b":2}"#);
        let mut widening = table(config.clone(), one);
        assert!(takes(&mut widening, one) && !takes(&mut widening, late));
        assert_eq!(widening.take_piece(Vec::new(), true).text, b"a\n1\n1\n");
        let mut warning = table(config.clone().on_unknown_field(OnUnknownField::Warn), one);
        assert!(!takes(&mut warning, late));
        warning.write_json_lines(late.as_bytes()).unwrap();
        assert!(takes(&mut warning, late));
        assert!(!takes(&mut table(config.clone().columns(["a"]), ""), one));
        assert!(!takes(&mut table(config.encoding("ascii".parse().unwrap()), one), one));
    }
}
