//! Finds a pipeline's bookmark file, locks it, reads it and replaces it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::identity::Identity;
use super::record::{Folders, Record, VERSION, as_text};
use super::version_1::{self, OldBookmark};
use crate::connectors::pipeline::error::RunError;
use crate::connectors::pipeline::paths::{absolute, real};
use crate::file::claim::{create_parents, folder_of, if_present};
use crate::file::platform::sync_folder;
use crate::file::staged::{LockFile, replace_file};

/// The file source passes over a name with `.sinkspec-` in it, so no run reads a bookmark as data.
const SUFFIX: &str = ".sinkspec-bookmark.json";
/// A name and the sidecars made from it must fit into a file's name.
const MAX_NAME_LETTERS: usize = 60;

/// Where a pipeline keeps its bookmark.
pub enum Home {
    /// The pipeline's `state`.
    State { folder: PathBuf, old: OldBookmark },
    /// The folder of an input that is to be cleared away, for a pipeline with no `state`. The file is hidden.
    BesideInput(PathBuf),
}

pub struct Store {
    pub path: PathBuf,
    /// Whether the sink's settings differ from those that the bookmark was stored for.
    pub is_sink_edited: bool,
    folders: Folders,
    identity: Identity,
    /// Two runs from one bookmark would both send its rows.
    _lock: LockFile,
}

impl Store {
    pub fn open(home: &Home, identity: Identity) -> Result<Self, RunError> {
        let (folder, dot) = match home {
            Home::State { folder, .. } => (folder, ""),
            Home::BesideInput(folder) => (folder, "."),
        };
        let failure = RunError::state(folder);
        let folders = Folders { working: std::env::current_dir().map_err(&failure)?, state: absolute(folder) };
        create_parents(&folders.state.join(SUFFIX)).map_err(&failure)?;
        let (fit, path) = match find(folder, &identity, &folders)? {
            Some(found) => found,
            None => {
                let stem =
                    format!("{dot}{}-{:08x}", shown_name(&identity), identity.checksum(folder_of(&real(folder))));
                (Fit::Same, free_path(folder, &stem, &identity, &folders)?)
            }
        };
        let lock = LockFile::take(&absolute(&path)).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => RunError::BookmarkInUse(path.clone()),
            _ => failure(error),
        })?;
        if let Home::State { old, .. } = home
            && !path.try_exists().map_err(&failure)?
        {
            old.take_over(&absolute(&path)).map_err(&failure)?;
        }
        Ok(Self { path, is_sink_edited: fit == Fit::Edited, folders, identity, _lock: lock })
    }

    /// A pipeline that has none yet gets an empty record.
    pub fn read(&self) -> Result<Record, RunError> {
        // A killed run may have renamed the file and not synced that, and this run will build on it.
        sync_folder(&self.folders.state).map_err(RunError::state(&self.path))?;
        // A record that takes the place of a removed one gets its id, and so clears away its held files.
        let id = format!("{:08x}", crc32fast::hash(real(&self.path).as_os_str().as_encoded_bytes()));
        let new = |bookmark| Record::new(self.identity.clone(), id, bookmark);
        match Content::of(&self.path)? {
            Content::Nothing => Ok(new(None)),
            Content::Bookmark(bookmark) => Ok(new(Some(bookmark))),
            Content::Record(record) => {
                let (_, record) = claim(*record, &self.identity, &self.folders)
                    .ok_or_else(|| RunError::BookmarkInUse(self.path.clone()))?;
                Ok(record)
            }
        }
    }

    pub fn write(&self, record: &Record) -> Result<(), RunError> {
        let text = serde_json::to_vec(&record.for_disk(&self.folders)).map_err(io::Error::from);
        text.and_then(|text| replace_file(&absolute(&self.path), &text)).map_err(RunError::state(&self.path))
    }

    pub fn remove(&self) -> Result<(), RunError> {
        if_present(fs::remove_file(&self.path)).map(drop).map_err(RunError::state(&self.path))
    }
}

enum Content {
    Nothing,
    /// Of version 1.
    Bookmark(Box<RawValue>),
    Record(Box<Record>),
}

/// What tells the versions of the file apart.
#[derive(Deserialize)]
struct Kind {
    pipeline: Option<IgnoredAny>,
    #[serde(default)]
    version: Value,
}

impl Content {
    fn of(path: &Path) -> Result<Self, RunError> {
        let Some(text) = if_present(fs::read(path)).map_err(RunError::state(path))? else { return Ok(Self::Nothing) };
        let damaged = |source| RunError::DamagedBookmark { path: path.to_owned(), source };
        let kind: Kind = serde_json::from_slice(&text).map_err(damaged)?;
        if kind.pipeline.is_none() {
            let bookmark = version_1::bookmark_of(serde_json::from_slice(&text).map_err(damaged)?, path);
            return bookmark.and_then(|bookmark| as_text(&bookmark)).map(Self::Bookmark).map_err(RunError::state(path));
        }
        if kind.version != VERSION {
            return Err(RunError::NewerBookmark(path.to_owned()));
        }
        serde_json::from_slice(&text).map(Self::Record).map_err(damaged)
    }
}

/// How well a record fits a pipeline, the best first.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
enum Fit {
    Same,
    Edited,
    OutputMoved,
}

/// The record as this pipeline's, if it is.
fn claim(record: Record, identity: &Identity, folders: &Folders) -> Option<(Fit, Record)> {
    let fitted = |mut record: Record| {
        let stored = std::mem::replace(&mut record.pipeline, identity.clone());
        if identity.is(&stored) {
            return Some((if identity.settings == stored.settings { Fit::Same } else { Fit::Edited }, record));
        }
        if !identity.is_after_move_of(&stored) {
            return None;
        }
        record.move_paths(stored.output.as_ref()?, identity.output.as_ref()?);
        record.pipeline = identity.clone();
        Some((Fit::OutputMoved, record))
    };
    record.readings(folders).into_iter().filter_map(fitted).min_by(|(one, _), (other, _)| one.cmp(other))
}

fn find(folder: &Path, identity: &Identity, folders: &Folders) -> Result<Option<(Fit, PathBuf)>, RunError> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(RunError::state(folder))? {
        let path = entry.map_err(RunError::state(folder))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(SUFFIX)
            && name.trim_start_matches('.').starts_with(&(shown_name(identity) + "-"))
            && let Content::Record(record) = Content::of(&path)?
            && let Some((fit, _)) = claim(*record, identity, folders)
        {
            found.push((fit, path));
        }
    }
    Ok(found.into_iter().min())
}

/// A pipeline that has since moved elsewhere may have the first name.
fn free_path(folder: &Path, stem: &str, identity: &Identity, folders: &Folders) -> Result<PathBuf, RunError> {
    let (mut path, mut number) = (folder.join(format!("{stem}{SUFFIX}")), 1);
    while let Content::Record(record) = Content::of(&path)?
        && claim(*record, identity, folders).is_none()
    {
        number += 1;
        path = folder.join(format!("{stem}-{number}{SUFFIX}"));
    }
    Ok(path)
}

/// What a bookmark file's name starts with, so that people can tell whose it is.
fn shown_name(identity: &Identity) -> String {
    let name = if identity.names.is_empty() { "pipeline".to_owned() } else { identity.names.join("_") };
    name.chars()
        .take(MAX_NAME_LETTERS)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect()
}
