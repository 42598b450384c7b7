//! A place that has files: a folder, a URL or a server.

use std::path::PathBuf;

use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::format::Body;
use crate::connectors::source::{Format, Problem, SourceError};
use crate::file::claim::SIDECAR_MARK;

/// What Spark, Hadoop and Hive keep beside a job's results: its unfinished work, and its own notes.
const OF_JOBS: [&str; 8] =
    ["_temporary", "__magic", "_spark_metadata", "_SUCCESS", "_metadata", "_common_metadata", "_logs", "_tmp"];
const STARTS_OF_JOBS: [&str; 8] = [
    ".spark-staging",
    ".hive-staging",
    "_tmp.",
    "_task_tmp.",
    "__magic_job-",
    "_temporary-",
    "_started_",
    "_committed_",
];
const STARTS_OF_EDITORS: [&str; 3] = ["._", "~$", ".~lock."];
/// What downloaders and uploaders add to a name until the file is whole, and Hadoop to that of a checksum.
const ENDINGS: [&str; 8] =
    [".tmp", ".part", ".partial", ".filepart", ".crdownload", ".inprogress", "._COPYING_", ".crc"];

pub trait Store: Sync {
    fn list(&self) -> Result<Vec<Object>, SourceError>;
    fn open(&self, object: &Object) -> Result<Body, Problem>;
}

/// A listed file.
#[derive(Clone)]
pub struct Object {
    /// For messages and bookmarks, so it holds no secret.
    pub name: String,
    pub path: PathBuf,
    /// `None` for a pipe, and for a URL unless its time is needed.
    pub stamp: Option<Stamp>,
    /// Whether the config names this very file, rather than a folder or glob that has it.
    pub is_named: bool,
}

impl Object {
    pub fn new(path: impl Into<PathBuf>, stamp: Option<Stamp>, is_named: bool) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), path, stamp, is_named }
    }
}

/// Whether a listing passes over this file or folder, as some program's work in progress or its notes.
pub fn is_scratch(name: &str) -> bool {
    let is_of_sink = name.contains(SIDECAR_MARK) || name.contains(".faucet-");
    let is_added_to_data = |ending| name.strip_suffix(ending).is_some_and(|rest| Format::of_name(rest).is_some());
    let is_hadoop_checksum = name.starts_with('.') && name.ends_with(".crc");
    is_of_sink
        || is_hadoop_checksum
        || OF_JOBS.contains(&name)
        || STARTS_OF_JOBS.iter().chain(&STARTS_OF_EDITORS).any(|start| name.starts_with(start))
        || ENDINGS.into_iter().any(is_added_to_data)
}
