//! A file that is built beside the target, and takes its place in one rename.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::claim::{Locked, folder_of, rename_to_new, sidecar};
use super::platform::{copy_owner, private, sync_folder};

/// The first text of a new or replaced file.
pub(super) const NEW: &str = "new";
/// A rewritten copy. Later releases must know this name, to remove what a crash left.
pub(super) const REWRITTEN: &str = "widened";

/// Its lock also guards a target that does not exist yet. It is removed unless it is published.
pub(super) struct Staged {
    // Declared first, so that the name goes while the lock is still held.
    name: Unpublished,
    pub file: Locked,
}

/// Removes its path when it is dropped.
struct Unpublished(Option<PathBuf>);

impl Staged {
    /// Makes an empty file with the owner and permissions of `model`, if there is one.
    pub fn create(target: &Path, role: &str, model: Option<&File>) -> io::Result<Self> {
        Self::remove_stale(target, role)?;
        let path = sidecar(target, role);
        let mut options = if model.is_some() { private() } else { OpenOptions::new() };
        let file = Locked::open(&path, options.create_new(true)).map_err(|error| {
            let lost_race = error.kind() == io::ErrorKind::AlreadyExists;
            if lost_race { io::ErrorKind::WouldBlock.into() } else { error }
        })?;
        let staged = Self { name: Unpublished(Some(path)), file };
        if let Some(model) = model {
            let model = model.metadata()?;
            copy_owner(&model, &staged.file);
            staged.file.set_permissions(model.permissions())?;
        }
        Ok(staged)
    }

    /// Removes what a crashed run left. Fails if a live one holds it.
    pub fn remove_stale(target: &Path, role: &str) -> io::Result<()> {
        let path = sidecar(target, role);
        match Locked::open_existing(&path)? {
            Some(_held) => fs::remove_file(&path),
            None => Ok(()),
        }
    }

    /// Durably gives the file the name `target`. The lock goes with it.
    pub fn publish(self, target: &Path, may_replace: bool) -> io::Result<Locked> {
        let file = self.rename(target, may_replace)?;
        sync_folder(folder_of(target))?;
        Ok(file)
    }

    /// Syncs the file and renames it. The caller syncs the folder.
    pub fn rename(mut self, to: &Path, may_replace: bool) -> io::Result<Locked> {
        self.file.sync_all()?;
        if let Some(path) = &self.name.0 {
            if may_replace { fs::rename(path, to) } else { rename_to_new(path, to) }?;
        }
        self.name.0 = None;
        Ok(self.file)
    }
}

/// A hidden file beside a path, which one run at a time can have. It goes when it is dropped.
#[cfg(feature = "cli")]
pub(crate) struct LockFile {
    _file: Staged,
}

#[cfg(feature = "cli")]
impl LockFile {
    /// Fails with [`io::ErrorKind::WouldBlock`] if another run has it.
    pub fn take(path: &Path) -> io::Result<Self> {
        Ok(Self { _file: Staged::create(path, "lock", None)? })
    }
}

/// Durably gives `path` this content. A crash leaves the old content or the new.
#[cfg(feature = "cli")]
pub(crate) fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let staged = Staged::create(path, NEW, None)?;
    io::Write::write_all(&mut &*staged.file, content)?;
    staged.publish(path, true).map(drop)
}

/// Removes what crashed runs left of files that never appeared in `folder`. A live run's stay.
#[cfg(feature = "connectors")]
pub(crate) fn sweep(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let role = path.to_str().and_then(|path| path.rsplit_once(super::claim::SIDECAR_MARK));
        if matches!(role, Some((_, NEW | REWRITTEN)))
            && let Ok(Some(_held)) = Locked::open_existing(&path)
        {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}

impl Drop for Unpublished {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            // If this fails, the next run removes it.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_folder_is_no_lost_race() {
        let target = tempfile::tempdir().unwrap().path().join("a.csv");
        assert_eq!(Staged::create(&target, NEW, None).err().map(|error| error.kind()), Some(io::ErrorKind::NotFound));
    }

    #[cfg(feature = "connectors")]
    #[test]
    fn a_sweep_takes_only_what_crashed_runs_staged() {
        let folder = tempfile::tempdir().unwrap();
        let live = Staged::create(&folder.path().join("live"), NEW, None).unwrap();
        let names = [".a.sinkspec-new", ".a.sinkspec-widened", ".a.sinkspec-journal", "a.csv"]
            .map(|name| folder.path().join(name));
        names.iter().for_each(|path| fs::write(path, "x").unwrap());
        sweep(folder.path()).unwrap();
        assert_eq!(names.map(|path| path.exists()), [false, false, true, true]);
        live.publish(&folder.path().join("live"), false).unwrap();
    }
}
