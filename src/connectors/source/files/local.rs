//! A file, folder or glob on this machine.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use walkdir::WalkDir;

use super::{Object, Store, is_scratch};
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::format::Body;
use crate::connectors::source::{Problem, SourceError};
use crate::file::journal;

pub const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

pub struct Local<'a> {
    pub path: &'a str,
    pub is_recursive: bool,
    /// Otherwise a glob that matches nothing is a mistake, which would empty the output.
    pub may_be_empty: bool,
}

impl Store for Local<'_> {
    fn list(&self) -> Result<Vec<Object>, SourceError> {
        let found = match fs::metadata(self.path) {
            Ok(folder) if folder.is_dir() => {
                walk(self.path.as_ref(), if self.is_recursive { usize::MAX } else { 1 }, |_| true)?
            }
            Ok(file) => vec![Object::new(self.path, Some(Stamp::of(&file)), true)],
            Err(_) if self.path.contains(WILDCARDS) => self.matches()?,
            Err(error) => return Err(Problem::from(error).in_file(self.path)),
        };
        if found.is_empty() && !self.may_be_empty {
            tracing::warn!("there is no file in {}", self.path);
        }
        Ok(found)
    }

    fn open(&self, object: &Object) -> Result<Body, Problem> {
        Ok(body(File::open(&object.path)?)?)
    }
}

/// A pipe cannot be read twice.
pub fn body(file: File) -> io::Result<Body> {
    Ok(if file.metadata()?.is_file() { Body::File(file) } else { Body::Stream(Box::new(file)) })
}

impl Local<'_> {
    fn matches(&self) -> Result<Vec<Object>, SourceError> {
        let literal = self.path.split(WILDCARDS).next().unwrap_or_default();
        let (root, pattern) = self.path.split_at(literal.rfind('/').map_or(0, |slash| slash + 1));
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        let glob = glob.map_err(|error| Problem::Config(error.to_string()))?.compile_matcher();
        let depth = if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
        let root = Path::new(if root.is_empty() { "." } else { root });
        let found = walk(root, depth, |path| glob.is_match(path.strip_prefix(root).unwrap_or(path)))?;
        if found.is_empty() && !self.may_be_empty {
            return Err(Problem::Io(io::Error::new(ErrorKind::NotFound, "no file matches")).in_file(self.path));
        }
        Ok(found)
    }
}

/// Follows links. A file that several paths lead to is listed once, under its own name if that is among them.
fn walk(root: &Path, depth: usize, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<Object>, SourceError> {
    let real = |path: &Path| fs::canonicalize(path).map_err(|error| Problem::from(error).in_file(path.display()));
    let (real_root, mut found) = (real(root)?, Vec::<(bool, PathBuf, Object)>::new());
    let entries = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_scratch(&entry.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                let path = entry.into_path();
                let target = real(&path)?;
                let metadata = fs::metadata(&target).map_err(|error| Problem::from(error).in_file(path.display()))?;
                let is_alias = target != real_root.join(path.strip_prefix(root).unwrap_or(&path));
                let object = Object::new(path.strip_prefix(".").unwrap_or(&path), Some(Stamp::of(&metadata)), false);
                found.push((is_alias, target.clone(), Object { is_growing: journal::is_beside(&target), ..object }));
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
