//! Makes a held change, and finds out after a crash whether it was made.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::append;
use super::mark::Mark;
use crate::file::claim::{SIDECAR_MARK, folder_of, if_present, rename_to_new, sidecar};
use crate::file::journal::ENTRY_BYTES;
use crate::file::platform::sync_folder;
use crate::file::seal::{self, Form};

const ROLE: &str = "held";

/// It is stored with a pipeline's bookmark: see `docs/faults.md`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Change {
    pub target: PathBuf,
    pub kind: Kind,
    /// The form and length with which the target is sealed once the change is made.
    #[serde(skip)]
    pub(super) seal: Option<(Form, u64)>,
}

/// What is to be done with the held file.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// It becomes the target, which must not exist.
    Create,
    /// It takes the target's place.
    Replace,
    /// Its bytes are added to the target.
    Append,
    /// It becomes the target or, if that name is taken, one with `-2`, `-3` and so on before this extension.
    Part { extension: String },
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Outcome {
    Made,
    /// The target has nothing of the change.
    NotMade,
}

pub(super) fn held_path(target: &Path, tag: &str) -> PathBuf {
    sidecar(target, &format!("{ROLE}-{tag}"))
}

/// Makes a batch of changes durably.
pub(crate) fn release_all(changes: &[Change], tag: &str) -> io::Result<()> {
    changes.iter().try_for_each(|change| change.release(tag))?;
    match changes.first() {
        Some(change) => sync_folder(folder_of(&change.target)),
        None => Ok(()),
    }
}

/// Removes the held files in `folder` whose tags start with `prefix`.
pub(crate) fn sweep(folder: &Path, prefix: &str) -> io::Result<()> {
    let role = format!("{ROLE}-{prefix}");
    for entry in if_present(fs::read_dir(folder))?.into_iter().flatten() {
        let entry = entry?;
        if entry.file_name().to_string_lossy().rsplit_once(SIDECAR_MARK).is_some_and(|(_, its)| its.starts_with(&role))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

impl Change {
    /// How the target will end once the change is made. A part has no mark, since it never changes.
    pub fn mark(&self, tag: &str) -> io::Result<Option<Mark>> {
        let held = || File::open(held_path(&self.target, tag));
        match self.kind {
            Kind::Create | Kind::Replace => Mark::after_adding(&self.target, 0, &held()?, 0).map(Some),
            Kind::Append => {
                let length = fs::metadata(&self.target)?.len();
                Mark::after_adding(&self.target, length, &held()?, ENTRY_BYTES as u64).map(Some)
            }
            Kind::Part { .. } => Ok(None),
        }
    }

    /// After a crash, leaves the change wholly made or wholly unmade. Parts are always made, since those of the
    /// batch that have appeared cannot be taken back. The caller syncs the folder, and sweeps it.
    pub fn settle(&self, tag: &str) -> io::Result<Outcome> {
        let held = held_path(&self.target, tag);
        // Some file systems rename by making a second link and removing the first.
        if !held.try_exists()? || if_present(same_file::is_same_file(&held, &self.target))? == Some(true) {
            return Ok(Outcome::Made);
        }
        match self.kind {
            Kind::Create | Kind::Replace => Ok(Outcome::NotMade),
            Kind::Append if append::settle(&held, &self.target)? => Ok(Outcome::Made),
            Kind::Append => Ok(Outcome::NotMade),
            Kind::Part { .. } => self.release(tag).map(|()| Outcome::Made),
        }
    }

    fn release(&self, tag: &str) -> io::Result<()> {
        let held = held_path(&self.target, tag);
        match &self.kind {
            Kind::Create => rename_to_new(&held, &self.target)?,
            Kind::Replace => fs::rename(&held, &self.target)?,
            Kind::Append => append::release(&held, &self.target)?,
            // Nothing is ever added to a part, so it needs no seal.
            Kind::Part { extension } => return self.release_part(&held, extension),
        }
        if let Some((form, length)) = self.seal
            && let Ok(target) = File::open(&self.target)
        {
            seal::put(&target, form, length);
        }
        Ok(())
    }

    /// Another run in the folder may have taken the name while the part was held.
    fn release_part(&self, held: &Path, extension: &str) -> io::Result<()> {
        let name = self.target.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.strip_suffix(extension).unwrap_or(&name);
        let (mut target, mut number) = (self.target.clone(), 1);
        loop {
            match rename_to_new(held, &target) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                result => return result,
            }
            target.set_file_name(format!("{stem}-{number}{extension}"));
        }
    }
}
