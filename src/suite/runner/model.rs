use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::link::{Link, Watching};
use super::servers::OwnSftpServer;
use crate::common::mutex::lock;
use crate::suite::adapter::{Adapter, Limit, Need, Wait};
use crate::suite::judge::{Judgement, Level};
use crate::suite::observation::Observation;
use crate::suite::scenario::Scenario;

pub struct Runner<'a> {
    pub adapter: &'a Adapter,
    pub level: Level,
    /// Leave each scenario's folder in place.
    pub keeps_files: bool,
    pub sftp_server: Option<OwnSftpServer>,
    /// Whether to give up, as after Ctrl-C.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    /// Whether any run has moved a record with no error.
    pub(super) has_succeeded: AtomicBool,
    idle: Mutex<Vec<Link>>,
}

pub struct Played {
    pub observation: Observation,
    pub judgement: Judgement,
    /// The scenario as the adapter was given it, if that is not as it is written.
    pub(super) fitted: Option<Scenario>,
    pub kept_folder: Option<PathBuf>,
    /// Why it was not played.
    pub need: Option<Need>,
    pub took: Duration,
}

impl<'a> Runner<'a> {
    pub fn new(adapter: &'a Adapter) -> Self {
        Self {
            adapter,
            level: Level::Exact,
            keeps_files: false,
            sftp_server: None,
            stop: &|| false,
            has_succeeded: AtomicBool::new(false),
            idle: Mutex::default(),
        }
    }

    /// Checks that the implementation starts, and returns its version if it tells one.
    pub fn probe(&self) -> Result<Option<String>, String> {
        let secrets = &self.adapter.secrets;
        match self.adapter.probe(self.start_up_wait()) {
            Ok(version) => Ok(version.map(|version| secrets.masked(&version))),
            Err(cause) => Err(secrets.masked(&cause)),
        }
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
                        lock(&results).push((index, result));
                    }
                });
            }
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub(super) fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Link>> {
        lock(&self.idle)
    }

    /// A link that an earlier play has left, if there is one that is watched in this way.
    pub(super) fn take_idle(&self, watching: Watching) -> Option<Link> {
        let mut idle = self.idle();
        let index = idle.iter().rposition(|link| link.watching() == watching)?;
        Some(idle.swap_remove(index))
    }

    pub(super) fn wait(&self) -> Wait<'a> {
        let Limit { duration: timeout, setting } = self.adapter.call_limit();
        Wait { timeout, setting, gives_up: self.stop, interval: Duration::from_millis(50) }
    }

    /// Starting may mean loading a runtime, so a short timeout for calls does not cut it.
    pub(super) fn start_up_wait(&self) -> Wait<'a> {
        self.wait().within(self.adapter.timeouts.of_startup())
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.idle().iter_mut().for_each(|link| link.connection.hang_up());
    }
}

impl Played {
    /// The scenario that the observation's steps belong to.
    pub fn scenario<'a>(&'a self, as_written: &'a Scenario) -> &'a Scenario {
        self.fitted.as_ref().unwrap_or(as_written)
    }

    /// A scenario that a broken set-up kept from being played.
    pub fn broken(cause: &str) -> Self {
        Self::unplayed(Judgement::error(cause))
    }

    pub(super) fn unplayed(judgement: Judgement) -> Self {
        Self {
            observation: Observation::default(),
            judgement,
            fitted: None,
            kept_folder: None,
            need: None,
            took: Duration::ZERO,
        }
    }
}
