//! faucet's preflight check, for any sink that writes one file.

use std::path::PathBuf;
use std::time::Instant;

use faucet_core::check::{CheckReport, Probe};

use super::{ConfigError, SinkError};
use crate::file::check_writable;

/// Reports whether a run could write to `path`, given whether its other `settings` are valid.
pub(crate) async fn preflight(path: PathBuf, settings: Result<(), ConfigError>) -> Result<CheckReport, SinkError> {
    let (started, checked) = (Instant::now(), path.clone());
    let job = tokio::task::spawn_blocking(move || -> Result<(), SinkError> {
        settings?;
        Ok(check_writable(&checked)?)
    });
    Ok(CheckReport::single(match job.await.map_err(|error| SinkError::io(&path)(error.into()))? {
        Ok(()) => Probe::pass("io", started.elapsed()),
        Err(error) => Probe::fail("io", started.elapsed(), error.to_string()),
    }))
}
