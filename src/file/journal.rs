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
pub(super) const ENTRY_BYTES: usize = 192;
pub(super) const ANCHOR_BYTES: u64 = 4096;

#[derive(Deserialize, Serialize)]
pub(super) struct Entry {
    version: u32,
    /// The target's length at the last flush.
    pub flushed: u64,
    /// Where the copied piece starts in the target.
    piece_at: u64,
    /// The CRC-32 of the target from [`ANCHOR_BYTES`] before `flushed` up to `piece_at`.
    crc: u32,
    /// The target's length once the flush is complete, if this piece is its last.
    end: Option<u64>,
}

/// All that the entries of every version share.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Entry {
    /// For a flush that adds `bytes` to the first `flushed` of `target` in one piece.
    pub fn for_one_piece(target: &File, flushed: u64, bytes: u64) -> io::Result<Self> {
        let crc = anchor(target, flushed)?.finalize();
        Ok(Self { version: VERSION, flushed, piece_at: flushed, crc, end: Some(flushed + bytes) })
    }

    /// An entry that is itself torn was written before the target was touched, and counts as none.
    pub fn read(journal: &File, path: &Path) -> io::Result<Option<Self>> {
        // Another version's entry may have any size and any other keys.
        let first = serde_json::Deserializer::from_reader(io::BufReader::new(journal)).into_iter::<Versioned>().next();
        if matches!(first, Some(Ok(entry)) if entry.version != VERSION) {
            return Err(io::Error::other(format!("{} was written by a newer sinkspec", path.display())));
        }
        let (mut journal, mut entry) = (journal, Vec::new());
        journal.rewind()?;
        journal.take(ENTRY_BYTES as u64).read_to_end(&mut entry)?;
        Ok(serde_json::from_slice(&entry).ok())
    }

    pub fn padded(&self) -> io::Result<Vec<u8>> {
        let mut entry = serde_json::to_vec(self)?;
        entry.resize(ENTRY_BYTES, b' ');
        Ok(entry)
    }

    /// Whether `target` has the bytes that came before the piece.
    pub fn is_anchored_in(&self, target: &File) -> io::Result<bool> {
        if self.flushed > self.piece_at || target.metadata()?.len() < self.piece_at {
            return Ok(false);
        }
        Ok(checksum(target, self.flushed.saturating_sub(ANCHOR_BYTES), self.piece_at)?.finalize() == self.crc)
    }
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
        let crc = anchor(target, flushed)?;
        let path = path_beside(path);
        // It holds rows, so it is private whatever the target's permissions are.
        let file = private().write(true).create_new(true).open(&path)?;
        Ok(Self { path, file, flushed, piece_at: flushed, crc })
    }

    /// Notes that `piece` is about to be added to the target.
    pub fn announce(&mut self, piece: &[u8], is_last: bool) -> io::Result<()> {
        let end = self.piece_at + piece.len() as u64;
        let entry = Entry {
            version: VERSION,
            flushed: self.flushed,
            piece_at: self.piece_at,
            crc: self.crc.clone().finalize(),
            end: is_last.then_some(end),
        };
        write_at(&self.file, &entry.padded()?, 0)?;
        write_at(&self.file, piece, ENTRY_BYTES as u64)?;
        self.crc.update(piece);
        self.piece_at = end;
        Ok(())
    }

    pub fn remove(self) -> io::Result<()> {
        if_present(fs::remove_file(self.path)).map(drop)
    }
}

/// How much of `target` a reader may take, if a run, alive or crashed, has added bytes that it has not flushed.
#[cfg(feature = "connectors")]
pub(crate) fn flushed_length(path: &Path, target: &File) -> io::Result<Option<u64>> {
    let path = path_beside(&super::claim::follow_links(path)?);
    let open = || {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        let Some(journal) = if_present(File::open(&path)).map_err(named)? else { return Ok(None) };
        io::Result::Ok(Entry::read(&journal, &path)?.map(|entry| (entry, journal)))
    };
    let Some((entry, journal)) = open()? else { return Ok(None) };
    let place = (&mut &*target).stream_position()?;
    let is_torn = is_unfinished(&entry, &journal, target);
    (&mut &*target).seek(SeekFrom::Start(place))?;
    // A live run may have moved on while its journal was being compared.
    let has_moved_on = open()?.is_none_or(|(now, _)| now.piece_at != entry.piece_at);
    Ok((has_moved_on || is_torn?).then_some(entry.flushed))
}

pub(super) fn path_beside(target: &Path) -> PathBuf {
    sidecar(target, ROLE)
}

/// Cuts `target` back to its last flush if a crashed run's journal proves that the rest is that
/// run's unfinished work, and removes the journal.
pub(super) fn recover(path: &Path, target: Option<&File>) -> io::Result<()> {
    let path = path_beside(path);
    let Some(journal) = if_present(File::open(&path))? else { return Ok(()) };
    if let (Some(entry), Some(target)) = (Entry::read(&journal, &path)?, target)
        && is_unfinished(&entry, &journal, target)?
    {
        target.set_len(entry.flushed)?;
        target.sync_data()?;
    }
    fs::remove_file(&path)
}

/// Whether the target holds what the journal describes, and stops short of the end of the flush.
fn is_unfinished(entry: &Entry, journal: &File, target: &File) -> io::Result<bool> {
    let length = target.metadata()?.len();
    let copied = journal.metadata()?.len().saturating_sub(ENTRY_BYTES as u64);
    let Some(tail) = length.checked_sub(entry.piece_at) else { return Ok(false) };
    if tail > copied || entry.end == Some(length) || !entry.is_anchored_in(target)? {
        return Ok(false);
    }
    let crc = |file, from, to| checksum(file, from, to).map(crc32fast::Hasher::finalize);
    Ok(crc(target, entry.piece_at, length)? == crc(journal, ENTRY_BYTES as u64, ENTRY_BYTES as u64 + tail)?)
}

fn anchor(target: &File, flushed: u64) -> io::Result<crc32fast::Hasher> {
    checksum(target, flushed.saturating_sub(ANCHOR_BYTES), flushed)
}

pub(super) fn checksum(mut file: &File, from: u64, to: u64) -> io::Result<crc32fast::Hasher> {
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
