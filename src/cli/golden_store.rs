//! A folder of golden files. A changed one waits beside the old as `.snap.new` until it is reviewed.

use std::fs;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;
use similar::TextDiff;

use super::write_file;
use crate::common::escape;
use crate::common::yaml::{self, FileError};
use crate::suite::report::counted;
use crate::suite::snapshot::{Edits, edits};

pub const HEADER: &str = "sinkspec snapshot, version 1\n";
const MAX_DIFF_LINES: usize = 60;
const MAX_LISTED: usize = 5;

pub struct Store<'a>(pub &'a Path);

/// One snapshot's old and new text. Empty text means no file.
pub struct Change {
    pub id: String,
    pub old: String,
    pub new: String,
}

/// Changes that make the same edits, the smallest first.
pub struct Group {
    edits: Edits,
    pub changes: Vec<Change>,
}

impl Store<'_> {
    fn path(&self, id: &str, suffix: &str) -> PathBuf {
        self.0.join(format!("{id}{suffix}"))
    }

    /// The ids of the files whose names end in `suffix`.
    pub fn ids(&self, suffix: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.0).sort_by_file_name().into_iter().flatten();
        let id = |path: &Path| Some(path.strip_prefix(self.0).ok()?.to_str()?.strip_suffix(suffix)?.to_owned());
        entries.filter_map(|entry| id(entry.path())).collect()
    }

    /// Empty if there is no file. A CR in a snapshot is always escaped, so a raw one came from a checkout.
    pub fn read(&self, id: &str, suffix: &str) -> Result<String, FileError> {
        let path = self.path(id, suffix);
        let text = if path.exists() { yaml::read_text(&path)?.replace("\r\n", "\n") } else { String::new() };
        if text.is_empty() || text.starts_with(HEADER) {
            Ok(text)
        } else {
            Err(FileError::new(path, "this is not a version 1 sinkspec snapshot").at(1))
        }
    }

    pub fn waiting(&self) -> Result<Vec<Change>, FileError> {
        let change = |id: String| Ok(Change { old: self.read(&id, ".snap")?, new: self.read(&id, ".snap.new")?, id });
        self.ids(".snap.new").into_iter().map(change).collect()
    }

    pub fn keep_for_review(&self, change: &Change) -> Result<(), FileError> {
        write_file(&self.path(&change.id, ".snap.new"), &change.new)
    }

    pub fn accept(&self, change: &Change) -> Result<(), FileError> {
        let path = self.path(&change.id, ".snap");
        if change.new.is_empty() { remove(&path) } else { write_file(&path, &change.new) }?;
        self.reject(change)
    }

    pub fn reject(&self, change: &Change) -> Result<(), FileError> {
        remove(&self.path(&change.id, ".snap.new"))
    }
}

fn remove(path: &Path) -> Result<(), FileError> {
    if path.exists() { fs::remove_file(path).map_err(|error| FileError::new(path, error)) } else { Ok(()) }
}

impl Group {
    /// The largest group first.
    pub fn all(changes: Vec<Change>) -> Vec<Self> {
        let mut groups = IndexMap::<Edits, Vec<Change>>::new();
        changes.into_iter().for_each(|change| groups.entry(edits(&change.old, &change.new)).or_default().push(change));
        groups.sort_by(|_, left, _, right| right.len().cmp(&left.len()));
        groups.values_mut().for_each(|changes| changes.sort_by_key(|change| change.old.len() + change.new.len()));
        groups.into_iter().map(|(edits, changes)| Self { edits, changes }).collect()
    }

    /// It comes from the edits alone, so it stays the same while other groups are accepted.
    pub fn name(&self) -> String {
        format!("{:06x}", crc32fast::hash(Vec::from_iter(self.edits.iter().cloned()).join("\n").as_bytes()) >> 8)
    }

    /// What the change is, which snapshots have it, and the diff of the smallest.
    pub fn shown(&self) -> String {
        let edits = listed(self.edits.iter().map(|edit| edit.chars().take(80).collect()));
        let heading = format!("group {}, {}: {edits}", self.name(), counted(self.changes.len(), "snapshot"));
        let ids = listed(self.changes.iter().map(|change| change.id.clone()));
        format!("{}\n{}\n{}\n", escape::prose(&heading), escape::prose(&ids), diff(&self.changes[0]))
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let shown = items.take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{shown} and {more} more") } else { shown }
}

fn diff(Change { old, new, .. }: &Change) -> String {
    let unified = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(old, new)
        .unified_diff()
        .to_string();
    let coloured = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", escape::prose(line))
    };
    let more = if unified.lines().count() > MAX_DIFF_LINES { "…\n" } else { "" };
    unified.lines().take(MAX_DIFF_LINES).map(coloured).collect::<String>() + more
}
