//! Puts the states that a crash may leave into the scenario's folder, one after another.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::folder;
use crate::suite::disk::{Inode, Node, State, Trace};
use crate::suite::observation::Entry;

/// A crash changes neither a file's path nor its number, and a sink may know its files by either. So states are made
/// in the folder of the run itself, out of links to the very files that the run left.
pub struct Stage<'a> {
    pub folder: &'a Path,
    /// Where the watcher has left those links, named by inode.
    pub store: &'a Path,
    pub trace: &'a Trace,
}

impl Stage<'_> {
    pub fn set(&self, state: &State) -> io::Result<()> {
        for entry in fs::read_dir(self.folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
        state.contents.iter().try_for_each(|(inode, content)| self.fill(*inode, content))?;
        state.names.iter().try_for_each(|(name, node)| match node {
            Node::File(inode) => fs::hard_link(self.stored(*inode), self.folder.join(name)),
            Node::Folder => folder::put(self.folder, name, Some(&Entry::Folder)),
            Node::Symlink(target) => folder::put(self.folder, name, Some(&Entry::Symlink(target.clone()))),
        })
    }

    fn fill(&self, inode: Inode, content: &[u8]) -> io::Result<()> {
        let path = self.stored(inode);
        // A file that is as it should be keeps its modification time, by which a source may know it.
        if fs::read(&path).is_ok_and(|found| found == content) {
            return Ok(());
        }
        if fs::metadata(&path).is_ok_and(|found| found.permissions().readonly()) {
            fs::remove_file(&path)?;
        }
        let entry = Entry::File { bytes: content.to_vec(), mode: Some(self.trace.files[inode].mode) };
        folder::put(self.store, &inode.to_string(), Some(&entry))
    }

    fn stored(&self, inode: Inode) -> PathBuf {
        self.store.join(inode.to_string())
    }
}
