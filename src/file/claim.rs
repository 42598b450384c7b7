//! Finds the real file behind a path, and locks files against other writers.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::platform::{is_at, refuse_links, sync_folder};

const MAX_LINKS: usize = 40;
/// File systems allow 255 bytes in a name, and a sidecar's name adds to the target's.
const MAX_NAME_IN_SIDECAR: usize = 200;
/// In the name of every file that is kept beside a target.
pub(crate) const SIDECAR_MARK: &str = ".sinkspec-";

/// An open file that no other writer can lock while this value lives.
pub(super) struct Locked(File);

impl Locked {
    /// Fails with [`ErrorKind::WouldBlock`] if another writer holds the file.
    pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        loop {
            let file = refuse_links(options).read(true).write(true).open(path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => ErrorKind::WouldBlock.into(),
                TryLockError::Error(error) => error,
            })?;
            // The last holder may have renamed or removed the file between the open and the lock.
            let locked = Self(file);
            if locked.is_at(path)? {
                return Ok(locked);
            }
        }
    }

    pub fn open_existing(path: &Path) -> io::Result<Option<Self>> {
        if_present(Self::open(path, &mut OpenOptions::new()))
    }

    pub fn is_at(&self, path: &Path) -> io::Result<bool> {
        Ok(if_present(is_at(self, path))? == Some(true))
    }

    /// The lock is advisory. Rows must not go to a file that lost its name, or over someone's bytes.
    pub fn check_undisturbed(&self, path: &Path, length: u64) -> io::Result<()> {
        if self.is_at(path)? && self.metadata()?.len() == length { Ok(()) } else { Err(disturbed()) }
    }
}

pub(super) fn disturbed() -> io::Error {
    io::Error::other("another program moved, removed or changed the file during the run")
}

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread just forked shares the descriptor.
        let _ = self.0.unlock();
    }
}

/// The path that a chain of symlinks ends at, which need not exist.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub(crate) fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// The hidden file beside `target` that has this role, such as `.out.csv.sinkspec-journal`.
pub(crate) fn sidecar(target: &Path, role: &str) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    let shortened = OsString::from(format!("{:08x}", crc32fast::hash(name.as_encoded_bytes())));
    let name = if name.len() > MAX_NAME_IN_SIDECAR { &shortened } else { name };
    target.with_file_name(OsString::from_iter([".".as_ref(), name, SIDECAR_MARK.as_ref(), role.as_ref()]))
}

/// Fails with [`ErrorKind::AlreadyExists`] rather than replace a file.
pub(crate) fn rename_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let mut from = tempfile::TempPath::try_from_path(from)?;
    from.disable_cleanup(true);
    from.persist_noclobber(to).map_err(|error| error.error)
}

/// Creates the missing folders above `target`, so that they outlast a power cut.
pub(crate) fn create_parents(target: &Path) -> io::Result<()> {
    let missing = missing_parents(target);
    fs::create_dir_all(folder_of(target)).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
        _ => error,
    })?;
    missing.into_iter().try_for_each(|folder| sync_folder(folder_of(folder)))
}

fn missing_parents(target: &Path) -> Vec<&Path> {
    folder_of(target).ancestors().take_while(|folder| !folder.exists()).collect()
}

/// Turns the error for a missing file into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_although_a_forked_child_shares_its_descriptor() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let _as_in_the_child = Locked::open_existing(file.path()).unwrap().unwrap().try_clone().unwrap();
        assert!(Locked::open_existing(file.path()).is_ok());
    }

    #[test]
    fn parents_are_found_missing_or_in_the_way() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(create_parents(&file.path().join("a.csv")).unwrap_err().kind(), ErrorKind::NotADirectory);
        let new = file.path().with_extension("new");
        assert_eq!(missing_parents(&new.join("b/a.csv")), [new.join("b"), new]);
    }

    #[test]
    fn only_a_missing_file_is_absent() {
        let present = |kind: ErrorKind| if_present::<()>(Err(kind.into())).ok();
        assert_eq!([ErrorKind::NotFound, ErrorKind::PermissionDenied].map(present), [Some(None), None]);
    }

    #[test]
    fn only_a_long_name_is_shortened_in_a_sidecar() {
        let length = |name: usize| sidecar(Path::new(&"x".repeat(name)), "new").as_os_str().len();
        assert_eq!([200, 201, 255].map(length), [214, 22, 22]);
    }
}
