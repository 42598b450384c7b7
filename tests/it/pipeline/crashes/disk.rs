//! What a power cut may leave of the folders `in`, `out` and `state`.
//!
//! A folder goes back to any listing since its last sync. A file keeps what was synced, and of the rest all, none, a
//! start, or the length with zeros. Each folder and each file has its own luck.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::dice::Dice;
use crate::support::Folder;

/// Paths and their inodes.
type Listing = BTreeMap<PathBuf, u64>;

pub struct Disk {
    listings: BTreeMap<PathBuf, Vec<Listing>>,
    synced: BTreeMap<u64, Vec<u8>>,
    /// A link to each inode, so that it can come back and its number is not used again.
    attic: Folder,
    /// The sync that the run was last allowed to make.
    syncing: Option<PathBuf>,
}

impl Disk {
    /// What is there now is durable.
    pub fn new(folder: &Folder) -> Self {
        let listings = ["in", "out", "state"].map(|name| (folder.path(name).canonicalize().unwrap(), Vec::new()));
        let mut disk = Self { listings: listings.into(), synced: BTreeMap::new(), attic: Folder::new(), syncing: None };
        disk.look(None);
        for (inode, content) in &mut disk.synced {
            *content = fs::read(disk.attic.path(&inode.to_string())).unwrap();
        }
        disk
    }

    /// Before each step of the run.
    pub fn look(&mut self, about_to_sync: Option<&Path>) {
        // Nothing else changes in the file or folder between a sync's start and its end.
        if let Some(listings) = self.syncing.take().and_then(|folder| self.listings.get_mut(&folder)) {
            listings.drain(..listings.len() - 1);
        }
        for (folder, listings) in &mut self.listings {
            let listing = list(folder);
            for (path, inode) in &listing {
                self.synced.entry(*inode).or_insert_with(|| {
                    fs::hard_link(path, self.attic.path(&inode.to_string())).unwrap();
                    Vec::new()
                });
            }
            listings.push(listing);
        }
        self.syncing = about_to_sync.map(Path::to_owned);
    }

    /// For a step that is allowed.
    pub fn allow(&mut self) {
        if let Some(file) = self.syncing.as_ref().filter(|path| path.is_file()) {
            self.synced.insert(file.metadata().unwrap().ino(), fs::read(file).unwrap());
        }
    }

    pub fn cut_power(self, dice: &mut Dice) {
        for (inode, synced) in &self.synced {
            let path = self.attic.path(&inode.to_string());
            let mut content = fs::read(&path).unwrap();
            if content == *synced {
                continue;
            }
            let kept = synced.len().min(content.len());
            let cut = kept + dice.below(content.len() - kept + 1);
            match dice.below(4) {
                0 => {}
                1 => content.clone_from(synced),
                2 => content.truncate(cut),
                _ => content[cut..].fill(0),
            }
            fs::write(path, content).unwrap();
        }
        for (folder, listings) in &self.listings {
            list(folder).keys().for_each(|path| fs::remove_file(path).unwrap());
            for (path, inode) in &listings[dice.below(2) * dice.below(listings.len())] {
                fs::hard_link(self.attic.path(&inode.to_string()), path).unwrap();
            }
        }
    }
}

fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.path(), entry.metadata().unwrap().ino())).collect()
}
