//! A scenario's own folder: making its files, and reading them back.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::suite::observation::{Entry, Files, MAX_FILE_BYTES};

pub fn temporary() -> Result<TempDir, String> {
    let folder = tempfile::Builder::new().prefix("sinkspec-").tempdir();
    folder.map_err(|error| format!("cannot make a temporary folder: {error}"))
}

/// Writes in place, as an editor or a shell's `>` does. `None` deletes.
pub fn put(folder: &Path, name: &str, entry: Option<&Entry>) -> io::Result<()> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    match entry {
        None => fs::remove_file(path)
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }),
        Some(Entry::Folder) => fs::create_dir_all(path),
        Some(Entry::File { bytes, mode: None }) => fs::write(path, bytes),
        #[cfg(unix)]
        Some(Entry::File { bytes, mode: Some(mode) }) => {
            fs::write(&path, bytes)?;
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(*mode))
        }
        #[cfg(unix)]
        Some(Entry::Symlink(target)) => std::os::unix::fs::symlink(target, path),
        Some(_) => Err(io::ErrorKind::Unsupported.into()),
    }
}

pub fn touch(folder: &Path, name: &str, seconds: u32) -> io::Result<()> {
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds.into());
    fs::File::options().write(true).open(folder.join(name))?.set_modified(time)
}

pub fn read(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for found in WalkDir::new(folder).min_depth(1) {
        match found.map_err(io::Error::from).and_then(|found| Ok((entry(&found)?, found.into_path()))) {
            Ok((entry, path)) => {
                drop(files.insert(path.strip_prefix(folder).unwrap_or(&path).display().to_string(), entry))
            }
            // A live sink may remove its temporary file at any moment.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(files)
}

fn entry(found: &walkdir::DirEntry) -> io::Result<Entry> {
    let metadata = fs::symlink_metadata(found.path())?;
    #[cfg(unix)]
    let mode = Some(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o777);
    #[cfg(not(unix))]
    let mode = None;
    Ok(match metadata.file_type() {
        kind if kind.is_dir() => Entry::Folder,
        kind if kind.is_symlink() => Entry::Symlink(fs::read_link(found.path())?.display().to_string()),
        kind if !kind.is_file() => Entry::Other("a special file".into()),
        _ if metadata.len() > MAX_FILE_BYTES => Entry::Other("a file larger than 512 MiB".into()),
        _ => fs::read(found.path())
            .map_or_else(|error| Entry::Other(format!("unreadable ({error})")), |bytes| Entry::File { bytes, mode }),
    })
}

/// Does nothing if there is no plain file of the old name.
pub fn rename(folder: &Path, old: &str, new: &str) -> io::Result<()> {
    if !fs::symlink_metadata(folder.join(old)).is_ok_and(|found| found.is_file()) {
        return Ok(());
    }
    let new = folder.join(new);
    fs::create_dir_all(new.parent().unwrap_or(folder))?;
    fs::rename(folder.join(old), new)
}
