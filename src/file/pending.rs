//! The file in which appended bytes wait for their flush, and which is the journal while they are being added.
//!
//! It is synced before the target is touched, so that it proves whose a torn tail is even after a power cut. One file
//! serves a whole run. A sync of bytes that are overwritten in place costs far less than that of a new file and its name.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::claim::{folder_of, if_present};
use super::journal::{self, ENTRY_BYTES, Entry};
use super::platform::{is_at, private, sync_folder, write_at};

/// After a larger flush than this, the space is given back.
const KEPT_BYTES: u64 = 16 << 20;

pub(super) struct Pending {
    pub file: File,
    /// Its name between flushes, and its name during one, by which readers know that the target is growing.
    path: PathBuf,
    journal_path: PathBuf,
    is_journal: bool,
    has_durable_name: bool,
    /// Of the bytes that wait.
    length: u64,
    crc: crc32fast::Hasher,
}

impl Pending {
    pub fn create(target: &Path) -> io::Result<Self> {
        let path = journal::pending_path_beside(target);
        // It holds rows, so it is private whatever the target's permissions are.
        let file = private().read(true).write(true).create_new(true).open(&path)?;
        Ok(Self {
            file,
            path,
            journal_path: journal::path_beside(target),
            is_journal: false,
            has_durable_name: false,
            length: 0,
            crc: crc32fast::Hasher::new(),
        })
    }

    pub fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        write_at(&self.file, bytes, ENTRY_BYTES as u64 + self.length)?;
        self.length += bytes.len() as u64;
        self.crc.update(bytes);
        Ok(())
    }

    /// The bytes that wait.
    pub fn bytes(&self) -> io::Result<io::Take<&File>> {
        (&self.file).seek(SeekFrom::Start(ENTRY_BYTES as u64))?;
        Ok((&self.file).take(self.length))
    }

    /// Durably notes that the waiting bytes are about to follow the first `flushed` of `target`.
    pub fn announce(&mut self, target: &File, flushed: u64) -> io::Result<()> {
        let mut entry = Entry::for_one_piece(target, flushed, self.length)?;
        entry.copy_crc = Some(self.crc.clone().finalize());
        write_at(&self.file, &entry.padded()?, 0)?;
        self.file.sync_data()?;
        if !self.has_durable_name {
            sync_folder(folder_of(&self.path))?;
            self.has_durable_name = true;
        }
        fs::rename(&self.path, &self.journal_path)?;
        self.is_journal = true;
        Ok(())
    }

    /// Takes the entry back once the target has stored the bytes. This needs no sync: an entry that a power cut brings
    /// back describes a flush that is whole.
    pub fn retire(&mut self) -> io::Result<()> {
        write_at(&self.file, &[b' '; ENTRY_BYTES], 0)?;
        fs::rename(&self.journal_path, &self.path)?;
        self.is_journal = false;
        if self.length > KEPT_BYTES {
            self.file.set_len(0)?;
        }
        self.length = 0;
        self.crc.reset();
        Ok(())
    }

    /// If the target was moved away, another run may have put a file of its own in this one's place.
    pub fn is_in_place(&self) -> io::Result<bool> {
        let path = if self.is_journal { &self.journal_path } else { &self.path };
        Ok(if_present(is_at(&self.file, path))? == Some(true))
    }
}
