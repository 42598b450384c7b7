//! Lets the next run tell a torn tail of ours from bytes that someone else wrote.
//!
//! Before each piece is added to the target, the journal gets an [`Entry`] and a copy of the piece.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::claim::{if_present, sidecar};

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
        let file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(&path)?;
        Ok(Self { path, file, flushed, piece_at: flushed, crc })
    }

    /// Notes that `piece` is about to be added to the target.
    pub fn announce(&mut self, piece: &[u8], is_last: bool) -> io::Result<()> {
        let end = self.piece_at + piece.len() as u64;
        let (flushed, piece_at, crc) = (self.flushed, self.piece_at, self.crc.clone().finalize());
        let mut entry =
            serde_json::to_vec(&Entry { version: VERSION, flushed, piece_at, crc, end: is_last.then_some(end) })?;
        entry.resize(ENTRY_BYTES, b' ');
        self.file.write_all_at(&entry, 0)?;
        self.file.write_all_at(piece, ENTRY_BYTES as u64)?;
        self.crc.update(piece);
        self.piece_at = end;
        Ok(())
    }

    pub fn remove(self) -> io::Result<()> {
        if_present(fs::remove_file(self.path)).map(drop)
    }
}

/// Cuts `target` back to its last flush if a crashed run's journal proves that the rest is that
/// run's unfinished work, and removes the journal.
pub(super) fn recover(path: &Path, target: Option<&File>) -> io::Result<()> {
    let path = sidecar(path, ROLE);
    let Some(mut journal) = if_present(File::open(&path))? else { return Ok(()) };
    let mut entry = Vec::new();
    journal.by_ref().take(ENTRY_BYTES as u64).read_to_end(&mut entry)?;
    // An entry that is itself torn was written before the target was touched.
    if let (Ok(entry), Some(target)) = (serde_json::from_slice::<Entry>(&entry), target) {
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

fn checksum(file: &File, from: u64, to: u64) -> io::Result<crc32fast::Hasher> {
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = [0; 2 * ANCHOR_BYTES as usize];
    for at in (from..to).step_by(buffer.len()) {
        let size = (to - at).min(buffer.len() as u64) as usize;
        file.read_exact_at(&mut buffer[..size], at)?;
        hasher.update(&buffer[..size]);
    }
    Ok(hasher)
}
