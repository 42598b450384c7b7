//! What one file may hold after a power cut.

use super::trace::{Bytes, Inode, Trace};
use crate::suite::scenario::FileSystem;

/// A disk overwrites this many bytes at once, or none of them.
const SECTOR_BYTES: usize = 512;
/// Of a file's unsynced versions, this many of the latest are tried. The others were the latest at an earlier cut.
const LATEST_VERSIONS: usize = 3;

/// The file was durable as it stood at the moment `stored`, and the disk has seen nothing after the moment `latest`.
/// The first content is that of `latest`, and the last that of `stored`.
pub fn possible_contents(trace: &Trace, inode: Inode, stored: usize, latest: usize, system: FileSystem) -> Vec<Bytes> {
    let mut versions: Vec<&Bytes> = (stored..=latest).map(|moment| trace.content(moment, inode)).collect();
    versions.dedup();
    let mut contents: Vec<Bytes> = Vec::new();
    for pair in versions.windows(2).rev().take(LATEST_VERSIONS) {
        contents.push(pair[1].clone());
        contents.extend(torn(pair[0], pair[1], system).into_iter().map(Bytes::from));
    }
    let durable = trace.content(stored, inode);
    if system == FileSystem::Posix && versions.len() > 2 {
        contents.extend(torn(durable, trace.content(latest, inode), system).into_iter().map(Bytes::from));
    }
    contents.push(durable.clone());
    contents
}

/// What may be left of a change from `old` to `new` that reached the disk only in part.
fn torn(old: &[u8], new: &[u8], system: FileSystem) -> Vec<Vec<u8>> {
    if new.len() < old.len() {
        return Vec::new();
    }
    if !new.starts_with(old) {
        let first_change = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let edge = (first_change + 1).next_multiple_of(SECTOR_BYTES);
        return if edge < old.len() { vec![[&new[..edge], &old[edge..]].concat()] } else { Vec::new() };
    }
    // A block may end anywhere in the text. Two bytes from its end, a row is cut inside its last cell and looks whole.
    let middle = old.len().midpoint(new.len());
    let ends = [new.len().saturating_sub(2), middle].into_iter().filter(|end| *end > old.len());
    let mut contents: Vec<Vec<u8>> = ends.map(|end| new[..end].to_vec()).collect();
    if system == FileSystem::Posix {
        for end in [middle, old.len()] {
            let mut padded = new[..end].to_vec();
            padded.resize(new.len(), 0);
            contents.push(padded);
        }
    }
    contents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_posix_leaves_zeros() {
        assert_eq!(torn(b"a\n", b"a\n12345\n", FileSystem::Ext4), [&b"a\n1234"[..], b"a\n123"]);
        assert_eq!(torn(b"a\n", b"a\n12345\n", FileSystem::Posix)[2..], [b"a\n123\0\0\0", b"a\n\0\0\0\0\0\0"]);
    }

    #[test]
    fn an_overwrite_is_torn_only_between_sectors() {
        assert!(torn(&[1; 512], &[2; 512], FileSystem::Posix).is_empty());
        assert_eq!(torn(&[1; 600], &[2; 600], FileSystem::Posix), [[&[2; 512][..], &[1; 88]].concat()]);
    }
}
