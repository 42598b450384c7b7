//! Lets the next run tell a torn tail of ours from bytes that someone else wrote.
//!
//! A journal is an [`Entry`] and a copy of the bytes that are being added. `pending` writes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::claim::{if_present, sidecar};
use super::likeness::Likeness;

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
    /// The CRC-32 of the copy, in a journal that is used for one flush after another and so may hold other bytes too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy_crc: Option<u32>,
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
        Ok(Self { version: VERSION, flushed, piece_at: flushed, crc, end: Some(flushed + bytes), copy_crc: None })
    }

    /// Between flushes the entry is blank. One that is torn was written before the target was touched. Both count as none.
    pub fn read(journal: &File, path: &Path) -> io::Result<Option<Self>> {
        let (mut journal, mut entry) = (journal, Vec::new());
        journal.rewind()?;
        journal.take(ENTRY_BYTES as u64).read_to_end(&mut entry)?;
        // A parser would skip a blank entry, and take the rows that follow it for one.
        if !entry.starts_with(b"{") {
            return Ok(None);
        }
        // Another version's entry may have any size and any other keys.
        let whole = io::BufReader::new(entry.as_slice().chain(journal));
        let first = serde_json::Deserializer::from_reader(whole).into_iter::<Versioned>().next();
        if matches!(first, Some(Ok(entry)) if entry.version != VERSION) {
            return Err(io::Error::other(format!("{} was written by a newer sinkspec", path.display())));
        }
        journal.seek(SeekFrom::Start(entry.len() as u64))?;
        Ok(serde_json::from_slice(&entry).ok())
    }

    pub fn padded(&self) -> io::Result<Vec<u8>> {
        let mut entry = serde_json::to_vec(self)?;
        entry.resize(ENTRY_BYTES, b' ');
        Ok(entry)
    }

    /// How long the copy is. `None` if it never reached the disk or has been overwritten: then no flush was under way.
    fn copied_length(&self, journal: &File) -> io::Result<Option<u64>> {
        let stored = journal.metadata()?.len().saturating_sub(ENTRY_BYTES as u64);
        let (Some(crc), Some(end)) = (self.copy_crc, self.end) else { return Ok(Some(stored)) };
        let (start, length) = (ENTRY_BYTES as u64, end.saturating_sub(self.piece_at));
        let is_intact = length <= stored && checksum(journal, start, start + length)?.finalize() == crc;
        Ok(is_intact.then_some(length))
    }

    /// Whether `target` has the bytes that came before the piece.
    pub fn is_anchored_in(&self, target: &File) -> io::Result<bool> {
        if self.flushed > self.piece_at || target.metadata()?.len() < self.piece_at {
            return Ok(false);
        }
        Ok(checksum(target, self.flushed.saturating_sub(ANCHOR_BYTES), self.piece_at)?.finalize() == self.crc)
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
    if let (Some(entry), Some(target)) = (Entry::read(&journal, &path)?, target) {
        if is_unfinished(&entry, &journal, target)? {
            target.set_len(entry.flushed)?;
        }
        // A killed run may not have synced even a whole tail, and it could be torn later with no journal left.
        target.sync_data()?;
    }
    fs::remove_file(&path)
}

/// Whether the target holds what the journal describes, but not yet the whole of the flush.
fn is_unfinished(entry: &Entry, mut journal: &File, mut target: &File) -> io::Result<bool> {
    let length = target.metadata()?.len();
    let Some(tail) = length.checked_sub(entry.piece_at) else { return Ok(false) };
    let Some(copied) = entry.copied_length(journal)? else { return Ok(false) };
    if tail > copied || !entry.is_anchored_in(target)? {
        return Ok(false);
    }
    target.seek(SeekFrom::Start(entry.piece_at))?;
    journal.seek(SeekFrom::Start(ENTRY_BYTES as u64))?;
    let likeness = Likeness::of(target.take(tail), journal)?;
    let is_whole = entry.end == Some(length) && likeness.common_start == tail;
    Ok(!is_whole && !likeness.has_foreign_bytes)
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
