//! A bookmark file. It is a stored format: see `docs/faults.md`.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::identity::Identity;
use crate::connectors::pipeline::paths::is_same_place;
use crate::file::held::{Change, Mark};

/// Version 1 was the source's bookmark alone.
pub const VERSION: u64 = 2;

/// In memory its paths are absolute. On disk, those inside the working folder are relative to it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Record {
    pub version: u64,
    pub pipeline: Identity,
    working_folder: String,
    state_folder: PathBuf,
    /// With `commits`, it names the held files.
    pub id: String,
    pub commits: u64,
    /// With `output`, the [`Progress`] so far. serde cannot flatten a struct that holds raw JSON.
    pub bookmark: Option<Box<RawValue>>,
    pub output: Option<Mark>,
    /// What the last commit does to the output. The progress holds only if that is done.
    pub changes: Vec<Change>,
    /// What holds if it is not.
    pub before: Option<Progress>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Progress {
    /// The source's, and nobody else's business. It stays text, since that of many files is large.
    pub bookmark: Option<Box<RawValue>>,
    /// The file that last took rows.
    pub output: Option<Mark>,
}

/// Where a run takes place. Both paths are absolute.
#[derive(Clone)]
pub struct Folders {
    pub working: PathBuf,
    pub state: PathBuf,
}

impl Record {
    pub fn new(pipeline: Identity, id: String, bookmark: Option<Box<RawValue>>) -> Self {
        Self {
            version: VERSION,
            pipeline,
            working_folder: String::new(),
            state_folder: PathBuf::new(),
            id,
            commits: 0,
            bookmark,
            output: None,
            changes: Vec::new(),
            before: None,
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { bookmark: self.bookmark.clone(), output: self.output.clone() }
    }

    pub fn set_progress(&mut self, progress: Progress) {
        (self.bookmark, self.output) = (progress.bookmark, progress.output);
    }

    /// In the names of the held files of the commit with this number.
    pub fn tag(&self, commit: u64) -> String {
        format!("{}{commit}", self.tag_prefix())
    }

    pub fn tag_prefix(&self) -> String {
        format!("{}-", self.id)
    }

    pub fn for_disk(&self, folders: &Folders) -> Self {
        let mut record = self.clone();
        record.working_folder = folders.working.display().to_string();
        record.state_folder = folders.state.clone();
        record.move_paths(&folders.working, Path::new(""));
        if let Ok(inside) = folders.state.strip_prefix(&folders.working) {
            record.state_folder = inside.to_owned();
        }
        record
    }

    /// A record from the disk, with each meaning that its relative paths can have, the likelier first. They belong to
    /// the folder that its run worked in, unless that has been moved or copied here.
    pub fn readings(self, folders: &Folders) -> Vec<Self> {
        let then = PathBuf::from(&self.working_folder);
        let came_along =
            self.state_folder.is_relative() && is_same_place(&folders.working.join(&self.state_folder), &folders.state);
        let bases = if came_along || !then.exists() { vec![&folders.working, &then] } else { vec![&then] };
        let based_on = |base: &PathBuf| {
            let mut record = self.clone();
            record.paths_mut().for_each(|path| *path = base.join(&path).components().collect());
            record
        };
        bases.into_iter().map(based_on).collect()
    }

    pub fn move_paths(&mut self, from: &Path, to: &Path) {
        for path in self.paths_mut() {
            if let Ok(inside) = path.strip_prefix(from) {
                *path = to.join(inside).components().collect();
            }
        }
    }

    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let earlier = self.before.as_mut().and_then(|before| before.output.as_mut());
        let marked = self.output.iter_mut().chain(earlier).map(|mark| &mut mark.path);
        self.pipeline.paths_mut().chain(marked).chain(self.changes.iter_mut().map(|change| &mut change.target))
    }
}

pub fn as_text(bookmark: &Value) -> io::Result<Box<RawValue>> {
    Ok(serde_json::value::to_raw_value(bookmark)?)
}
