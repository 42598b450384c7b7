//! The options that say which sink to play scenarios to, and how.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::selection::Folders;
use super::{interrupt, shell_line};
use crate::common::yaml::{Document, FileError};
use crate::suite::adapter::{Adapter, Feed, Seconds};
use crate::suite::runner::Runner;
use crate::suite::scenario::Outline;

/// Each has a process of its own.
const MAX_WAITING: usize = 16;

#[derive(Args)]
pub struct Subject {
    /// The adapter file of the sink; without one, the reference sink
    #[arg(long, value_name = "FILE")]
    pub adapter: Option<PathBuf>,
    /// How long one call may take [default: the adapter file's `timeout`, or 10]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// How many scenarios to play at once [default: twice the cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// A file that describes an SFTP server on loopback, to use instead of the built-in one
    #[arg(long, value_name = "FILE")]
    sftp_server: Option<PathBuf>,
}

impl Subject {
    pub fn load(&self) -> Result<Adapter, FileError> {
        let mut adapter = match &self.adapter {
            Some(path) => Adapter::from_file(path)?,
            None => Adapter::reference(
                &std::env::current_exe().map_err(|error| FileError::new("sinkspec", error))?,
                Feed::Values,
            ),
        };
        if let Some(Seconds(timeout)) = self.timeout {
            adapter.timeouts.call = Some(timeout);
        }
        Ok(adapter)
    }

    /// Sinks run in process groups of their own, which Ctrl-C does not reach, so the runner must end them.
    pub fn runner<'a>(&self, adapter: &'a Adapter) -> Result<Runner<'a>, super::Error> {
        interrupt::watch(None)?;
        let mut runner = Runner::new(adapter);
        runner.stop = &interrupt::has_come;
        runner.sftp_server = self.sftp_server.as_deref().map(|path| Document::read(path)?.parse()).transpose()?;
        Ok(runner)
    }

    /// Scenarios spend much of their time waiting for the disk.
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| 2 * std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Maps `outlines` in parallel, keeping their order. Unless `--jobs` sets a bound, the few that mostly wait
    /// all do so at once, beside the others.
    pub fn play_each<R: Send>(
        &self,
        runner: &Runner<'_>,
        outlines: &[Outline<'_>],
        play: impl Fn(&Outline<'_>) -> R + Sync,
    ) -> Vec<R> {
        let only_waits = |index: &usize| self.jobs.is_none() && outlines[*index].is_mostly_waiting();
        let (waiting, working): (Vec<_>, Vec<_>) = (0..outlines.len()).partition(only_waits);
        let groups = [(working, self.jobs()), (waiting, MAX_WAITING)];
        let results = runner.in_parallel(&groups, groups.len(), |(indexes, jobs)| {
            runner.in_parallel(indexes, *jobs, |index| (*index, play(&outlines[*index])))
        });
        let in_order: BTreeMap<usize, R> = results.into_iter().flatten().collect();
        in_order.into_values().collect()
    }

    /// The command that plays one scenario to this sink again, and keeps its files.
    pub fn rerun(&self, folders: &Folders, id: &str) -> String {
        let shown = |path: &PathBuf| path.display().to_string();
        let mut options = Vec::from_iter(self.adapter.iter().map(|path| ("--adapter", shown(path))));
        if let Some(Seconds(timeout)) = self.timeout {
            options.push(("--timeout", timeout.as_secs_f64().to_string()));
        }
        options.extend(self.sftp_server.iter().map(|path| ("--sftp-server", shown(path))));
        options.extend(folders.spec.iter().map(|folder| ("--spec", shown(folder))));
        options.extend(folders.add_spec.iter().map(|folder| ("--add-spec", shown(folder))));
        options.push(("--filter", globset::escape(id)));
        let words = options.iter().flat_map(|(name, value)| [*name, value]);
        crate::common::escape::prose(&format!("sinkspec check {} --keep", shell_line(words)))
    }
}

/// Drawn only when stderr is a terminal.
pub fn progress(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
