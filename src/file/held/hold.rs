//! What an output and its caller share.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::change::{Change, Kind, held_path};
use crate::common::mutex::lock;
use crate::file::claim::folder_of;
use crate::file::platform::sync_folder;
use crate::file::seal::Form;

/// Collects the changes that flushes leave. Its clones collect into the same list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hold {
    batch: Arc<Mutex<Batch>>,
    /// Set if the files are the parts of a series.
    part_extension: Option<String>,
}

#[derive(Debug, Default)]
struct Batch {
    /// In the names of its held files. No two batches have the same.
    tag: String,
    changes: Vec<Change>,
}

impl Hold {
    /// Starts a batch of changes. The last one must have been released.
    pub fn begin(&self, tag: String) {
        *self.batch() = Batch { tag, changes: Vec::new() };
    }

    /// The same hold, for new files that may take another name if theirs is taken.
    pub fn for_parts(&self, extension: &str) -> Self {
        Self { batch: Arc::clone(&self.batch), part_extension: Some(extension.to_owned()) }
    }

    /// The batch's changes, whose held files will now outlast a power cut. They are all in one folder.
    pub fn take(&self) -> io::Result<Vec<Change>> {
        let changes = std::mem::take(&mut self.batch().changes);
        if let Some(change) = changes.first() {
            sync_folder(folder_of(&change.target))?;
        }
        Ok(changes)
    }

    pub(in crate::file) fn path_for(&self, target: &Path) -> PathBuf {
        held_path(target, &self.batch().tag)
    }

    pub(in crate::file) fn note_whole_file(&self, target: &Path, may_replace: bool) {
        let kind = match &self.part_extension {
            Some(extension) => Kind::Part { extension: extension.clone() },
            None if may_replace => Kind::Replace,
            None => Kind::Create,
        };
        self.note(target, kind);
    }

    pub(super) fn note(&self, target: &Path, kind: Kind) {
        self.batch().changes.push(Change { target: target.to_owned(), kind, seal: None });
    }

    /// For the last change to `target`, after which it will have this `length`.
    pub(super) fn add_seal(&self, target: &Path, form: Form, length: u64) {
        if let Some(change) = self.batch().changes.iter_mut().rfind(|change| change.target == target) {
            change.seal = Some((form, length));
        }
    }

    fn batch(&self) -> MutexGuard<'_, Batch> {
        lock(&self.batch)
    }
}
