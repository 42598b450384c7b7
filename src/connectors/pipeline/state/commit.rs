//! Commits a bookmark and its rows together. `docs/faults.md` gives the order of writes, and why it is safe.
//!
//! The sink's flush leaves the rows in held files. The record then takes the new bookmark, the old one, and the changes
//! that lie between them. Only then are the changes made. The next run looks whether they were, and so which of the two
//! bookmarks is true.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::identity::Identity;
use super::record::{Progress, Record, as_text};
use super::store::{Home, Store};
use crate::connectors::pipeline::error::RunError;
use crate::connectors::pipeline::paths::{is_same_place, real};
use crate::file::claim::{folder_of, if_present};
use crate::file::held::{Hold, Outcome, release_all, sweep};
use crate::file::platform::sync_folder;

pub struct State {
    store: Store,
    record: Record,
    /// The progress of an output that this run has yet to replace.
    replaced: Option<Progress>,
    pub hold: Hold,
}

impl State {
    /// Locks the pipeline's bookmark, and repairs what a crashed run left.
    pub fn open(home: &Home, identity: Identity) -> Result<Self, RunError> {
        let store = Store::open(home, identity)?;
        let mut state = Self { record: store.read()?, store, replaced: None, hold: Hold::default() };
        state.settle()?;
        Ok(state)
    }

    pub fn bookmark(&self) -> Result<Option<Value>, RunError> {
        let parsed = self.record.bookmark.as_ref().map(|text| serde_json::from_str(text.get())).transpose();
        parsed.map_err(|source| RunError::DamagedBookmark { path: self.store.path.clone(), source })
    }

    /// For a run that replaces the output, which then lacks what the bookmark stands for. Says whether it was dropped.
    pub fn start_afresh(&mut self, output: Option<&Path>) -> bool {
        if let (Some(mark), Some(output)) = (&self.record.output, output)
            && !is_same_place(&mark.path, output)
        {
            // A path with variables now names another file, and the earlier ones keep their rows.
            return false;
        }
        // If the run's first commit is not made, the old output stays, and so must its bookmark.
        self.replaced = Some(self.record.progress());
        self.record.set_progress(Progress::default());
        true
    }

    pub fn path(&self) -> &Path {
        &self.store.path
    }

    pub fn is_sink_edited(&self) -> bool {
        self.store.is_sink_edited
    }

    /// Stores that the bookmark is now the edited sink's.
    pub fn accept_edit(&self) -> Result<(), RunError> {
        self.store.write(&self.record)
    }

    /// Whether `output` still has the rows that earlier runs put there. A dated path may name a new file.
    pub fn is_intact(&self, output: &Path) -> io::Result<bool> {
        Ok(match &self.record.output {
            Some(mark) if is_same_place(&mark.path, output) => mark.growth()?.is_some(),
            _ => self.record.pipeline.template.is_some() || output.metadata().is_ok_and(|found| found.len() > 0),
        })
    }

    /// Follows a flush of the sink. With no bookmark, the last one still holds.
    pub fn commit(&mut self, bookmark: Option<Value>) -> Result<(), RunError> {
        let output = self.record.pipeline.output.clone().unwrap_or_default();
        let changes = self.hold.take().map_err(RunError::output(&output))?;
        if changes.is_empty() && bookmark.is_none() {
            return Ok(());
        }
        let bookmark = bookmark.map(|bookmark| as_text(&bookmark)).transpose().map_err(RunError::state(self.path()))?;
        let record = &mut self.record;
        record.commits += 1;
        let tag = record.tag(record.commits);
        let before = self.replaced.take().unwrap_or_else(|| record.progress());
        record.before = None;
        if let Some(change) = changes.first() {
            record.before = Some(before);
            record.output = change.mark(&tag).map_err(RunError::output(&output))?;
        }
        record.bookmark = bookmark.or(record.bookmark.take());
        record.changes = changes;
        self.store.write(record)?;
        release_all(&record.changes, &tag).map_err(RunError::output(&output))?;
        self.hold.begin(record.tag(record.commits + 1));
        Ok(())
    }

    /// Does after a failed or stopped run what the next one would do first. The sink must have been dropped.
    pub fn recover(&mut self) -> Result<(), RunError> {
        self.record = self.store.read()?;
        self.settle()
    }

    pub fn remove(self) -> Result<(), RunError> {
        self.store.remove()
    }

    fn settle(&mut self) -> Result<(), RunError> {
        let folders = self.output_folders();
        if let Some(change) = self.record.changes.first() {
            let outcome = self.settle_changes().map_err(RunError::output(&change.target))?;
            let before = self.record.before.take();
            if outcome == Outcome::NotMade {
                self.record.set_progress(before.unwrap_or_default());
            }
            self.record.changes.clear();
            // This comes before the sweep, since a change whose held file is gone counts as made.
            self.store.write(&self.record)?;
        }
        for folder in folders {
            sweep(&folder, &self.record.tag_prefix()).map_err(RunError::output(&folder))?;
        }
        self.hold.begin(self.record.tag(self.record.commits + 1));
        Ok(())
    }

    /// A commit changes one file, or adds any number of parts.
    fn settle_changes(&self) -> io::Result<Outcome> {
        let (tag, mut outcome) = (self.record.tag(self.record.commits), Outcome::Made);
        for change in &self.record.changes {
            outcome = change.settle(&tag)?;
        }
        if let Some(change) = self.record.changes.first() {
            if_present(sync_folder(folder_of(&change.target)))?;
        }
        Ok(if self.is_output_as_before()? { Outcome::NotMade } else { outcome })
    }

    /// Then someone has removed the held file, or has put back a copy of the output.
    fn is_output_as_before(&self) -> io::Result<bool> {
        let before = self.record.before.as_ref().and_then(|before| before.output.as_ref());
        match (before, &self.record.output) {
            (Some(before), Some(after)) if before.path == after.path => {
                Ok(before.growth()? == Some(0) && after.growth()?.is_none())
            }
            _ => Ok(false),
        }
    }

    /// Where held files may lie. Under a dated path, the last run may have had another folder.
    fn output_folders(&self) -> BTreeSet<PathBuf> {
        let output = self.record.pipeline.output.as_deref().map(real);
        let current = output.map(|output| if output.is_dir() { output } else { folder_of(&output).to_owned() });
        let marked = self.record.output.iter().map(|mark| &mark.path);
        let earlier = marked.chain(self.record.changes.iter().map(|change| &change.target));
        earlier.map(|path| folder_of(path).to_owned()).chain(current).collect()
    }
}
