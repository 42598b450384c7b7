//! Recognises a file by its length and its last bytes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::file::claim::if_present;
use crate::file::journal::{ANCHOR_BYTES, checksum};

/// A file as a change left it. It is stored with a pipeline's bookmark: see `docs/faults.md`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Mark {
    pub path: PathBuf,
    length: u64,
    /// How many of its last bytes `crc` covers.
    checked: u64,
    crc: u32,
}

impl Mark {
    /// For a file of `length` bytes that is about to gain what `held` has from `start` on.
    pub(super) fn after_adding(path: &Path, length: u64, held: &File, start: u64) -> io::Result<Self> {
        let end = held.metadata()?.len();
        let added = end.saturating_sub(start);
        let checked = added.min(ANCHOR_BYTES);
        let crc = checksum(held, end - checked, end)?.finalize();
        Ok(Self { path: path.to_owned(), length: length + added, checked, crc })
    }

    /// How many bytes the file has gained since. `None` if it is gone, or is no longer the marked file.
    pub fn growth(&self) -> io::Result<Option<u64>> {
        let Some(file) = if_present(File::open(&self.path))? else { return Ok(None) };
        let Some(growth) = file.metadata()?.len().checked_sub(self.length) else { return Ok(None) };
        let crc = checksum(&file, self.length.saturating_sub(self.checked), self.length)?.finalize();
        Ok((crc == self.crc).then_some(growth))
    }
}
