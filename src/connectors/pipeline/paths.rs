//! Paths that are spelled in different ways, and may not exist yet.

use std::path::{Component, Path, PathBuf};

use crate::file::claim::follow_links;

/// From the root, with no `.` and no `/` at its end. Links stay as they are.
pub fn absolute(path: impl AsRef<Path>) -> PathBuf {
    std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned()).components().collect()
}

/// Where `path` leads, or would once its missing folders were made.
pub fn real(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in follow_links(path).unwrap_or_else(|_| absolute(path)).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

pub fn is_same_place(one: &Path, other: &Path) -> bool {
    real(one) == real(other)
}
