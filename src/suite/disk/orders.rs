//! What a watcher is told to do during a run.

use std::path::PathBuf;

use crate::suite::scenario::CallKind;

#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// Calls on anything outside this folder are left alone.
    pub folder: PathBuf,
    /// No file in the folder can grow past this many bytes.
    pub file_limit: Option<u64>,
    /// Set to keep a trace: the index of the scenario's step that comes next.
    pub trace_from: Option<usize>,
    pub failure: Option<Failure>,
    /// Where to leave a link to each of the run's files, named by its inode, before it loses its name or the run ends.
    pub store: Option<PathBuf>,
}

/// One way for one call to go wrong.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub kind: CallKind,
    /// How many calls of this kind come before it.
    pub after: usize,
    /// The call is a write that stops once its file has this length. The `error` then meets the next write.
    pub cut_at: Option<u64>,
    pub error: Option<IoError>,
    /// Every later call of this kind gets the error too.
    pub is_for_good: bool,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum IoError {
    /// `EIO`
    Device,
    /// `ENOSPC`
    NoSpace,
}
