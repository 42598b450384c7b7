//! A file, folder or glob on this machine.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use walkdir::WalkDir;

use super::store::{Object, Store, is_scratch};
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::format::Body;
use crate::connectors::source::{Problem, SourceError};
use crate::file::journal;

pub const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];
const DELTA_LOG: &str = "_delta_log";

pub struct Local<'a> {
    pub path: &'a str,
    pub is_recursive: bool,
}

impl Store for Local<'_> {
    fn list(&self) -> Result<Vec<Object>, SourceError> {
        match fs::metadata(self.path) {
            Ok(folder) if folder.is_dir() => {
                walk(self.path.as_ref(), if self.is_recursive { usize::MAX } else { 1 }, |_| true)
            }
            Ok(file) => Ok(vec![Object::new(self.path, file.is_file().then(|| Stamp::of(&file)), true)]),
            Err(_) if self.path.contains(WILDCARDS) => self.matches(),
            Err(error) => Err(Problem::from(error).in_file(self.path)),
        }
    }

    fn open(&self, object: &Object) -> Result<Body, Problem> {
        Ok(open(&object.path)?)
    }
}

/// Of a file that a sink is adding to, or was when it crashed, only the flushed rows are read.
pub fn open(path: &Path) -> io::Result<Body> {
    let file = File::open(path)?;
    if !file.metadata()?.is_file() {
        return Ok(Body::Stream(Box::new(file)));
    }
    Ok(match journal::flushed_length(path, &file)? {
        Some(length) => Body::Stream(Box::new(file.take(length))),
        None => Body::File(file),
    })
}

/// Or a device: anything that can be read only once.
pub fn is_pipe(path: &str) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether `path` is a file that may be empty or partly flushed, and so must be read through the file source.
#[cfg(feature = "cli")]
pub fn needs_care(path: &Path) -> bool {
    let is_whole = |body| matches!(body, Body::File(_));
    let is_empty = |bytes: Vec<u8>| super::listing::is_blank(&bytes, &path.to_string_lossy(), &Default::default());
    fs::metadata(path).is_ok_and(|file| {
        let may_be_empty = file.len() < super::listing::MAX_BLANK_BYTES;
        file.is_file() && (may_be_empty && fs::read(path).is_ok_and(is_empty) || !open(path).is_ok_and(is_whole))
    })
}

impl Local<'_> {
    /// The folder that is listed, or that a glob starts from. `None` for one file.
    pub fn root(&self) -> Option<&Path> {
        match fs::metadata(self.path) {
            Ok(found) => found.is_dir().then_some(Path::new(self.path)),
            Err(_) => Some(self.split_glob().0),
        }
    }

    /// Whether `recursive` would list more.
    pub fn hides_folders(&self) -> bool {
        let is_folder =
            |entry: fs::DirEntry| entry.path().is_dir() && !is_scratch(&entry.file_name().to_string_lossy());
        !self.is_recursive && fs::read_dir(self.path).is_ok_and(|entries| entries.flatten().any(is_folder))
    }

    fn split_glob(&self) -> (&Path, &str) {
        let literal = self.path.split(WILDCARDS).next().unwrap_or_default();
        let (root, pattern) = self.path.split_at(literal.rfind('/').map_or(0, |slash| slash + 1));
        (Path::new(if root.is_empty() { "." } else { root }), pattern)
    }

    fn matches(&self) -> Result<Vec<Object>, SourceError> {
        let (root, pattern) = self.split_glob();
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        let glob = glob.map_err(|error| Problem::Config(error.to_string()))?.compile_matcher();
        let depth = if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
        walk(root, depth, |path| glob.is_match(path.strip_prefix(root).unwrap_or(path)))
    }
}

/// Follows links. A file that several paths lead to is listed once, under its own name if that is among them.
fn walk(root: &Path, depth: usize, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<Object>, SourceError> {
    let real = |path: &Path| fs::canonicalize(path).map_err(|error| Problem::from(error).in_file(path.display()));
    let (real_root, mut found) = (real(root)?, Vec::<(bool, PathBuf, Object)>::new());
    if root.join(DELTA_LOG).is_dir() {
        let cause = "this is a Delta table, whose files also hold rows that were deleted or replaced; export it first";
        return Err(Problem::Io(io::Error::new(ErrorKind::Unsupported, cause)).in_file(root.display()));
    }
    let entries = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_scratch(&entry.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                let path = entry.into_path();
                let target = real(&path)?;
                let metadata = fs::metadata(&target).map_err(|error| Problem::from(error).in_file(path.display()))?;
                let is_alias = target != real_root.join(path.strip_prefix(root).unwrap_or(&path));
                let object = Object::new(path.strip_prefix(".").unwrap_or(&path), Some(Stamp::of(&metadata)), false);
                found.push((is_alias, target, object));
            }
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                if !path.is_symlink() || path.exists() {
                    return Err(
                        Problem::Io(error.into_io_error().unwrap_or(ErrorKind::Other.into())).in_file(path.display())
                    );
                }
                tracing::warn!("{} is skipped, since it is a link that leads nowhere", path.display());
            }
        }
    }
    found.sort_by_key(|(is_alias, ..)| *is_alias);
    let mut targets = HashSet::new();
    Ok(found.into_iter().filter_map(|(_, target, object)| targets.insert(target).then_some(object)).collect())
}
