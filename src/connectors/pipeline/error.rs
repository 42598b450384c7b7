//! Why a run failed.

use std::io;
use std::path::{Path, PathBuf};

use faucet_core::FaucetError;

use crate::connectors::output::place::is_broken_pipe;

/// The way out of a pipe, which confirms nothing.
pub(super) const USE_ONE_COMMAND: &str =
    "give the source and the sink to one command, as in `sinkspec run source.json sink.json`";

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("{}", without_kind(.0))]
    Connector(#[from] FaucetError),
    #[error("cannot write to {}: {source}", path.display())]
    Output { path: PathBuf, source: io::Error },
    #[error("{}: it cannot be locked, nor cleared away after reading: {source}", path.display())]
    Input { path: PathBuf, source: io::Error },
    #[error("{}: another run is reading it, and will clear it away", .0.display())]
    InputInUse(PathBuf),
    #[error("cannot keep a bookmark in {}: {source}", path.display())]
    State { path: PathBuf, source: io::Error },
    #[error("{}: another run is using this bookmark", .0.display())]
    BookmarkInUse(PathBuf),
    #[error("{}: the bookmark is damaged: {source}; put back a copy, or remove it to read everything again", path.display())]
    DamagedBookmark { path: PathBuf, source: serde_json::Error },
    #[error(
        "the Singer target's settings have changed since the last run; if it still has that run's rows, run once with \
         --same-sink, and if not, remove {} to send everything again",
        .0.display()
    )]
    TargetEdited(PathBuf),
    #[error("{}: a newer release of sinkspec wrote this bookmark", .0.display())]
    NewerBookmark(PathBuf),
    #[error(
        "{} has been removed or changed since the last run, so it would lack that run's rows; put it back, remove {} \
         to read everything again, or give the sink `{setting}` to go on with the new rows alone",
        output.display(),
        bookmark.display()
    )]
    OutputLost { output: PathBuf, bookmark: PathBuf, setting: &'static str },
    #[error(
        "stdout is a pipe, which cannot confirm that rows were stored, so no bookmark can be kept; {USE_ONE_COMMAND}"
    )]
    BookmarkIntoPipe,
}

impl RunError {
    pub(super) fn output(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Output { path: path.to_owned(), source }
    }

    pub(super) fn state(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::State { path: path.to_owned(), source }
    }

    /// Whether the program that read stdout has gone, as `head` does.
    pub fn is_closed_stdout(&self) -> bool {
        let Self::Connector(FaucetError::Custom(error)) = self else { return false };
        error.downcast_ref().is_some_and(is_broken_pipe)
    }
}

/// faucet's errors start with their kind, which says nothing here.
fn without_kind(error: &FaucetError) -> String {
    match error {
        FaucetError::Source(cause) | FaucetError::Sink(cause) | FaucetError::Config(cause) => cause.clone(),
        FaucetError::Custom(cause) => cause.to_string(),
        other => other.to_string(),
    }
}

impl From<RunError> for FaucetError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Connector(error) => error,
            RunError::Output { .. } => Self::Sink(error.to_string()),
            _ => Self::State(error.to_string()),
        }
    }
}
