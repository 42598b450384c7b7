//! The one runner: the command line, the harness and the golden tests all play scenarios through it.

mod folder;
mod play;
mod reading;
mod servers;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub use self::servers::OwnSftpServer;
use crate::suite::adapter::{Adapter, Connection, Wait};
use crate::suite::judge::{self, Judgement, Level};
use crate::suite::observation::Observation;
use crate::suite::scenario::Scenario;

pub struct Runner<'a> {
    pub adapter: &'a Adapter,
    pub level: Level,
    /// For each call.
    pub timeout: Duration,
    /// Leave each scenario's folder in place.
    pub keeps_files: bool,
    pub sftp_server: Option<OwnSftpServer>,
    /// Whether to give up, as after Ctrl-C.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    idle: Mutex<Vec<Box<dyn Connection>>>,
}

pub struct Played {
    pub observation: Observation,
    pub judgement: Judgement,
    pub kept_folder: Option<PathBuf>,
}

impl<'a> Runner<'a> {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    pub fn new(adapter: &'a Adapter) -> Self {
        Self {
            adapter,
            level: Level::Exact,
            timeout: Self::DEFAULT_TIMEOUT,
            keeps_files: false,
            sftp_server: None,
            stop: &|| false,
            idle: Mutex::default(),
        }
    }

    /// Checks that the implementation starts, and returns its version if it tells one.
    pub fn probe(&self) -> Result<Option<String>, String> {
        self.adapter.probe(self.start_up_wait())
    }

    pub fn play(&self, scenario: &Scenario) -> Played {
        if let Some(need) = self.adapter.lacks(scenario) {
            return Played {
                observation: Observation::default(),
                judgement: Judgement::unsupported(&need),
                kept_folder: None,
            };
        }
        let folder = match tempfile::Builder::new().prefix("sinkspec-").disable_cleanup(self.keeps_files).tempdir() {
            Ok(folder) => folder,
            Err(error) => return Played::broken(&format!("cannot make a temporary folder: {error}")),
        };
        let mut connection = self.idle().pop();
        let observation = play::play(self, scenario, folder.path(), &mut connection);
        self.idle().extend(connection);
        let judgement = judge::judge(scenario, &observation, &self.adapter.dialect, self.level);
        Played { observation, judgement, kept_folder: self.keeps_files.then(|| folder.path().to_owned()) }
    }

    /// Maps `items` on `jobs` threads, keeping their order, until `stop` says so.
    pub fn in_parallel<T: Sync, R: Send>(&self, items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            for _ in 0..jobs.min(items.len()) {
                scope.spawn(|| {
                    while let index = next.fetch_add(1, Ordering::Relaxed)
                        && index < items.len()
                        && !(self.stop)()
                    {
                        let result = work(&items[index]);
                        results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
                    }
                });
            }
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Box<dyn Connection>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self) -> Wait<'a> {
        Wait { timeout: self.timeout, gives_up: self.stop, interval: Duration::from_millis(50) }
    }

    /// Starting may mean loading a runtime, so a short timeout for calls does not cut it.
    fn start_up_wait(&self) -> Wait<'a> {
        Wait { timeout: self.timeout.max(Self::DEFAULT_TIMEOUT), ..self.wait() }
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.idle().iter_mut().for_each(|connection| connection.hang_up());
    }
}

impl Played {
    /// A scenario that a broken set-up kept from being played.
    pub fn broken(cause: &str) -> Self {
        Self { observation: Observation::default(), judgement: Judgement::error(cause), kept_folder: None }
    }
}
