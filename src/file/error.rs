use std::io;
use std::path::{Path, PathBuf};

/// Why a file cannot be written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OutputError {
    #[error("`path` is empty")]
    EmptyPath,
    #[error("cannot write to {}: another writer has it open", .0.display())]
    Locked(PathBuf),
    #[error("cannot write to {}: it is not a regular file", .0.display())]
    NotAFile(PathBuf),
    #[error("cannot write to {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("cannot write to {}: it is closed", .0.display())]
    Closed(PathBuf),
    /// Holds the message of the error that lost the text.
    #[error("the text since the last flush was not written: {0}")]
    Failed(String),
}

impl OutputError {
    pub fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
