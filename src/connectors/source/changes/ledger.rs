//! How far each file has been read. This is the sources' bookmark, and a stored format: see `docs/changing-files.md`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::look::{Identity, Status};
use super::sample::Sample;
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::csv::Position;

/// How many files are remembered after they have left, in case they come back.
const MAX_DEPARTED: usize = 1000;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Ledger {
    /// By each file's path, as the last run spelled it.
    pub files: BTreeMap<String, Entry>,
}

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub current: Mark,
    /// The files that last had this name, oldest first. Their writer may not have noticed the rotation yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotated: Vec<Mark>,
}

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Mark {
    /// The file when it was last read.
    pub status: Status,
    /// The inode of its folder then. In a copy of that folder, files' times say nothing of rotations.
    pub folder: Option<u64>,
    /// Past the last whole row. `None` before the first.
    pub position: Option<Position>,
    /// How many records it has given, and a sample of them.
    pub records: u64,
    pub sample: Sample,
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Option<Heading>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_row: Option<LastRow>,
    #[serde(skip_serializing_if = "is_default")]
    pub start: Start,
    /// Kept until `start` is known.
    #[serde(skip_serializing_if = "is_default")]
    pub predecessor: Option<Predecessor>,
    /// Whether there is more to read even if the file stays as it is.
    #[serde(skip_serializing_if = "is_default")]
    pub has_more: bool,
    /// Whether the file was seen to be gone, so that one which takes its name is new.
    #[serde(skip_serializing_if = "is_default")]
    pub is_gone: bool,
    /// Whether the source is about to delete or move the file, or has.
    #[serde(skip_serializing_if = "is_default")]
    pub is_done: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub version_1: Option<Version1>,
}

/// A CSV file's columns.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct Heading {
    /// The records' keys.
    pub names: Vec<String>,
    /// The header's cells, if the setting `columns` gave other names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells: Option<Vec<String>>,
    pub delimiter: u8,
}

/// A CSV row that had no line ending, and so may have been unfinished.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct LastRow {
    pub record: Value,
    pub is_sent: bool,
}

/// How a file starts whose writer carried on as if there had been no rotation.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
pub struct Start {
    /// The hole that a writer leaves when it keeps its place in a truncated file.
    pub nuls: u64,
    pub lacks_header: bool,
}

/// What is known of the file that had this name before.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Predecessor {
    pub heading: Option<Heading>,
    pub has_numbers: bool,
    /// Whether it was copied and truncated, or already lacked its header. Its writer then hardly writes one now.
    pub keeps_writer: bool,
}

/// What a bookmark of version 1 knew of a file, until `upgrade` has made a whole mark of it.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Version1 {
    /// The mark's `position` and `last_row`.
    Position,
    /// That it was read whole, with this size and time.
    Stamp(Stamp),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Mark {
    /// For a file whose rows are safe, and which has been deleted or moved.
    pub fn cleared() -> Self {
        Self { is_done: true, ..Self::default() }
    }

    /// For the file that takes this one's name.
    pub fn successor(&self, was_truncated: bool) -> Self {
        let mut predecessor = self.predecessor.clone().unwrap_or_default();
        if self.heading.is_some() {
            predecessor.heading.clone_from(&self.heading);
            predecessor.keeps_writer = self.start.lacks_header;
        }
        predecessor.has_numbers |= self.sample.has_numbers;
        predecessor.keeps_writer |= was_truncated;
        let status = Status { changed: self.status.changed, ..Status::default() };
        Self { status, folder: self.folder, predecessor: Some(predecessor), ..Self::default() }
    }

    /// Whether the name's last file was rotated, and no other has come yet.
    pub fn awaits_file(&self) -> bool {
        self.predecessor.is_some() && self.status.identity.is_none()
    }

    pub fn columns(&self) -> Option<&[String]> {
        self.heading.as_ref().map(|heading| heading.names.as_slice())
    }

    /// Takes the row that was held back, which turns out to be the file's last.
    pub fn release_last_row(&mut self) -> Option<Value> {
        let row = self.last_row.as_mut()?;
        if std::mem::replace(&mut row.is_sent, true) { None } else { Some(row.record.clone()) }
    }
}

impl Ledger {
    /// Puts each mark under the name by which `listed` has its file now, after a path was respelled or a file
    /// renamed. Returns the renamed ones.
    pub fn follow_names(&mut self, listed: &[&str]) -> HashSet<String> {
        self.follow_spellings(listed);
        let identity_at: HashMap<&str, Identity> =
            listed.iter().filter_map(|name| Some((*name, Identity::at(Path::new(name))?))).collect();
        let mut marked = HashMap::new();
        for (name, entry) in &self.files {
            marked.extend(entry.current.status.identity.map(|identity| (identity, name.clone())));
        }
        // Names may shift along a chain, so every mark is taken out before any is put back.
        let mut moving = Vec::new();
        for &to in listed {
            if let Some(identity) = identity_at.get(to)
                && let Some(from) = marked.remove(identity)
                && identity_at.get(from.as_str()) != Some(identity)
            {
                let vacated = &mut self.files.entry(from).or_default().current;
                moving.push((to, std::mem::replace(vacated, vacated.successor(false))));
            }
        }
        let renamed = moving.iter().map(|(to, _)| (*to).to_owned()).collect();
        for (to, mark) in moving {
            self.put(to, mark);
        }
        renamed
    }

    /// The mark that `name` had is kept with the rotated ones, since its file may be found elsewhere.
    pub fn put(&mut self, name: &str, mark: Mark) {
        let entry = self.files.entry(name.to_owned()).or_default();
        let displaced = std::mem::replace(&mut entry.current, mark);
        if displaced.position.is_some() {
            entry.rotated.push(displaced);
        }
    }

    pub fn has_mark_for(&self, identity: Identity) -> bool {
        let mut marks = self.files.values().flat_map(|entry| entry.rotated.iter().chain([&entry.current]));
        marks.any(|mark| mark.status.identity == Some(identity))
    }

    fn follow_spellings(&mut self, listed: &[&str]) {
        let is_listed: HashSet<&str> = listed.iter().copied().collect();
        let unlisted = self.files.keys().filter(|name| !is_listed.contains(name.as_str()));
        let mut by_place: HashMap<PathBuf, String> = unlisted.map(|name| (place(name), name.clone())).collect();
        for &name in listed {
            if !by_place.is_empty()
                && !self.files.contains_key(name)
                && let Some(entry) = by_place.remove(&place(name)).and_then(|old| self.files.remove(&old))
            {
                self.files.insert(name.to_owned(), entry);
            }
        }
    }

    /// Forgets all but the latest of the files that are not `listed` and not there.
    pub fn forget_departed(&mut self, listed: &HashSet<&str>) {
        let is_departed = |name: &String| !listed.contains(name.as_str()) && !fs::exists(name).unwrap_or(true);
        let departed = self.files.iter().filter(|(name, _)| is_departed(name));
        let mut departed: Vec<_> = departed.map(|(name, entry)| (entry.current.status.changed, name.clone())).collect();
        departed.sort();
        for (_, name) in departed.iter().rev().skip(MAX_DEPARTED) {
            self.files.remove(name);
        }
    }
}

/// The same however the way to the file's folder is spelled.
fn place(name: &str) -> PathBuf {
    let path = std::path::absolute(name).unwrap_or_else(|_| name.into());
    let real = |path: &Path| Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    real(&path).unwrap_or(path)
}
