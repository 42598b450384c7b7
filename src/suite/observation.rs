//! What an implementation did with a scenario. This is all that the judge sees of it.

use std::collections::BTreeMap;

/// A larger file is not read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// One for each of the scenario's steps.
    pub steps: Vec<StepResult>,
    pub files: Files,
    pub stderr: String,
    /// Why the scenario could not be played.
    pub setup_error: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct StepResult {
    pub outcome: Outcome,
    pub warnings: Vec<String>,
    /// The folder at a `check`, or just before an `open` that may be refused.
    pub files: Option<Files>,
    /// What a source gave, each record as JSON text.
    pub pages: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub enum Outcome {
    Done {
        written: Option<u64>,
    },
    Refused(String),
    /// The scenario killed the sink before it replied, or left a checkpoint unanswered.
    Unanswered,
    /// A hang, a crash or a reply outside the protocol.
    Broke(String),
    #[default]
    Skipped,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Entry {
    File {
        bytes: Vec<u8>,
        mode: Option<u32>,
    },
    Symlink(String),
    Folder,
    /// A device, a socket, or a file too large to read.
    Other(String),
}

/// A folder's entries by relative path.
pub type Files = BTreeMap<String, Entry>;

/// Where `path` leads once its `.`, `..` and symlinks are followed.
pub fn resolve(files: &Files, path: &str) -> String {
    locate(files, path).unwrap_or_default()
}

/// The same, or `None` if it leaves the folder on the way.
pub fn locate(files: &Files, path: &str) -> Option<String> {
    let mut ahead: Vec<&str> = path.rsplit('/').collect();
    let (mut behind, mut links_left) = (Vec::new(), 40);
    while let Some(name) = ahead.pop() {
        match name {
            "" | "." => {}
            ".." => drop(behind.pop()?),
            name => {
                behind.push(name);
                if let (Some(Entry::Symlink(target)), 1..) = (files.get(&behind.join("/")), links_left) {
                    behind.pop();
                    ahead.extend(target.rsplit('/'));
                    links_left -= 1;
                }
            }
        }
    }
    (!path.starts_with('/')).then(|| behind.join("/"))
}

/// The bytes of the file that `path` leads to.
pub fn bytes_at<'a>(files: &'a Files, path: &str) -> Option<&'a [u8]> {
    match files.get(&resolve(files, path))? {
        Entry::File { bytes, .. } => Some(bytes),
        _ => None,
    }
}
