//! Runs the file's blocking calls on tokio's blocking threads, one at a time.
//!
//! A job's handle is kept here and not in the caller's future, so a future that is dropped loses no result.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::task::{JoinError, JoinHandle, spawn_blocking};

use super::table::Table;
use super::{CsvSinkConfig, SinkError};
use crate::file::{FileOptions, Output, Piece};

pub(super) struct BackgroundFile {
    path: PathBuf,
    /// Shared with the jobs.
    slot: Arc<Mutex<Slot>>,
    opening: Option<JoinHandle<Result<Table, SinkError>>>,
    /// It gives its piece's buffer back.
    writing: Option<JoinHandle<Result<Vec<u8>, SinkError>>>,
    spare: Vec<u8>,
    /// The error that lost accepted rows. No later call may succeed without them (FAULT-1).
    failure: Option<String>,
}

enum Slot {
    Unopened,
    Open(Box<Output>),
    Closed,
}

impl BackgroundFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            slot: Arc::new(Mutex::new(Slot::Unopened)),
            opening: None,
            writing: None,
            spare: Vec::new(),
            failure: None,
        }
    }

    /// After an error nothing is open, and it may be called again.
    pub async fn open(&mut self, config: &CsvSinkConfig, options: &FileOptions) -> Result<Table, SinkError> {
        let job = self.opening.get_or_insert_with(|| {
            let (slot, config, options) = (Arc::clone(&self.slot), config.clone(), options.clone());
            spawn_blocking(move || {
                let mut slot = lock(&slot);
                if matches!(*slot, Slot::Closed) {
                    return Err(SinkError::Finished(options.path));
                }
                let (table, output) = Table::open(&config, &options)?;
                *slot = Slot::Open(Box::new(output));
                Ok(table)
            })
        });
        let result = job.await;
        self.opening = None;
        result.unwrap_or_else(|error| Err(self.interrupted(error)))
    }

    pub fn start_writing(&mut self, piece: Piece) {
        self.start(|slot| {
            if let Slot::Open(output) = slot {
                output.write(&piece)?;
            }
            Ok(piece.text)
        });
    }

    pub fn start_flushing(&mut self, piece: Piece) {
        self.start(|slot| {
            if let Slot::Open(output) = slot {
                output.flush(&piece, false)?;
            }
            Ok(piece.text)
        });
    }

    /// Flushes the `last_piece`, if the run has one, and frees the path (FAULT-5).
    pub fn start_closing(&mut self, last_piece: Option<Piece>, must_replace: bool) {
        self.start(move |slot| {
            if let Slot::Open(mut output) = std::mem::replace(slot, Slot::Closed)
                && let Some(piece) = last_piece
            {
                output.flush(&piece, must_replace)?;
            }
            Ok(Vec::new())
        });
    }

    /// The caller has waited for the job before.
    fn start(&mut self, job: impl FnOnce(&mut Slot) -> Result<Vec<u8>, SinkError> + Send + 'static) {
        let slot = Arc::clone(&self.slot);
        self.writing = Some(spawn_blocking(move || job(&mut lock(&slot))));
    }

    /// Waits for the job under way, if any.
    pub async fn wait(&mut self) -> Result<(), SinkError> {
        let Some(job) = &mut self.writing else { return self.check_health() };
        let result = job.await.unwrap_or_else(|error| Err(self.interrupted(error)));
        self.writing = None;
        self.spare = result.inspect_err(|error| self.failure = Some(error.to_string()))?;
        Ok(())
    }

    /// The last piece's buffer, to be used again.
    pub fn take_spare(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.spare)
    }

    /// Fails if a job is known to have failed.
    pub fn check_health(&self) -> Result<(), SinkError> {
        match &self.failure {
            Some(cause) => Err(SinkError::Failed(cause.clone())),
            None => Ok(()),
        }
    }

    fn interrupted(&self, error: JoinError) -> SinkError {
        SinkError::io(&self.path)(error.into())
    }
}

impl Drop for BackgroundFile {
    fn drop(&mut self) {
        // The path must be free when this returns (FAULT-5), so it waits for a job that is under way.
        *lock(&self.slot) = Slot::Closed;
    }
}

fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}
