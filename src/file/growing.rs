//! The target itself, taking new bytes at its end.

use std::io;
use std::path::{Path, PathBuf};

use super::claim::{Locked, folder_of};
use super::journal::{self, Journal};
use super::platform::{sync_folder, write_at};

/// When it is dropped, the file goes back to its last flush.
pub(super) struct Growing {
    pub file: Locked,
    path: PathBuf,
    flushed: u64,
    length: u64,
    journal: Option<Journal>,
}

impl Growing {
    pub fn new(file: Locked, path: &Path) -> io::Result<Self> {
        let length = file.metadata()?.len();
        Ok(Self { file, path: path.to_owned(), flushed: length, length, journal: None })
    }

    pub fn add(&mut self, piece: &[u8], is_last: bool) -> io::Result<()> {
        self.check_undisturbed()?;
        let journal = match &mut self.journal {
            Some(journal) => journal,
            None => self.journal.insert(Journal::begin(&self.path, &self.file, self.flushed)?),
        };
        journal.announce(piece, is_last)?;
        write_at(&self.file, piece, self.length)?;
        self.length += piece.len() as u64;
        Ok(())
    }

    /// Adds the last piece of a flush, and makes everything durable.
    pub fn commit(&mut self, piece: &[u8]) -> io::Result<()> {
        let had_earlier_pieces = self.journal.is_some();
        self.add(piece, true)?;
        self.file.sync_data()?;
        self.flushed = self.length;
        if let Some(journal) = self.journal.take() {
            journal.remove()?;
        }
        // A power cut must not bring back an earlier entry, which would call these rows unfinished.
        if had_earlier_pieces { sync_folder(folder_of(&self.path)) } else { Ok(()) }
    }

    /// Cuts the file back to its last flush.
    pub fn roll_back(&mut self) -> io::Result<()> {
        let Some(journal) = self.journal.take() else { return Ok(()) };
        drop(journal);
        self.length = self.flushed;
        journal::recover(&self.path, Some(&self.file))
    }

    pub fn check_undisturbed(&self) -> io::Result<()> {
        self.file.check_undisturbed(&self.path, self.length)
    }
}

impl Drop for Growing {
    fn drop(&mut self) {
        // If this fails the journal stays, and the next run finishes the job.
        let _ = self.roll_back();
    }
}
