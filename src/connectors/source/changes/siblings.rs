//! Finds the files that a rotation has left beside a path.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::look::{Identity, Look};
use super::system;
use crate::connectors::source::bookmark::Stamp;

/// Editors and `sed -i` keep the old file under such a name, which is no rotation.
const BACKUP_ENDINGS: [&str; 6] = ["~", ".bak", ".backup", ".orig", ".swp", ".tmp"];
const COMPRESSED_ENDINGS: [&str; 4] = [".gz", ".gzip", ".zst", ".zstd"];

/// How a file's name is made from that of `in.csv`. Any of these may also be compressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Kinship {
    /// `in.csv.1` or `in.csv-20240131`
    NumberAfter,
    /// `in.1.csv` or `in-2024-01-31.csv`
    NumberInside,
    /// `in.csv.old`, or just `in.csv.gz`
    Other,
}

/// Lists each folder once, however many of its files are asked about.
#[derive(Default)]
pub struct Siblings {
    by_name: HashMap<PathBuf, BTreeMap<String, PathBuf>>,
    by_identity: HashMap<PathBuf, HashMap<Identity, PathBuf>>,
    /// The files one level further down, by the first word of their names, until they are asked for.
    inner: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl Siblings {
    /// The file that was at `path`, if it is now beside it, or has a like name in a folder beside it.
    pub fn renamed(&mut self, path: &Path, identity: Identity) -> io::Result<Option<Look>> {
        let (folder, word) = (folder_of(path), first_word(&file_name(path)).to_owned());
        let identified = |path: PathBuf| Some((Identity::at(&path)?, path));
        let beside = || entries(&folder).filter_map(identified).collect();
        let mut found = self.by_identity.entry(folder.clone()).or_insert_with(beside).get(&identity);
        if found.is_none() {
            let inner = self.inner.entry(folder.clone()).or_insert_with(|| {
                let mut by_word = HashMap::<String, Vec<PathBuf>>::new();
                for path in entries(&folder).flat_map(|inner| entries(&inner)) {
                    by_word.entry(first_word(&file_name(&path)).to_owned()).or_default().push(path);
                }
                by_word
            });
            let alike = inner.remove(&word).unwrap_or_default().into_iter().filter_map(identified);
            let known = self.by_identity.entry(folder).or_default();
            known.extend(alike);
            found = known.get(&identity);
        }
        match found {
            Some(found) if found.is_file() => {
                Ok(Look::at(found)?.filter(|look| look.status.identity == Some(identity)))
            }
            _ => Ok(None),
        }
    }

    /// The files in `folder` whose names are made from that of `path`, in the order in which they were written.
    pub fn kin(&mut self, path: &Path, folder: &Path) -> Vec<(Kinship, PathBuf, fs::Metadata)> {
        let named = || entries(folder).map(|path| (file_name(&path), path)).collect();
        let files = self.by_name.entry(folder.to_owned()).or_insert_with(named);
        let name = file_name(path);
        let stem = stem(&name);
        let similar = files.range(stem.to_owned()..).take_while(|(other, _)| other.starts_with(stem));
        let mut kin: Vec<_> = similar
            .filter(|(other, _)| **other != name)
            .filter_map(|(other, path)| Some((kinship(&name, other)?, path.clone(), fs::metadata(path).ok()?)))
            .filter(|(.., metadata)| metadata.is_file())
            .collect();
        // Where the clock cannot tell two files apart, the higher number is the older, as logrotate has it.
        kin.reverse();
        kin.sort_by_key(|(_, path, metadata)| written(path, metadata));
        kin
    }
}

/// Nothing for what is no folder, or cannot be listed.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned()
}

pub fn folder_inode(path: &Path) -> Option<u64> {
    system::inode(&fs::metadata(folder_of(path)).ok()?).number
}

/// When a name was last added to the folder of `path`, or removed from it.
pub fn folder_time(path: &Path) -> Option<Duration> {
    Some(Stamp::of(&fs::metadata(folder_of(path)).ok()?).modified)
}

/// A file may be given an earlier time than its birth. One that was compressed is born late, and keeps its time.
pub fn written(path: &Path, metadata: &fs::Metadata) -> Duration {
    let born = Identity::of(metadata).and_then(|identity| identity.born).filter(|_| !is_compressed(path));
    Stamp::of(metadata).modified.max(born.unwrap_or_default())
}

pub fn is_backup(path: &Path) -> bool {
    let name = file_name(path);
    BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_compressed(path: &Path) -> bool {
    let name = file_name(path);
    uncompressed(&name) != name
}

/// Whether two names differ only in their numbers and their compression.
pub fn are_of_one_series(one: &Path, other: &Path) -> bool {
    let pattern = |path| uncompressed(&file_name(path)).replace(|letter: char| letter.is_ascii_digit(), "");
    pattern(one) == pattern(other)
}

fn kinship(name: &str, other: &str) -> Option<Kinship> {
    let (name, other) = (uncompressed(name), uncompressed(other));
    if let Some(added) = other.strip_prefix(name) {
        return Some(if is_numbering(added) { Kinship::NumberAfter } else { Kinship::Other });
    }
    let extension = &name[name.rfind('.')?..];
    is_numbering(other.strip_prefix(stem(name))?.strip_suffix(extension)?).then_some(Kinship::NumberInside)
}

fn is_numbering(text: &str) -> bool {
    text.starts_with(['.', '-', '_'])
        && text.ends_with(|letter: char| letter.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_digit() || b".-_:T".contains(&byte))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name without its extension, and without the small number of a rotation, as in `in.2.csv`.
fn stem(name: &str) -> &str {
    let name = uncompressed(name);
    let bare = name.rsplit_once('.').map_or(name, |(bare, _)| bare);
    let is_count = |text: &str| (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    bare.rsplit_once('.').filter(|(_, count)| is_count(count)).map_or(bare, |(stem, _)| stem)
}

/// What a file's name keeps when it is moved into a folder of old files.
fn first_word(name: &str) -> &str {
    name.split(['.', '-', '_']).next().unwrap_or(name)
}

fn uncompressed(name: &str) -> &str {
    COMPRESSED_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}
