//! Runs an [`Output`]'s blocking calls on tokio's blocking threads, one at a time.
//!
//! A job's handle is kept here and not in the caller's future, so a future that is dropped loses no result.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tokio::task::{JoinError, JoinHandle, spawn_blocking};

use super::{Output, OutputError, Piece};
use crate::common::mutex::lock;

/// Opening it also gives the writer's own state, a `T`, or fails with the writer's own error, an `E`.
pub(crate) struct BackgroundFile<T, E> {
    path: PathBuf,
    /// Shared with the jobs.
    slot: Arc<Mutex<Slot>>,
    opening: Option<JoinHandle<Result<T, E>>>,
    /// It gives its piece's buffer back.
    writing: Option<JoinHandle<Result<Vec<u8>, OutputError>>>,
    spare: Vec<u8>,
    /// The error that lost unflushed text. No later call may succeed without it (FAULT-1).
    failure: Option<String>,
}

enum Slot {
    Unopened,
    Open(Box<Output>),
    Closed,
}

impl<T: Send + 'static, E: From<OutputError> + Send + 'static> BackgroundFile<T, E> {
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

    /// Runs the blocking call `open`. After an error nothing is open, and it may be tried again.
    pub async fn open(&mut self, open: impl FnOnce() -> Result<(T, Output), E> + Send + 'static) -> Result<T, E> {
        let job = self.opening.get_or_insert_with(|| {
            let (slot, path) = (Arc::clone(&self.slot), self.path.clone());
            spawn_blocking(move || {
                let mut slot = lock(&slot);
                if matches!(*slot, Slot::Closed) {
                    return Err(OutputError::Closed(path).into());
                }
                let (state, output) = open()?;
                *slot = Slot::Open(Box::new(output));
                Ok(state)
            })
        });
        let result = job.await;
        self.opening = None;
        result.unwrap_or_else(|error| Err(self.interrupted(error).into()))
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
    fn start(&mut self, job: impl FnOnce(&mut Slot) -> Result<Vec<u8>, OutputError> + Send + 'static) {
        let slot = Arc::clone(&self.slot);
        self.writing = Some(spawn_blocking(move || job(&mut lock(&slot))));
    }

    /// Waits for the job under way, if any.
    pub async fn wait(&mut self) -> Result<(), OutputError> {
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
    pub fn check_health(&self) -> Result<(), OutputError> {
        match &self.failure {
            Some(cause) => Err(OutputError::Failed(cause.clone())),
            None => Ok(()),
        }
    }

    fn interrupted(&self, error: JoinError) -> OutputError {
        OutputError::io(&self.path)(error.into())
    }
}

impl<T, E> Drop for BackgroundFile<T, E> {
    fn drop(&mut self) {
        // The path must be free when this returns (FAULT-5), so it waits for a job that is under way.
        *lock(&self.slot) = Slot::Closed;
    }
}
