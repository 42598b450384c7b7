//! A target whose new bytes go into a held file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::change::Kind;
use super::hold::Hold;
use crate::file::claim::Locked;
use crate::file::journal::{ENTRY_BYTES, Entry};
use crate::file::platform::{private, write_at};
use crate::file::seal::Form;

/// It takes each flush for released by the time of the next write, and fails if it was not.
pub(in crate::file) struct HeldTail {
    pub file: Locked,
    path: PathBuf,
    /// The target's length once every flush so far is released.
    length: u64,
    /// The bytes since the last flush, after room for a journal's entry.
    tail: Option<File>,
    /// The file at `path` stays locked until `file` has taken its place.
    replaced: Option<Locked>,
    hold: Hold,
}

impl HeldTail {
    pub fn new(file: Locked, path: &Path, length: u64, replaced: Option<Locked>, hold: &Hold) -> Self {
        Self { file, path: path.to_owned(), length, tail: None, replaced, hold: hold.clone() }
    }

    /// Returns the file that took the bytes.
    pub fn add(&mut self, bytes: &[u8]) -> io::Result<&File> {
        let tail = match self.tail.take() {
            Some(tail) => tail,
            None => self.start_tail()?,
        };
        let tail = self.tail.insert(tail);
        tail.write_all(bytes)?;
        Ok(tail)
    }

    pub fn commit(&mut self, bytes: &[u8]) -> io::Result<()> {
        let added = self.add(bytes)?.metadata()?.len() - ENTRY_BYTES as u64;
        self.check_undisturbed()?;
        if let Some(tail) = self.tail.take() {
            write_at(&tail, &Entry::for_one_piece(&self.file, self.length, added)?.padded()?, 0)?;
            tail.sync_data()?;
        }
        self.length += added;
        self.hold.note(&self.path, Kind::Append);
        Ok(())
    }

    pub fn seal_when_released(&self, form: Form) {
        self.hold.add_seal(&self.path, form, self.length);
    }

    /// The bytes that have been added since the last flush.
    pub fn unflushed(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        let Some(mut tail) = self.tail.as_ref() else { return Ok(Box::new(io::empty())) };
        tail.seek(SeekFrom::Start(ENTRY_BYTES as u64))?;
        Ok(Box::new(tail))
    }

    pub fn check_undisturbed(&self) -> io::Result<()> {
        self.file.check_undisturbed(&self.path, self.length)
    }

    fn start_tail(&mut self) -> io::Result<File> {
        self.check_undisturbed()?;
        self.replaced = None;
        // It holds rows, so it is private whatever the target's permissions are.
        let mut tail = private().read(true).write(true).create_new(true).open(self.hold.path_for(&self.path))?;
        tail.write_all(&[b' '; ENTRY_BYTES])?;
        Ok(tail)
    }
}
