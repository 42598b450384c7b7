//! Adds a held file's bytes to its target, and takes back what a crash left of them.
//!
//! The held file has the form of a journal. It too is synced before the target is touched, so it
//! proves whose bytes a torn tail is even after a power cut.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::path::Path;

use crate::file::claim::{Locked, disturbed, if_present};
use crate::file::journal::{self, ANCHOR_BYTES, ENTRY_BYTES, Entry};
use crate::file::likeness::Likeness;
use crate::file::platform::refuse_links;

/// The writer that made the held file still has the target's lock.
pub(super) fn release(held_path: &Path, path: &Path) -> io::Result<()> {
    let (mut held, entry) = open(held_path)?;
    let mut target = refuse_links(OpenOptions::new().write(true)).open(path)?;
    if target.seek(SeekFrom::End(0))? != entry.flushed {
        return Err(disturbed());
    }
    // Under this name, readers and other writers know an unfinished copy for what it is. A file system that has no
    // links loses only that.
    let journal = journal::path_beside(path);
    let _no_links = fs::hard_link(held_path, &journal);
    let copied = io::copy(&mut held, &mut target).and_then(|_| target.sync_data());
    if copied.is_err() {
        // After a failed sync the bytes can still be read, and `settle` would take them for stored.
        target.set_len(entry.flushed)?;
    }
    if_present(fs::remove_file(journal))?;
    copied.and_then(|()| fs::remove_file(held_path))
}

/// Whether the target has all of the held bytes. If not, it is left with none of them.
pub(super) fn settle(held_path: &Path, path: &Path) -> io::Result<bool> {
    let (held, entry) = open(held_path)?;
    let target = Locked::open_existing(path).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => io::Error::other("another writer has it open"),
        _ => error,
    })?;
    let Some(target) = target else { return Err(unclear(held_path)) };
    if !entry.is_anchored_in(&target)? {
        return Err(unclear(held_path));
    }
    let added = held.metadata()?.len() - ENTRY_BYTES as u64;
    let tail = target.metadata()?.len() - entry.flushed;
    (&*target).seek(SeekFrom::Start(entry.flushed))?;
    let likeness = Likeness::of(&*target, &held)?;
    let is_whole = likeness.common_start == added;
    let is_torn = !is_whole && tail <= added && !likeness.has_foreign_bytes;
    if is_torn {
        target.set_len(entry.flushed)?;
    } else if !is_whole {
        // Another writer has added to the file. Its rows may start as ours do, but not for long.
        let had_begun = if_present(same_file::is_same_file(held_path, journal::path_beside(path)))? == Some(true);
        if likeness.common_start >= if had_begun { 1 } else { ANCHOR_BYTES } {
            return Err(unclear(held_path));
        }
    }
    target.sync_data()?;
    journal::recover(path, Some(&target))?;
    Ok(is_whole)
}

/// The held file, ready to give its bytes, and its entry.
fn open(path: &Path) -> io::Result<(File, Entry)> {
    let held = File::open(path)?;
    let entry = Entry::read(&held, path)?;
    Ok((held, entry.ok_or_else(|| io::Error::other(format!("{} is damaged", path.display())))?))
}

fn unclear(held: &Path) -> io::Error {
    io::Error::other(format!(
        "a run was killed while it added rows, and the file has been moved or changed since; put it back as it was, or \
         see that it has the rows that follow the first {ENTRY_BYTES} bytes of {0} and then remove {0}",
        held.display()
    ))
}
