//! Deletes or moves a file that has been read.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use super::config::CsvSourceConfig;
use crate::file::claim::{create_parents, folder_of, rename_to_new};
use crate::file::platform::sync_folder;

pub fn remove(config: &CsvSourceConfig, path: &str) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    match config.processed_directory.as_ref().filter(|_| config.move_after_read) {
        Some(folder) => move_into(&path, &std::path::absolute(folder)?)?,
        None => fs::remove_file(&path)?,
    }
    // A power cut must not bring the file back once the bookmark has forgotten it.
    sync_folder(folder_of(&path))
}

fn move_into(path: &Path, folder: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    create_parents(&folder.join(&*name))?;
    if same_file::is_same_file(folder, folder_of(path))? {
        return Err(io::Error::other("`processed_directory` is the folder that it is in"));
    }
    match rename_to_free_name(path, folder, &name) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            let copy = tempfile::Builder::new().prefix(crate::file::claim::SIDECAR_MARK).tempfile_in(folder)?;
            fs::copy(path, &copy)?;
            File::open(&copy)?.sync_all()?;
            rename_to_free_name(copy.path(), folder, &name)?;
            fs::remove_file(path)
        }
        result => result,
    }
}

/// `a.csv`, or else `a-2.csv` and so on.
fn rename_to_free_name(path: &Path, folder: &Path, name: &str) -> io::Result<()> {
    let (stem, extension) = name.split_at(name.find('.').filter(|at| *at > 0).unwrap_or(name.len()));
    let mut target = folder.join(name);
    for number in 2_u64.. {
        match rename_to_new(path, &target) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                target = folder.join(format!("{stem}-{number}{extension}"))
            }
            result => return result.and_then(|()| sync_folder(folder)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
