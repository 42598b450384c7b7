//! Where one file's records go: on to the feed, counted and sampled, or nowhere.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::oneshot;

use super::ledger::Mark;
use super::sample::Sample;
use crate::connectors::source::batch::{Batch, lines};
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Problem, SourceError};

pub struct Outlet<'a> {
    feed: &'a dyn Feed,
    columns: Option<Arc<[String]>>,
    /// How many of the next records an earlier run gave.
    to_skip: &'a Cell<u64>,
    is_at_start: Cell<bool>,
    taken: Cell<u64>,
    sent: Cell<usize>,
    /// One for each batch, from the thread that makes its records.
    samples: RefCell<Vec<mpsc::Receiver<Sample>>>,
}

impl<'a> Outlet<'a> {
    pub fn new(feed: &'a dyn Feed, mark: &Mark, to_skip: &'a Cell<u64>) -> Self {
        let columns = mark.columns().map(Arc::from);
        Self {
            feed,
            columns,
            to_skip,
            is_at_start: Cell::new(mark.records == 0),
            taken: Cell::new(0),
            sent: Cell::new(0),
            samples: RefCell::default(),
        }
    }

    pub fn sent(&self) -> usize {
        self.sent.get()
    }

    /// Adds its records to `mark`, and says how many went to the feed.
    pub fn close(self, mark: &mut Mark) -> usize {
        mark.records += self.taken.get();
        // A batch that fails has no sample, and ends the run before any later bookmark is stored.
        for sample in self.samples.into_inner().iter().flat_map(mpsc::Receiver::recv) {
            mark.sample.extend(sample);
        }
        self.sent.get()
    }
}

impl Feed for Outlet<'_> {
    fn records(&self, file: &str, batch: Box<dyn Batch>) -> Result<(), Problem> {
        let count = batch.count();
        if count == 0 {
            return self.feed.records(file, batch);
        }
        let skipped = self.to_skip.get().min(count as u64) as usize;
        self.to_skip.set(self.to_skip.get() - skipped as u64);
        self.taken.set(self.taken.get() + count as u64);
        self.sent.set(self.sent.get() + count - skipped);
        let (sample, receiver) = mpsc::channel();
        self.samples.borrow_mut().push(receiver);
        let batch = Box::new(Sampled {
            batch,
            columns: self.columns.clone(),
            is_first: self.is_at_start.take(),
            skipped,
            sample,
        });
        if skipped == count {
            return batch.into_json_lines().map(drop).map_err(|error| error.problem);
        }
        self.feed.records(file, batch)
    }

    fn empty_table(&self, file: &str, columns: Vec<String>) -> Result<(), Problem> {
        self.feed.empty_table(file, columns)
    }

    fn bookmark(&self, bookmark: Value) -> Result<oneshot::Receiver<()>, Problem> {
        self.feed.bookmark(bookmark)
    }

    fn sleep(&self, duration: Duration) -> Result<(), Problem> {
        self.feed.sleep(duration)
    }
}

struct Sampled {
    batch: Box<dyn Batch>,
    columns: Option<Arc<[String]>>,
    is_first: bool,
    skipped: usize,
    sample: mpsc::Sender<Sample>,
}

impl Batch for Sampled {
    fn count(&self) -> usize {
        self.batch.count() - self.skipped
    }

    fn weight(&self) -> usize {
        self.batch.weight()
    }

    fn starts_as_values(&self) -> bool {
        self.batch.starts_as_values()
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let mut records = self.batch.into_values()?;
        let chosen = Sample::places(records.len(), self.is_first).map(|place| records[place].to_string());
        let _run_has_failed = self.sample.send(Sample::of(chosen, self.columns.as_deref()));
        records.drain(..self.skipped);
        Ok(records)
    }

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        let mut text = self.batch.into_json_lines()?;
        let lines: Vec<&[u8]> = lines(&text).collect();
        let chosen = Sample::places(lines.len(), self.is_first).map(|place| lines[place]);
        let _run_has_failed = self.sample.send(Sample::of(chosen, self.columns.as_deref()));
        let skipped_bytes: usize = lines.iter().take(self.skipped).map(|line| line.len() + 1).sum();
        text.drain(..skipped_bytes);
        Ok(text)
    }
}

/// A feed that gives nothing to anybody, and notes whether any record is among those of `earlier`.
pub struct DryRun<'a> {
    earlier: &'a Mark,
    pub has_repeat: Cell<bool>,
    /// Kept apart, since a feed's own errors have no line.
    pub failure: RefCell<Option<SourceError>>,
}

impl<'a> DryRun<'a> {
    pub fn new(earlier: &'a Mark) -> Self {
        Self { earlier, has_repeat: Cell::new(false), failure: RefCell::new(None) }
    }
}

impl Feed for DryRun<'_> {
    fn records(&self, _: &str, batch: Box<dyn Batch>) -> Result<(), Problem> {
        match batch.into_json_lines() {
            Ok(text)
                if self.earlier.records > 0
                    && lines(&text).any(|line| self.earlier.sample.has(line, self.earlier.columns())) =>
            {
                self.has_repeat.set(true);
            }
            Ok(_) => return Ok(()),
            Err(error) => *self.failure.borrow_mut() = Some(error),
        }
        Err(Problem::Abandoned)
    }

    fn empty_table(&self, _: &str, _: Vec<String>) -> Result<(), Problem> {
        Ok(())
    }

    fn bookmark(&self, _: Value) -> Result<oneshot::Receiver<()>, Problem> {
        Err(Problem::Abandoned)
    }

    fn sleep(&self, _: Duration) -> Result<(), Problem> {
        Ok(())
    }
}

/// A dry run's warnings would come twice.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    tracing::dispatcher::with_default(&tracing::Dispatch::none(), work)
}
