//! Rolling parts of a run that has no bookmark. They wait until its end, so that a retry repeats none.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::RunError;
use super::paths::absolute;
use crate::file::claim::create_parents;
use crate::file::held::{Hold, release_all, sweep};
use crate::file::staged::LockFile;

pub struct HeldParts {
    folder: PathBuf,
    /// Runs that share the folder take the lowest free number, and with it what a killed run left under it.
    tag: String,
    pub hold: Hold,
    _lock: LockFile,
}

impl HeldParts {
    pub fn open(folder: &Path) -> Result<Self, RunError> {
        let (tag, lock) = take_number(&absolute(folder)).map_err(RunError::output(folder))?;
        let parts = Self { folder: folder.to_owned(), tag, hold: Hold::default(), _lock: lock };
        parts.discard()?;
        parts.hold.begin(parts.tag.clone());
        Ok(parts)
    }

    pub fn release(&self) -> Result<(), RunError> {
        self.hold.take().and_then(|parts| release_all(&parts, &self.tag)).map_err(RunError::output(&self.folder))
    }

    pub fn discard(&self) -> Result<(), RunError> {
        sweep(&self.folder, &self.tag).map_err(RunError::output(&self.folder))
    }
}

fn take_number(folder: &Path) -> io::Result<(String, LockFile)> {
    create_parents(&folder.join("part"))?;
    let mut number = 1;
    loop {
        let tag = format!("{number}-run");
        match LockFile::take(&folder.join(&tag)) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => number += 1,
            taken => return Ok((tag, taken?)),
        }
    }
}
