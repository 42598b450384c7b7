//! Runs a loaded pipeline, or only its preflight checks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use faucet_core::check::{CheckContext, CheckReport};
use faucet_core::{CancellationToken, FaucetError, FileStateStore, Pipeline, StateStore};

use super::guard::Guard;
use super::{SinkConfig, SourceConfig};

#[derive(Clone)]
pub struct Plan {
    pub name: Option<String>,
    pub source: SourceConfig,
    pub sink: SinkConfig,
    /// The folder of the bookmarks.
    pub state: Option<PathBuf>,
}

pub struct Ending {
    /// How many records the sink has flushed.
    pub records: usize,
    pub was_cancelled: bool,
}

impl Plan {
    pub async fn run(mut self, cancel: CancellationToken) -> Result<Ending, FaucetError> {
        let key = self.state_key()?;
        let store = self.state.as_ref().map(|folder| Arc::new(FileStateStore::new(folder)));
        let mut _lock = None;
        if let (Some(store), Some(key)) = (&store, &key) {
            _lock = Some(lock(store.root(), key)?);
            if store.get(key).await?.is_some_and(|bookmark| self.source.is_resumed_by(&bookmark)) {
                self.sink.stop_replacing();
            }
        }
        self.time_bookmarks();
        let (source, sink) = (self.source.build()?, self.sink.build()?);
        let guard = Guard::new(&*source, &*sink, key, self.sink.replaces());
        let mut pipeline = Pipeline::new(&guard, &guard).with_cancel(cancel);
        if let Some(store) = store {
            pipeline = pipeline.with_state_store(store);
        }
        pipeline.run().await?;
        let was_cancelled = !guard.has_ended.load(Relaxed);
        if !was_cancelled {
            sink.end_run().await?;
        }
        Ok(Ending { records: guard.flushed.load(Relaxed), was_cancelled })
    }

    /// It changes neither the output nor a bookmark.
    pub async fn check(&self) -> Result<Vec<(&'static str, CheckReport)>, FaucetError> {
        let context = CheckContext::default();
        let mut reports = vec![
            ("source", self.source.build()?.check(&context).await?),
            ("sink", self.sink.build()?.check(&context).await?),
        ];
        if let Some(folder) = &self.state {
            let probe = crate::CsvSink::new(crate::CsvSinkConfig::new(folder.join("bookmark").display().to_string()));
            reports.push(("state", faucet_core::Sink::check(&probe, &context).await?));
        }
        Ok(reports)
    }

    /// Pipelines with names of their own can share a folder.
    fn state_key(&self) -> Result<Option<String>, FaucetError> {
        let prefix =
            self.name.as_ref().map(|name| crate::connectors::source::key_part(name, name) + ":").unwrap_or_default();
        Ok(self.source.build()?.state_key().map(|key| prefix + &key))
    }

    /// Each bookmark brings a flush, which ends a rolling part, and lets a replacing run take the old output's place.
    fn time_bookmarks(&mut self) {
        let Some(between) = self.source.checkpoint_records() else { return };
        let has_old_output = self.sink.path().is_none_or(|path| fs::metadata(path).is_ok_and(|old| old.len() > 0));
        match &self.sink {
            SinkConfig::Rolling(_, rolling) => {
                *between = between.checked_next_multiple_of(rolling.max_records_per_file as u64).unwrap_or(0)
            }
            sink if sink.replaces() && has_old_output => *between = 0,
            _ => {}
        }
    }
}

/// Two runs from one bookmark would both send its rows.
fn lock(folder: &Path, key: &str) -> Result<File, FaucetError> {
    let failure = |cause: &dyn std::fmt::Display| FaucetError::State(format!("{}: {cause}", folder.display()));
    let file =
        fs::create_dir_all(folder).and_then(|()| File::create(folder.join(format!(".{}.lock", key.replace(':', "-")))));
    let file = file.map_err(|error| failure(&error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(failure(&"another run is using this bookmark")),
        Err(TryLockError::Error(error)) => Err(failure(&error)),
    }
}
