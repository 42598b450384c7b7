//! The target itself, taking new bytes at its end.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::claim::Locked;
use super::journal;
use super::pending::Pending;

/// The file changes only during a flush. When this is dropped, the file goes back to its last flush.
pub(super) struct Growing {
    pub file: Locked,
    path: PathBuf,
    /// The length at the last flush.
    pub flushed: u64,
    pending: Option<Pending>,
}

impl Growing {
    pub fn new(file: Locked, path: &Path, length: u64) -> Self {
        Self { file, path: path.to_owned(), flushed: length, pending: None }
    }

    /// Returns the file in which the bytes wait for the flush.
    pub fn add(&mut self, piece: &[u8]) -> io::Result<&File> {
        self.check_undisturbed()?;
        let pending = Self::pending(&mut self.pending, &self.path, &self.file)?;
        pending.add(piece)?;
        Ok(&pending.file)
    }

    /// Adds the last piece of a flush, and makes everything durable.
    pub fn commit(&mut self, piece: &[u8]) -> io::Result<()> {
        self.add(piece)?;
        let pending = Self::pending(&mut self.pending, &self.path, &self.file)?;
        pending.announce(&self.file, self.flushed)?;
        // That has waited for the disk, which is time enough for another program to touch the file.
        self.file.check_undisturbed(&self.path, self.flushed)?;
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.flushed))?;
        match io::copy(&mut pending.bytes()?, &mut file).and_then(|added| file.sync_data().map(|()| added)) {
            Ok(added) => self.flushed += added,
            Err(error) => {
                // After a failed sync the bytes can still be read, and the next run would take them for stored.
                let _left_to_the_journal = file.set_len(self.flushed);
                return Err(error);
            }
        }
        pending.retire()
    }

    /// The bytes that have been added since the last flush.
    pub fn unflushed(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(match &self.pending {
            Some(pending) => Box::new(pending.bytes()?),
            None => Box::new(io::empty()),
        })
    }

    /// Drops whatever was not flushed, and the file in which it waited.
    pub fn roll_back(&mut self) -> io::Result<()> {
        let Some(pending) = self.pending.take() else { return Ok(()) };
        if !pending.is_in_place()? {
            return Ok(());
        }
        drop(pending);
        journal::recover(&self.path, Some(&self.file))
    }

    pub fn check_undisturbed(&self) -> io::Result<()> {
        self.file.check_undisturbed(&self.path, self.flushed)
    }

    fn pending<'a>(slot: &'a mut Option<Pending>, path: &Path, target: &File) -> io::Result<&'a mut Pending> {
        match slot {
            Some(pending) => Ok(pending),
            None => Ok(slot.insert(Pending::create(path, target)?)),
        }
    }
}

impl Drop for Growing {
    fn drop(&mut self) {
        // If this fails the journal stays, and the next run finishes the job.
        let _ = self.roll_back();
    }
}
