//! Lets the next run tell a torn tail of ours from bytes that someone else wrote.
//!
//! Before each piece is added to the target, the journal gets an [`Entry`] and a copy of the piece.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::claim::{if_present, sidecar};
use super::platform::{private, write_at};

const ROLE: &str = "journal";
const VERSION: u32 = 1;
/// An entry is padded to this size, so that one small write replaces it whole.
const ENTRY_BYTES: usize = 192;
const ANCHOR_BYTES: u64 = 4096;

#[derive(Deserialize, Serialize)]
struct Entry {
    version: u32,
    /// The target's length at the last flush.
    flushed: u64,
    /// Where the copied piece starts in the target.
    piece_at: u64,
    /// The CRC-32 of the target from [`ANCHOR_BYTES`] before `flushed` up to `piece_at`.
    crc: u32,
    /// The target's length once the flush is complete, if this piece is its last.
    end: Option<u64>,
}

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    flushed: u64,
    piece_at: u64,
    crc: crc32fast::Hasher,
}

impl Journal {
    pub fn begin(path: &Path, target: &File, flushed: u64) -> io::Result<Self> {
        let crc = checksum(target, flushed.saturating_sub(ANCHOR_BYTES), flushed)?;
        let path = sidecar(path, ROLE);
        // It holds rows, so it is private whatever the target's permissions are.
        let file = private().write(true).create_new(true).open(&path)?;
        Ok(Self { path, file, flushed, piece_at: flushed, crc })
    }

    /// Notes that `piece` is about to be added to the target.
    pub fn announce(&mut self, piece: &[u8], is_last: bool) -> io::Result<()> {
        let end = self.piece_at + piece.len() as u64;
        let mut entry = serde_json::to_vec(&Entry {
            version: VERSION,
            flushed: self.flushed,
            piece_at: self.piece_at,
            crc: self.crc.clone().finalize(),
            end: is_last.then_some(end),
        })?;
        entry.resize(ENTRY_BYTES, b' ');
        write_at(&self.file, &entry, 0)?;
        write_at(&self.file, piece, ENTRY_BYTES as u64)?;
        self.crc.update(piece);
        self.piece_at = end;
        Ok(())
    }

    pub fn remove(self) -> io::Result<()> {
        if_present(fs::remove_file(self.path)).map(drop)
    }
}

/// Whether a run, alive or crashed, has added unflushed bytes to the file at `path`.
#[cfg(feature = "connectors")]
pub(crate) fn is_beside(path: &Path) -> bool {
    sidecar(path, ROLE).exists()
}

/// An entry that is itself torn was written before the target was touched, and counts as none.
fn read_entry(journal: &File) -> io::Result<Option<Entry>> {
    let mut entry = Vec::new();
    journal.take(ENTRY_BYTES as u64).read_to_end(&mut entry)?;
    Ok(serde_json::from_slice(&entry).ok())
}

/// Cuts `target` back to its last flush if a crashed run's journal proves that the rest is that
/// run's unfinished work, and removes the journal.
pub(super) fn recover(path: &Path, target: Option<&File>) -> io::Result<()> {
    let path = sidecar(path, ROLE);
    let Some(journal) = if_present(File::open(&path))? else { return Ok(()) };
    if let (Some(entry), Some(target)) = (read_entry(&journal)?, target) {
        if entry.version != VERSION {
            return Err(io::Error::other(format!("{} was written by a newer sinkspec", path.display())));
        }
        if is_unfinished(&entry, &journal, target)? {
            target.set_len(entry.flushed)?;
            target.sync_data()?;
        }
    }
    fs::remove_file(&path)
}

/// Whether the target holds what the journal describes, and stops short of the end of the flush.
fn is_unfinished(entry: &Entry, journal: &File, target: &File) -> io::Result<bool> {
    let length = target.metadata()?.len();
    let copied = journal.metadata()?.len().saturating_sub(ENTRY_BYTES as u64);
    let Some(tail) = length.checked_sub(entry.piece_at) else { return Ok(false) };
    if tail > copied || entry.flushed > entry.piece_at || entry.end == Some(length) {
        return Ok(false);
    }
    let crc = |file, from, to| checksum(file, from, to).map(crc32fast::Hasher::finalize);
    Ok(crc(target, entry.flushed.saturating_sub(ANCHOR_BYTES), entry.piece_at)? == entry.crc
        && crc(target, entry.piece_at, length)? == crc(journal, ENTRY_BYTES as u64, ENTRY_BYTES as u64 + tail)?)
}

fn checksum(mut file: &File, from: u64, to: u64) -> io::Result<crc32fast::Hasher> {
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = [0; ANCHOR_BYTES as usize];
    file.seek(SeekFrom::Start(from))?;
    for at in (from..to).step_by(buffer.len()) {
        let size = (to - at).min(buffer.len() as u64) as usize;
        file.read_exact(&mut buffer[..size])?;
        hasher.update(&buffer[..size]);
    }
    Ok(hasher)
}
