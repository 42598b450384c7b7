//! Gathers a library's batches into pages.

use std::sync::Arc;

use arrow_array::{Array, ArrayRef, RecordBatch};
use serde_json::Value;

use super::column::Column;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::{Problem, SourceError, weight};

/// A library's batches are at most this large, whatever the page size.
const MAX_ROWS: usize = 1 << 16;

pub struct Pages<'a, 'b> {
    job: &'a mut Job<'b>,
    /// How many rows to ask the library for.
    pub rows_at_once: usize,
    page: Page,
}

struct Page {
    table: Arc<Column>,
    batches: Vec<RecordBatch>,
    weight: usize,
}

impl<'a, 'b> Pages<'a, 'b> {
    /// `row_weight` is by the file's own statistics.
    pub fn new(table: Column, row_weight: usize, job: &'a mut Job<'b>) -> Self {
        let rows_at_once = job.batch_size().min(MAX_ROWS).min(weight::FULL_PAGE / row_weight.max(1)).max(1);
        Self { job, rows_at_once, page: Page { table: table.into(), batches: Vec::new(), weight: 0 } }
    }

    pub fn push(&mut self, batch: RecordBatch) -> Result<(), Problem> {
        let batch_weight: usize = batch.columns().iter().map(weight_of).sum();
        self.page.batches.push(batch);
        self.page.weight += batch_weight;
        let rows = self.page.count();
        let has_room_for_another = rows + self.rows_at_once <= self.job.batch_size()
            && !self.job.is_page_full(rows, self.page.weight + batch_weight);
        if has_room_for_another {
            return Ok(());
        }
        let next = Page { table: Arc::clone(&self.page.table), batches: Vec::new(), weight: 0 };
        self.job.send(std::mem::replace(&mut self.page, next))
    }

    /// Holds what was read against the count in the file's footer, which some writers leave at 0.
    pub fn finish(self, stated_rows: u64, format: &'static str) -> Result<(), Problem> {
        let names = self.page.table.names();
        self.job.send(self.page)?;
        let rows = self.job.sent();
        if stated_rows != 0 && stated_rows != rows {
            return Err(Problem::malformed(format)(format!("it should have {stated_rows} rows, and has {rows}")));
        }
        self.job.end_table(names)
    }
}

impl Batch for Page {
    fn count(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    fn weight(&self) -> usize {
        self.weight
    }

    fn starts_as_values(&self) -> bool {
        true
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let mut records = Vec::with_capacity(self.count());
        for batch in self.batches {
            records.extend(self.table.objects(batch.columns(), batch.num_rows()).map_err(Problem::from)?);
        }
        Ok(records)
    }
}

fn weight_of(column: &ArrayRef) -> usize {
    let (mut unvisited, mut total) = (vec![column.to_data()], 0);
    while let Some(data) = unvisited.pop() {
        total += weight::of(data.buffers().iter().map(|buffer| buffer.len()).sum(), data.len());
        unvisited.extend_from_slice(data.child_data());
    }
    total
}
