//! The story of a run.
//!
//! 1. **Open.** The run takes the path, and looks at the text that is there.
//! 2. **Columns.** A header or the config gives them. If neither does, the first batch will.
//! 3. **Rows.** Each batch becomes text in memory, and is accepted or refused as a whole.
//! 4. **Flush.** Accepted text goes to the file in pieces, and a flush makes it durable.
//!
//! Only opening touches the disk here. The pieces go to an [`Output`], which keeps the rules about crashes.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::Value;

use super::cells::Dialect;
use super::columns::Columns;
use super::error::listed;
use super::existing::Existing;
use super::fast::{TextFeed, ValueFeed, write_with_helpers};
use super::rows::{self, BadRecord};
use super::widen::Widening;
use super::{CsvSinkConfig, OnUnknownField, RecordProblem, SinkError, opening};
use crate::file::{FileOptions, Output, Piece, Rewrite};

/// How many bytes gather before they go to the file without waiting for a flush.
const PIECE_BYTES: usize = 1 << 20;

/// The columns of a run, and its accepted rows that have not yet gone to the file.
pub(crate) struct Table {
    pub(super) config: CsvSinkConfig,
    pub(super) dialect: Dialect,
    pub(super) columns: Columns,
    /// The accepted rows, followed by those of the batch under way.
    pub(super) text: Vec<u8>,
    /// The file as the run found it, until the first batch is accepted.
    pub(super) existing: Option<Existing>,
    /// How many cells the file's rows have; 0 before it has any.
    file_width: usize,
    /// The late fields that a warning has named.
    pub(super) warned: HashSet<String>,
    value_feed: ValueFeed,
    pub(super) text_feed: TextFeed,
}

// 1 and 2: opening, and the columns that are known by then.
impl Table {
    /// Blocks. No byte of the file changes yet (REPLACE-3, APPEND-2).
    pub fn open(config: &CsvSinkConfig, options: &FileOptions) -> Result<(Self, Output), SinkError> {
        config.validate()?; // CONFIG-2, DELIM-2
        let output = Output::open(options)?; // PATH-1, FAULT-2, FAULT-5
        let existing = Existing::of(&output, config)?; // APPEND-6, ENC-3
        Ok((Self::new(config, existing)?, output))
    }

    /// A table whose rows will follow the `existing` text.
    pub fn new(config: &CsvSinkConfig, existing: Existing) -> Result<Self, SinkError> {
        let names = opening::known_columns(config, &existing) // APPEND-3, COL-6
            .map_err(|problem| SinkError::Append { path: config.path.clone().into(), problem })?;
        let own_ending: &[u8] = if config.spreadsheet { b"\r\n" } else { b"\n" }; // ROW-2, SHEET-1
        let dialect = Dialect {
            delimiter: config.delimiter,
            line_ending: existing.line_ending.unwrap_or(own_ending), // APPEND-4
            guards_formulas: config.spreadsheet,
        };
        Ok(Self {
            config: config.clone(),
            dialect,
            columns: Columns::new(names, config),
            text: Vec::new(),
            file_width: existing.width,
            existing: Some(existing),
            warned: HashSet::new(),
            value_feed: ValueFeed::new(dialect),
            text_feed: TextFeed::new(dialect),
        })
    }

    /// Whether the file had no text, and nothing has been accepted since.
    pub fn is_fresh(&self) -> bool {
        self.existing.as_ref().is_some_and(|existing| !existing.has_text)
    }

    fn path(&self) -> PathBuf {
        self.config.path.clone().into()
    }
}

/// A batch under way. Unless it is accepted, dropping it takes back its rows and columns (BATCH-5).
pub(super) struct Batch<'a> {
    pub table: &'a mut Table,
    /// Where its rows start in the table's text.
    start: usize,
    /// How many records have been added.
    pub records: usize,
    /// Whether a column was added after some of its rows were written.
    pub has_short_rows: bool,
}

// 3: rows.
impl Table {
    pub(super) fn begin_batch(&mut self) -> Batch<'_> {
        Batch { start: self.text.len(), table: self, records: 0, has_short_rows: false }
    }

    /// For the end of a replacing run: known columns get their header even if no record came (REPLACE-2).
    pub fn accept_header(&mut self) -> Result<(), SinkError> {
        if self.config.write_headers && !self.columns.is_empty() { self.begin_batch().accept() } else { Ok(()) }
    }

    pub(super) fn refusal(&self, bad: BadRecord) -> SinkError {
        SinkError::Record { path: self.path(), record: bad.index + 1, problem: bad.problem }
    }
}

impl Batch<'_> {
    /// Adds one row for each record, in order (ROW-1).
    ///
    /// [`rows::write_record`] says what a row is. The tuned feed writes the same bytes sooner, and stops
    /// at any record that calls for a decision: one with a new key, or one that is not an object.
    pub fn add_records(&mut self, records: &[Value], may_use_helpers: bool) -> Result<(), SinkError> {
        let table = &mut *self.table;
        let mut done = if may_use_helpers {
            write_with_helpers(&mut table.value_feed, &table.columns, &mut table.text, records)
        } else {
            table.value_feed.write(&table.columns, &mut table.text, records)
        };
        while let Some(record) = records.get(done) {
            let (index, width) = (self.records + done, table.columns.len());
            rows::write_record(table.dialect, &mut table.columns, &mut table.text, record, index)
                .map_err(|problem| table.refusal(BadRecord { index, problem }))?;
            self.has_short_rows |= index > 0 && table.columns.len() > width;
            done += 1;
            done += table.value_feed.write(&table.columns, &mut table.text, &records[done..]);
        }
        self.records += records.len();
        Ok(())
    }

    /// Every row needs a cell for each column (ROW-2). If some came too early for that, this discards the
    /// rows and keeps the columns, and the caller adds the same records again.
    pub fn must_start_over(&mut self) -> bool {
        if self.has_short_rows {
            self.table.text.truncate(self.start);
            self.records = 0;
        }
        std::mem::take(&mut self.has_short_rows)
    }

    pub fn column_names(&self) -> Vec<String> {
        self.table.columns.names.iter().cloned().collect()
    }

    /// Fails if the batch must be refused.
    pub fn check(&mut self) -> Result<(), SinkError> {
        let table = &*self.table;
        if table.columns.is_empty() {
            return Err(SinkError::NoColumns(table.path())); // BATCH-4
        }
        if let Some(existing) = &table.existing {
            opening::check_fit(&table.config, existing, &table.columns) // APPEND-6
                .map_err(|problem| SinkError::Append { path: table.path(), problem })?;
        }
        let new_rows = &table.text[self.start..];
        if let Some((field, character)) = rows::unwritable(&table.config, &table.columns, table.file_width, new_rows) {
            let encoding = table.config.encoding.name();
            return Err(SinkError::Unencodable { path: table.path(), field, character, encoding }); // ENC-2
        }
        self.report_late_fields()
    }

    fn report_late_fields(&mut self) -> Result<(), SinkError> {
        let table = &mut *self.table;
        let Some(index) = table.columns.first_late_record else { return Ok(()) };
        let late = table.columns.late_keys.iter();
        if table.config.on_unknown_field == OnUnknownField::Error {
            let problem = RecordProblem::LateFields(late.cloned().collect());
            return Err(table.refusal(BadRecord { index, problem })); // LATE-3
        }
        let unreported: Vec<String> = late.filter(|key| !table.warned.contains(*key)).cloned().collect();
        if !unreported.is_empty() {
            // LATE-2
            tracing::warn!("dropping fields that are not columns of {}: {}", table.config.path, listed(&unreported));
            table.warned.extend(unreported);
        }
        Ok(())
    }

    /// Makes the batch's rows and columns the table's, unless it must be refused.
    pub fn accept(mut self) -> Result<(), SinkError> {
        self.check()?;
        let table = &mut *self.table;
        if let Some(existing) = table.existing.take() {
            opening::insert(&table.config, &existing, table.dialect, &table.columns, &mut table.text); // COL-4
            if existing.width == 0 {
                table.file_width = table.columns.len();
            }
        }
        table.columns.accept();
        self.start = table.text.len();
        Ok(())
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.table.text.truncate(self.start);
        self.table.columns.end_batch();
        self.table.text_feed.forget_columns_past(self.table.columns.len());
    }
}

// 4: handing text to the file.
impl Table {
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn has_text(&self) -> bool {
        !self.text.is_empty()
    }

    /// Whether enough has gathered to be written before any flush, so that memory stays bounded.
    pub fn has_full_piece(&self) -> bool {
        self.text.len() >= PIECE_BYTES
    }

    /// Hands over the accepted text, and goes on in the `spare` buffer. If the table has outgrown the
    /// file, the piece asks for a widening, which the next flush makes (LATE-4).
    pub fn take_piece(&mut self, mut spare: Vec<u8>) -> Piece {
        let mut rewrite: Option<Box<dyn Rewrite>> = None;
        if self.existing.is_none() && self.columns.len() > self.file_width {
            let widening = Widening::new(self.dialect, &self.columns, self.file_width, self.config.write_headers);
            rewrite = Some(Box::new(widening));
        }
        spare.clear();
        Piece { text: std::mem::replace(&mut self.text, spare), rewrite }
    }

    /// The piece that ends a flush (FLUSH-1). After it, the file is as wide as the table.
    pub fn take_last_piece(&mut self, spare: Vec<u8>) -> Piece {
        let piece = self.take_piece(spare);
        if piece.rewrite.is_some() {
            self.file_width = self.columns.len();
        }
        piece
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_gather_to_a_mebibyte() {
        let is_full = |size: usize| {
            let mut table = Table::new(&CsvSinkConfig::new("o"), Existing::default()).unwrap();
            table.write_json_lines(format!(r#"{{"a":"{}"}}"#, "x".repeat(size)).as_bytes()).unwrap();
            table.has_full_piece()
        };
        assert!(!is_full((1 << 20) - 4) && is_full((1 << 20) - 3));
    }
}
