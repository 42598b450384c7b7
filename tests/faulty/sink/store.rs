//! The file on disk: claiming, recovering, appending and replacing.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::Result;
use super::journal::Journal;
use super::lock::Lock;
use crate::catalog::Mistake::*;
use crate::switch::{mistake, on};

pub struct Store {
    path: PathBuf,
    /// The path with its symlinks followed.
    target: PathBuf,
    lock: Option<Lock>,
    pub length_at_start: usize,
}

impl Store {
    pub fn new(path: &Path) -> Store {
        let mut target = path.to_path_buf();
        for _ in 0..if on(FollowsOneLink) { 1 } else { 40 } {
            let Ok(link) = fs::read_link(&target) else { break };
            target = target.with_file_name(link);
        }
        if on(ReplacesDanglingLink) && !target.exists() {
            target = path.into();
        }
        Store { path: path.into(), target, lock: None, length_at_start: 0 }
    }

    /// Makes the folder, takes the lock and clears up after a crash.
    pub fn claim(&mut self) -> Result<()> {
        let folder = self.target.parent().ok_or("the path has no folder")?;
        match mistake() {
            Some(NoParentFolders) => {}
            Some(OneParentFolder) if !folder.exists() => fs::create_dir(folder)?,
            Some(RemovesFolderInTheWay) if self.target.is_dir() => fs::remove_dir(&self.target)?,
            _ => fs::create_dir_all(folder).map_err(|error| self.failure(error))?,
        }
        // A rename would succeed over a file that may not be written.
        if_present(File::options().append(true).open(&self.target)).map_err(|error| self.failure(error))?;
        if !on(LockStartsAtFlush) {
            self.lock()?;
        }
        self.recover()?;
        self.length_at_start = self.read()?.len();
        Ok(())
    }

    pub fn lock(&mut self) -> Result<()> {
        let path = match mistake() {
            _ if self.lock.is_some() => return Ok(()),
            Some(NoLock) => return Ok(()),
            Some(LockBySpelling) => helper(&self.path, "lock"),
            Some(LockPerFolder) => self.target.with_file_name(".lock"),
            _ => helper(&self.target, "lock"),
        };
        self.lock = Some(Lock::take(path).map_err(|error| self.failure(error))?);
        Ok(())
    }

    pub fn unlock(&mut self) {
        self.lock = None;
    }

    pub fn abandon(self) {
        if let Some(lock) = self.lock {
            lock.abandon();
        }
    }

    fn recover(&self) -> Result<()> {
        if_present(fs::remove_file(self.temporary()))?;
        let Some(note) = if_present(fs::read(self.journal()))? else { return Ok(()) };
        let content = self.read()?;
        if let Some(length) = Journal::from_bytes(&note).and_then(|journal| journal.safe_length(&content)) {
            self.cut(length)?;
        }
        if on(LeavesJournal) {
            fs::write(helper(&self.target, "done"), "")?;
        }
        Ok(fs::remove_file(self.journal())?)
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        Ok(if_present(fs::read(&self.path))?.unwrap_or_default())
    }

    pub fn cut(&self, length: usize) -> Result<()> {
        let file = if_present(File::options().write(true).open(&self.path))?;
        Ok(file.map_or(Ok(()), |file| file.set_len(length as u64))?)
    }

    pub fn remove(&self) -> Result<()> {
        Ok(if_present(fs::remove_file(&self.target)).map(drop)?)
    }

    pub fn open_to_append(&self) -> io::Result<File> {
        File::options().append(true).create(true).open(&self.path)
    }

    pub fn append(&self, bytes: &[u8]) -> Result<()> {
        let mut file = self.open_to_append()?;
        let old = self.read()?;
        let outcome = match mistake() {
            Some(NoJournal | IgnoresShortWrite) => put(&mut file, bytes),
            _ => self.append_with_journal(&mut file, &old, bytes),
        };
        if outcome.is_err() && !on(NoRollback) {
            self.cut(old.len())?;
        }
        if_present(fs::remove_file(self.journal()))?;
        if_present(fs::remove_file(self.temporary()))?;
        outcome.map_err(|error| self.failure(error))
    }

    /// Pieces keep the journal smaller than the file, so that a size limit tears the file and not the journal.
    fn append_with_journal(&self, file: &mut File, old: &[u8], mut rest: &[u8]) -> io::Result<()> {
        let start = if on(RecoversToRunStart) { self.length_at_start.min(old.len()) } else { old.len() };
        let (mut known, mut hasher) = (old.len(), crc32fast::Hasher::new());
        hasher.update(old);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(rest.len().min(known.saturating_sub(12).max(8)));
            fs::write(
                self.temporary(),
                Journal { start, known, checksum: hasher.clone().finalize(), piece }.to_bytes(),
            )?;
            fs::rename(self.temporary(), self.journal())?;
            file.write_all(piece)?;
            hasher.update(piece);
            known += piece.len();
        }
        file.sync_data()
    }

    pub fn replace(&mut self, bytes: &[u8], is_widening: bool) -> Result<()> {
        let mut mode = if_present(fs::metadata(&self.target))?.map(|old| old.permissions().mode());
        let mut destination = self.target.clone();
        match (mistake(), is_widening) {
            (Some(ReplaceInPlace), false) | (Some(WidenInPlace), true) => return Ok(fs::write(&self.target, bytes)?),
            (Some(ReplaceKeepsTail), false) if mode.is_some() => {
                return Ok(put(&mut File::options().write(true).open(&self.target)?, bytes)?);
            }
            (Some(ReplaceDeletesFirst), false) => self.remove()?,
            (Some(ReplaceResetsMode), false) | (Some(WidenResetsMode), true) => mode = None,
            (Some(ReplaceMasksMode), _) => mode = mode.map(|mode| mode & !0o022),
            (Some(ReplaceReplacesLink), false) | (Some(WidenReplacesLink), true) => destination = self.path.clone(),
            (Some(LockLostAtWiden), true) => self.unlock(),
            _ => {}
        }
        let temporary = self.temporary();
        let mut file = File::create(&temporary)?;
        if let Some(mode) = mode {
            file.set_permissions(Permissions::from_mode(mode))?;
        }
        let mut outcome = put(&mut file, bytes);
        if outcome.is_ok() || on(RenamesAfterError) {
            outcome = outcome.and(fs::rename(&temporary, destination));
        }
        if !on(LeavesTempOnError) {
            if_present(fs::remove_file(&temporary))?;
        }
        outcome.map_err(|error| self.failure(error))
    }

    fn journal(&self) -> PathBuf {
        helper(&self.target, "journal")
    }

    fn temporary(&self) -> PathBuf {
        match mistake() {
            Some(ClobbersTmpNeighbour) => self.target.with_added_extension("tmp"),
            Some(LeavesTempAfterCrash) => helper(&self.target, &std::process::id().to_string()),
            _ => helper(&self.target, "tmp"),
        }
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Box<dyn std::error::Error> {
        format!("{}: {cause}", self.path.display()).into()
    }
}

/// A file beside `path`, named by a hash so that its name is never too long.
fn helper(path: &Path, purpose: &str) -> PathBuf {
    if on(SidecarNameTooLong) {
        return path.with_added_extension(format!("faulty-{purpose}"));
    }
    let hash = crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes());
    path.with_file_name(format!(".{hash:08x}.{purpose}"))
}

fn put(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    if on(IgnoresShortWrite) {
        file.write(bytes).map(drop)?
    } else {
        file.write_all(bytes)?
    }
    file.sync_data()
}

fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        _ => outcome.map(Some),
    }
}
