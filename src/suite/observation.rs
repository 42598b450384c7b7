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
    /// How many failed calls, kills and power cuts were tried. The rest is about the worst of them, if any did harm.
    pub mishaps: usize,
    /// The sink's system calls around that one, in words.
    pub calls: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct StepResult {
    pub outcome: Outcome,
    pub warnings: Vec<String>,
    /// The folder at a `check`, or just before an `open` that may be refused.
    pub files: Option<Files>,
    /// What a source gave, each record as JSON text.
    pub pages: Vec<Vec<String>>,
    /// How many descriptors the sink held on the folder after this flush, if they were counted.
    pub descriptors: Option<usize>,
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

/// The files that match a glob, in the order of their names. A sink's hidden files are its work in progress.
pub fn parts_named<'a>(pattern: &str, files: &'a Files) -> Vec<&'a String> {
    let Ok(glob) = globset::GlobBuilder::new(pattern).literal_separator(true).build() else { return Vec::new() };
    let glob = glob.compile_matcher();
    let is_part = |name: &str| glob.is_match(name) && !format!("/{name}").contains("/.");
    let parts = files.iter().filter(|(name, entry)| matches!(entry, Entry::File { .. }) && is_part(name));
    parts.map(|(name, _)| name).collect()
}

/// The last meaningful line of an error, which may come with a traceback before it or advice after it.
pub fn gist(error: &str) -> &str {
    const ASIDES: [&str; 4] = ["note:", "hint:", "stack backtrace:", "LINE "];
    let is_meaningful = |line: &&str| {
        !line.starts_with(char::is_whitespace)
            && line.contains(char::is_alphabetic)
            && !ASIDES.iter().any(|aside| line.starts_with(aside))
    };
    let mut lines = error.lines().filter(is_meaningful);
    let names_an_error = |line: &&str| {
        line.split_once(": ").is_some_and(|(name, _)| name.ends_with("Error") || name.ends_with("Exception"))
    };
    lines.clone().rfind(names_an_error).or(lines.next_back()).unwrap_or(error).trim()
}

/// The gist of an error on the first line, and then the whole if there is more.
pub fn gist_first(error: &str) -> String {
    let (gist, whole) = (gist(error), error.trim());
    if gist == whole { whole.to_owned() } else { format!("{gist}\n{whole}") }
}
