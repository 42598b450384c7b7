//! The preflight check. It never touches the output file.

use std::fs::OpenOptions;
use std::path::Path;

use super::{CsvSinkConfig, SinkError};
use crate::file::follow_links;

/// Fails if a run with this config could not create or write its file.
pub(super) fn check_writable(config: &CsvSinkConfig) -> Result<(), SinkError> {
    config.validate()?;
    let path = Path::new(&config.path);
    let target = follow_links(path).map_err(SinkError::io(path))?;
    match target.metadata() {
        Ok(found) if found.is_file() => {
            drop(OpenOptions::new().write(true).open(&target).map_err(SinkError::io(path))?)
        }
        Ok(_) => return Err(SinkError::NotAFile(path.to_owned())),
        Err(_) => {}
    }
    // The run creates missing folders, so the nearest one that exists decides.
    let folder = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
    tempfile::tempfile_in(folder).map(drop).map_err(SinkError::io(path))
}
