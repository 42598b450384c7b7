//! The preflight check. It never touches the output file.

use std::fs::OpenOptions;
use std::path::Path;

use super::OutputError;
use super::claim::follow_links;

/// Fails if a run could not create or write the file.
pub(crate) fn check_writable(path: &Path) -> Result<(), OutputError> {
    if path.as_os_str().is_empty() {
        return Err(OutputError::EmptyPath);
    }
    let target = follow_links(path).map_err(OutputError::io(path))?;
    match target.metadata() {
        Ok(found) if found.is_file() => {
            drop(OpenOptions::new().write(true).open(&target).map_err(OutputError::io(path))?)
        }
        Ok(_) => return Err(OutputError::NotAFile(path.to_owned())),
        Err(_) => {}
    }
    // The run creates missing folders, so the nearest one that exists decides.
    let folder = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
    tempfile::tempfile_in(folder).map(drop).map_err(OutputError::io(path))
}
