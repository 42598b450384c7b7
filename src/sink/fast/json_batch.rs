//! A whole batch of JSON Lines, through the text feed.

use crate::sink::SinkError;
use crate::sink::table::{Batch, Table};

impl Table {
    /// Writes one batch that is given as JSON Lines, and returns how many records it had.
    pub fn write_json_lines(&mut self, lines: &[u8]) -> Result<usize, SinkError> {
        let mut batch = self.begin_batch();
        batch.add_json_lines(lines)?;
        if batch.must_start_over() {
            batch.add_json_lines(lines)?;
        }
        let records = batch.records;
        if records > 0 {
            batch.accept()?; // BATCH-2
        }
        Ok(records)
    }
}

impl Batch<'_> {
    pub fn add_json_lines(&mut self, lines: &[u8]) -> Result<(), SinkError> {
        let table = &mut *self.table;
        let width = table.columns.len();
        let written = table.text_feed.write(&mut table.columns, &mut table.text, lines);
        self.records = written.map_err(|bad| table.refusal(bad))?;
        self.has_short_rows = table.columns.len() > width;
        Ok(())
    }
}
