//! The preflight check. It never touches the output file.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::time::Instant;

use faucet_core::check::{CheckReport, Probe};

use super::OutputError;
use super::claim::follow_links;

/// Reports whether a run could create or write the file.
pub(crate) async fn preflight(path: PathBuf) -> CheckReport {
    let (started, checked) = (Instant::now(), path.clone());
    let job = tokio::task::spawn_blocking(move || check_writable(&checked));
    CheckReport::single(match job.await.unwrap_or_else(|error| Err(OutputError::io(&path)(error.into()))) {
        Ok(()) => Probe::pass("io", started.elapsed()),
        Err(error) => Probe::fail("io", started.elapsed(), error.to_string()),
    })
}

fn check_writable(path: &Path) -> Result<(), OutputError> {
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
