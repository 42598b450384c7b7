//! Runs a pipeline: takes its locks, resumes from its bookmark, delivers the records, and tidies up.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use faucet_core::{CancellationToken, FaucetError};
use serde_json::Value;

use super::delivery::{Commits, Delivery, End};
use super::error::RunError;
use super::held_parts::HeldParts;
use super::pages;
use super::paths::absolute;
use super::plan::Plan;
use super::sinks::SinkConfig;
use super::state::{Home, State};
use super::stdout;
use crate::file::claim::{create_parents, folder_of};
use crate::file::staged::LockFile;

pub struct Report {
    /// How many records this run has put into the output for good.
    pub records: usize,
    pub end: Result<End, RunError>,
}

impl Plan {
    pub async fn run(mut self, cancel: CancellationToken) -> Report {
        let mut records = 0;
        let end = self.run_counting(&cancel, &mut records).await;
        Report { records, end }
    }

    async fn run_counting(&mut self, cancel: &CancellationToken, records: &mut usize) -> Result<End, RunError> {
        let _inputs = self.lock_inputs()?;
        let mut commits = self.choose_commits()?;
        let bookmark = match &mut commits {
            Commits::WithBookmark(state) => self.resume(state)?,
            _ => None,
        };
        self.time_bookmarks();
        let sink = self.sink.build_with(commits.hold()).map_err(FaucetError::Custom)?;

        let mut delivery = Delivery::new(&self.sink, &mut commits);
        let end = delivery.run(pages::start(&self.source, bookmark, &self.sink), &*sink, cancel).await;
        *records = delivery.committed;
        drop(sink);

        if !matches!(end, Ok(End::Complete)) {
            // The next run does this again, and reports what stands in its way.
            let _first_error_counts = commits.discard_rest();
        } else if let Commits::WithBookmark(state) = commits
            && self.state.is_none()
            && !self.source.inputs_to_clear().iter().any(|input| input.exists())
        {
            state.remove()?;
        }
        end
    }

    /// Two runs at once would both deliver a file before either cleared it away.
    fn lock_inputs(&self) -> Result<Vec<LockFile>, RunError> {
        let mut locks = Vec::new();
        for input in self.source.inputs_to_clear() {
            let failure = |source| RunError::Input { path: input.clone(), source };
            if self.source.follows() {
                create_parents(&absolute(&input)).map_err(failure)?;
            }
            locks.push(LockFile::take(&absolute(&input)).map_err(|error| match error.kind() {
                ErrorKind::WouldBlock => RunError::InputInUse(input.clone()),
                _ => failure(error),
            })?);
        }
        Ok(locks)
    }

    fn choose_commits(&self) -> Result<Commits, RunError> {
        if self.source.state_key().is_some() {
            if self.sink.is_stdout() && stdout::is_pipe() {
                return Err(RunError::BookmarkIntoPipe);
            }
            return self.open_state().map(|state| Commits::WithBookmark(state.into()));
        }
        let SinkConfig::Rolling(csv, rolling) = &self.sink else { return Ok(Commits::ByFlush) };
        let parts = HeldParts::open(Path::new(&csv.path))?;
        Ok(if self.source.is_pipe() && rolling.max_records_per_file > 0 {
            Commits::ByPart { parts, records_in_part: rolling.max_records_per_file }
        } else {
            Commits::AtEnd(parts)
        })
    }

    fn open_state(&self) -> Result<State, RunError> {
        let mut identity = self.identity();
        let home = match &self.state {
            Some(folder) => Home::State { folder: folder.clone(), old: self.old_bookmark() },
            None => {
                let input: PathBuf = self.source.inputs_to_clear().first().map(absolute).unwrap_or_default();
                let home = Home::BesideInput(folder_of(&input).to_owned());
                identity.input = Some(input);
                home
            }
        };
        let state = State::open(&home, identity)?;
        if state.is_sink_edited() {
            // Renamed parts are still in their folder, but a target's settings may lead anywhere.
            if matches!(self.sink, SinkConfig::Singer(_)) && !self.is_same_sink {
                return Err(RunError::TargetEdited(state.path().to_owned()));
            }
            state.accept_edit()?;
        }
        Ok(state)
    }

    /// The bookmark to start from. A run that leaves out what earlier ones read must not replace what they wrote.
    fn resume(&mut self, state: &mut State) -> Result<Option<Value>, RunError> {
        let bookmark = state.bookmark()?;
        if !self.sink.replaces() {
            return Ok(bookmark);
        }
        if !bookmark.as_ref().is_some_and(|bookmark| self.source.is_resumed_by(bookmark)) {
            let is_dropped = state.start_afresh(self.sink.path().map(Path::new));
            return Ok(if is_dropped { None } else { bookmark });
        }
        if let Some(output) = self.sink.path().map(Path::new)
            && !state.is_intact(output).map_err(RunError::output(output))?
        {
            let (bookmark, setting) = (state.path().to_owned(), self.sink.append_setting());
            return Err(RunError::OutputLost { output: output.to_owned(), bookmark, setting });
        }
        self.sink.stop_replacing();
        Ok(bookmark)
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
