//! Looks for a marked file that has left its name, for copies of it, and for files that had the name after it.

use std::fs::Metadata;
use std::io::Read;
use std::path::Path;

use super::cursor::Cursor;
use super::ledger::{Ledger, Mark};
use super::look::{Identity, Look, checksum};
use super::outlet::quietly;
use super::reading::Subject;
use super::siblings::{self, Kinship, Siblings};
use crate::connectors::source::SourceError;
use crate::connectors::source::bookmark::Stamp;

pub struct Search<'a> {
    pub subject: Subject<'a>,
    pub siblings: &'a mut Siblings,
    pub ledger: &'a Ledger,
    /// The marked file, if a follower still has it open.
    pub held: Option<Look>,
}

impl<'a> Search<'a> {
    /// The marked file under another name, or a copy of it.
    pub fn anywhere(&mut self, mark: &Mark) -> Result<Option<Look>, SourceError> {
        match self.held.clone() {
            Some(held) if held.is_deleted && self.holds(&held, mark)? => Ok(Some(held)),
            _ => self.renamed(mark)?.map_or_else(|| self.copy(mark, true), |found| Ok(Some(found))),
        }
    }

    pub fn renamed(&mut self, mark: &Mark) -> Result<Option<Look>, SourceError> {
        let Some(identity) = mark.status.identity.filter(|_| !mark.is_done && !mark.is_gone) else { return Ok(None) };
        let path = self.path();
        let found = match &self.held {
            Some(held) if held.is_deleted => None,
            Some(held) if held.status == mark.status => Some(held.clone()),
            held => self.siblings.renamed(path, identity)?.or(held.clone()),
        };
        match found {
            Some(found) if found.status.stamp == mark.status.stamp || self.holds(&found, mark)? => Ok(Some(found)),
            _ => Ok(None),
        }
    }

    /// The oldest file with a kindred name that starts with all that was read. A name such as `in-2.csv` may as well
    /// be a delivery of its own, so it counts only if it is compressed, or if the marked file `has_successor`.
    pub fn copy(&mut self, mark: &Mark, has_successor: bool) -> Result<Option<Look>, SourceError> {
        if mark.position.is_none() {
            return Ok(None);
        }
        // Compressing a file may round its time down to a second.
        let last_written = mark.status.stamp.modified.min(mark.status.changed).as_secs();
        for (kinship, kin, metadata) in self.siblings.kin(self.path(), &siblings::folder_of(self.path())) {
            if (kinship != Kinship::NumberInside || has_successor || siblings::is_compressed(&kin))
                && Stamp::of(&metadata).modified.as_secs() >= last_written
                && !self.has_own_mark(&metadata, mark)
                && let Some(look) = Look::at(&kin)?
                && self.holds(&look, mark)?
            {
                return Ok(Some(look));
            }
        }
        Ok(None)
    }

    /// The files of `old`'s series that were written after the last look, oldest first.
    pub fn later_files(&mut self, mark: &Mark, old: Option<&Look>) -> Result<Vec<Look>, SourceError> {
        if mark.folder.is_none() || !self.is_in_same_folder(mark) {
            return Ok(Vec::new());
        }
        let old_path = old.and_then(|old| old.path.as_deref());
        let folder = siblings::folder_of(old_path.unwrap_or(self.path()));
        let mut later = Vec::new();
        for (kinship, kin, metadata) in self.siblings.kin(self.path(), &folder) {
            let is_of_series = match old_path {
                Some(old) => kinship != Kinship::Other && siblings::are_of_one_series(old, &kin),
                None => kinship == Kinship::NumberAfter,
            };
            let is_old = old.is_some_and(|old| old.status.identity == Identity::of(&metadata));
            let is_later = siblings::written(&kin, &metadata) > mark.status.changed
                || Identity::of(&metadata) == mark.status.identity;
            if is_of_series && is_later && !is_old && !self.has_own_mark(&metadata, mark) {
                later.extend(Look::at(&kin)?);
            }
        }
        Ok(later)
    }

    /// Whether `look` starts with the whole content of `part`.
    pub fn starts_with(&self, look: &Look, part: &Look) -> bool {
        let sum = |look, count| checksum(self.subject.content(look, 0).ok()?.take(count)).ok();
        sum(part, u64::MAX).is_some_and(|whole| sum(look, whole.0) == Some(whole))
    }

    /// False once the folder has been copied, which gives its files new inodes and times.
    pub fn is_in_same_folder(&self, mark: &Mark) -> bool {
        mark.folder.is_none() || mark.folder == siblings::folder_inode(self.path())
    }

    fn has_own_mark(&self, file: &Metadata, mark: &Mark) -> bool {
        let identity = Identity::of(file).filter(|identity| Some(*identity) != mark.status.identity);
        identity.is_some_and(|identity| self.ledger.has_mark_for(identity))
    }

    /// Whether `look` starts with all that `mark` has read.
    pub fn holds(&self, look: &Look, mark: &Mark) -> Result<bool, SourceError> {
        if mark.position.is_none() {
            return Ok(true);
        }
        let cursor = quietly(|| Cursor::open(self.subject, look, &mut mark.clone()))?;
        Ok(cursor.is_some_and(|cursor| !matches!(cursor, Cursor::Waiting)))
    }

    fn path(&self) -> &'a Path {
        Path::new(self.subject.name)
    }
}
