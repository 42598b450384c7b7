//! Judges what had to stay as it was: other files, links, folders and permissions.

use crate::suite::judge::finding::{Finding, common_prefix};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::verdict::Verdict;
use crate::suite::observation::{Entry, Files, bytes_at, resolve};

pub fn unchanged(name: &str, entry: &Entry, files: &Files) -> Option<Finding> {
    let (old, mode) = match entry {
        Entry::File { bytes, mode } => (bytes, *mode),
        _ if files.get(name) == Some(entry) => return None,
        Entry::Symlink(target) => {
            return Some(Finding::new(Verdict::Fail, Kind::FileType, format!("this should be a link to {target}")));
        }
        _ => return Some(Finding::new(Verdict::Fail, Kind::FileType, "this should be a folder")),
    };
    let (verdict, kind, message) = match bytes_at(files, name) {
        Some(new) if new == old => return permissions(name, mode, files),
        Some(new) if new.starts_with(old) => {
            (Verdict::Fail, Kind::GrownFile, "the file had to stay as it was, but has grown")
        }
        Some(_) => {
            (Verdict::Corrupt, Kind::OldBytes, "the file had to stay as it was, but its old content is changed or gone")
        }
        None if old.is_empty() => (Verdict::Fail, Kind::NoFile, "the empty file was deleted"),
        None => (Verdict::Corrupt, Kind::NoFile, "the file was deleted"),
    };
    let new = bytes_at(files, name).unwrap_or_default();
    let finding = Finding::new(verdict, kind, message).measured_by(common_prefix(old, new).to_string());
    Some(finding.showing(Some((old, 0)), (new, 0)))
}

pub fn permissions(name: &str, wanted: Option<u32>, files: &Files) -> Option<Finding> {
    let Entry::File { mode: Some(mode), .. } = files.get(&resolve(files, name))? else { return None };
    let wanted = wanted.filter(|wanted| wanted != mode)?;
    Some(Finding::new(Verdict::Fail, Kind::Permissions, format!("the permissions are {mode:o} instead of {wanted:o}")))
}
