//! A live run's journal, in which appended bytes wait for their flush.
//!
//! It is synced before the target is touched, so that it proves whose a torn tail is even after a power cut. One file
//! serves a whole run. A sync of bytes that are overwritten in place costs far less than that of a new file and its name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::claim::{folder_of, if_present};
use super::journal::{self, ENTRY_BYTES, Entry};
use super::platform::{is_at, private, share_like, sync_folder, write_at};

/// After a larger flush than this, the space is given back.
const KEPT_BYTES: u64 = 16 << 20;

pub(super) struct Pending {
    pub file: File,
    path: PathBuf,
    has_durable_name: bool,
    /// Of the bytes that wait.
    length: u64,
    crc: crc32fast::Hasher,
}

impl Pending {
    pub fn create(target_path: &Path, target: &File) -> io::Result<Self> {
        let path = journal::path_beside(target_path);
        let file = private().read(true).write(true).create_new(true).open(&path)?;
        // Whoever may read the target needs the journal, to tell a flush that is under way.
        share_like(&target.metadata()?, &file);
        Ok(Self { file, path, has_durable_name: false, length: 0, crc: crc32fast::Hasher::new() })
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
        Ok(())
    }

    /// Takes the entry back once the target has stored the bytes. This needs no sync: an entry that a power cut brings
    /// back describes a flush that is whole.
    pub fn retire(&mut self) -> io::Result<()> {
        write_at(&self.file, &[b' '; ENTRY_BYTES], 0)?;
        if self.length > KEPT_BYTES {
            self.file.set_len(0)?;
        }
        self.length = 0;
        self.crc.reset();
        Ok(())
    }

    /// If the target was moved away, another run may have put a file of its own in this one's place.
    pub fn is_in_place(&self) -> io::Result<bool> {
        Ok(if_present(is_at(&self.file, &self.path))? == Some(true))
    }
}
