use std::io;
use std::path::{Path, PathBuf};

/// Why a file cannot be written. The sink that reports it gives it its words.
#[derive(Debug)]
pub(crate) enum OutputError {
    EmptyPath,
    /// Another writer has the path.
    Locked(PathBuf),
    /// The path names a folder, a device or the like.
    NotAFile(PathBuf),
    Io {
        path: PathBuf,
        source: io::Error,
    },
    /// An earlier error closed the file.
    Closed(PathBuf),
}

impl OutputError {
    pub fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
