//! The open file that takes an output's bytes, in each of its states.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use super::aligned::Aligned;
use super::claim::{Locked, create_parents};
use super::growing::Growing;
use super::held::{HeldTail, Hold};
use super::journal;
use super::seal::{self, Form};
use super::staged::{NEW, REWRITTEN, Staged};

pub(super) enum Body {
    /// Nothing is flushed yet. The file that will be replaced stays locked.
    Staged {
        staged: Staged,
        aligned: Aligned,
        replaced: Option<Locked>,
        /// An appending run must not replace a file that someone made meanwhile.
        may_replace: bool,
    },
    Growing(Growing),
    /// Takes the place of `Growing` under a [`Hold`].
    Held(HeldTail),
}

impl Body {
    /// Locks the target, or its staged file if there is no target yet.
    pub fn claim(target: &Path, append: bool, hold: Option<&Hold>) -> io::Result<Self> {
        create_parents(target)?;
        let Some(old) = Locked::open_existing(target)? else {
            let staged = Staged::create(target, NEW, None)?;
            if target.try_exists()? {
                // Another writer published its file just now.
                return Err(ErrorKind::WouldBlock.into());
            }
            clean_up(target, None)?;
            return Ok(Self::Staged { staged, aligned: Aligned::default(), replaced: None, may_replace: !append });
        };
        clean_up(target, Some(&old))?;
        if !append {
            let staged = Staged::create(target, NEW, Some(&old))?;
            return Ok(Self::Staged { staged, aligned: Aligned::default(), replaced: Some(old), may_replace: true });
        }
        Staged::remove_stale(target, NEW)?;
        let length = old.metadata()?.len();
        Ok(match hold {
            Some(hold) => Self::Held(HeldTail::new(old, target, length, None, hold)),
            None => Self::Growing(Growing::new(old, target, length)),
        })
    }

    /// The file that is the target, or will be.
    pub fn file(&self) -> &File {
        match self {
            Self::Staged { staged, .. } => &staged.file,
            Self::Growing(growing) => &growing.file,
            Self::Held(held) => &held.file,
        }
    }

    /// Every byte so far, flushed or not.
    pub fn bytes(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        let mut file = self.file();
        file.rewind()?;
        Ok(match self {
            Self::Held(held) => Box::new(file.chain(held.unflushed()?)),
            Self::Growing(growing) => Box::new(file.chain(growing.unflushed()?)),
            Self::Staged { aligned, .. } => Box::new(file.chain(&aligned.waiting[..])),
        })
    }

    /// Returns the file that took the bytes.
    pub fn add(&mut self, bytes: &[u8]) -> io::Result<&File> {
        match self {
            Self::Staged { staged, aligned, .. } => aligned.add(&*staged.file, bytes).map(|()| &*staged.file),
            Self::Growing(growing) => growing.add(bytes),
            Self::Held(held) => held.add(bytes),
        }
    }

    /// Adds the last bytes of a flush, and makes everything durable.
    pub fn commit(mut self, bytes: &[u8], target: &Path, hold: Option<&Hold>) -> io::Result<Self> {
        match self {
            Self::Staged { staged, mut aligned, replaced, may_replace } => {
                aligned.write_all(&*staged.file, bytes)?;
                return Self::publish(staged, replaced, may_replace, target, hold);
            }
            Self::Growing(ref mut growing) => growing.commit(bytes)?,
            Self::Held(ref mut held) => held.commit(bytes)?,
        }
        Ok(self)
    }

    /// Notes that the last flush leaves a whole text.
    pub fn seal(&self, form: Form) {
        match self {
            Self::Staged { .. } => {}
            Self::Growing(growing) => seal::put(&growing.file, form, growing.flushed),
            Self::Held(held) => held.seal_when_released(form),
        }
    }

    /// Flushes by putting `copy`, which has all the text, in the target's place.
    pub fn replace_by(self, copy: Staged, target: &Path, hold: Option<&Hold>) -> io::Result<Self> {
        match self {
            Self::Staged { staged: _guarding_the_name, replaced, may_replace, .. } => {
                Self::publish(copy, replaced, may_replace, target, hold)
            }
            Self::Growing(mut old) => {
                old.check_undisturbed()?;
                // The old file's journal must not outlive it, and be held against the new one.
                old.roll_back()?;
                Self::publish(copy, None, true, target, hold)
            }
            Self::Held(old) => {
                old.check_undisturbed()?;
                Self::publish(copy, Some(old.file), true, target, hold)
            }
        }
    }

    fn publish(
        staged: Staged,
        replaced: Option<Locked>,
        may_replace: bool,
        target: &Path,
        hold: Option<&Hold>,
    ) -> io::Result<Self> {
        let length = staged.file.metadata()?.len();
        let Some(hold) = hold else {
            return Ok(Self::Growing(Growing::new(staged.publish(target, may_replace)?, target, length)));
        };
        let file = staged.rename(&hold.path_for(target), true)?;
        hold.note_whole_file(target, may_replace);
        Ok(Self::Held(HeldTail::new(file, target, length, replaced, hold)))
    }
}

/// Undoes what a crashed run left unfinished.
fn clean_up(path: &Path, target: Option<&File>) -> io::Result<()> {
    journal::recover(path, target)?;
    Staged::remove_stale(path, REWRITTEN)
}
