//! The states in which a crash may leave the folder. `docs/system-calls.md` gives the model.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::possible_contents;
use super::trace::{Bytes, Inode, Names, Node, Trace, folder_of};
use crate::suite::scenario::{Crash, FileSystem};

/// With more unsynced changes to folders than this, not every subset of them is tried.
const MAX_FREE_CHANGES: usize = 4;
/// With more unsynced files than this, not every combination of their contents is tried.
const MAX_FREE_FILES: usize = 2;

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct State {
    pub names: Names,
    /// Of the files that have a name.
    pub contents: BTreeMap<Inode, Bytes>,
}

/// What a crash may leave just before the event of the moment `now`. Some of the states may be equal.
pub fn states(trace: &Trace, now: usize, crash: Crash) -> Vec<State> {
    match crash {
        Crash::Kill => combined(&trace.moments[now].names, |inode| vec![trace.content(now, inode).clone()]),
        Crash::PowerCut(FileSystem::Ext4) => on_ext4(trace, now),
        Crash::PowerCut(FileSystem::Posix) => under_posix(trace, now),
    }
}

/// Names and lengths go through one journal, in order, and any sync commits all that is in it. So the disk has them as
/// they were at some moment since the last sync.
fn on_ext4(trace: &Trace, now: usize) -> Vec<State> {
    let last_commit = trace.last_before(now, |event| event.synced().is_some());
    let ends_a_stretch = |moment: &usize| {
        *moment == now
            || trace.moments[*moment].names != trace.moments[moment + 1].names
            || (0..trace.files.len()).any(|inode| has_shrunk(trace, moment + 1, inode))
    };
    let states_at = |commit: usize| {
        combined(&trace.moments[commit].names, |inode| {
            let synced = trace.last_before(now, |event| event.syncs_file(inode));
            let is_ordered = |moment: &usize| has_shrunk(trace, *moment, inode) || has_replaced(trace, *moment, inode);
            let stored = (synced + 1..=commit).rfind(is_ordered).unwrap_or(synced);
            possible_contents(trace, inode, stored, commit, FileSystem::Ext4)
        })
    };
    (last_commit..=now).rev().filter(ends_a_stretch).flat_map(states_at).collect()
}

fn has_shrunk(trace: &Trace, moment: usize, inode: Inode) -> bool {
    trace.content(moment, inode).len() < trace.content(moment - 1, inode).len()
}

/// Whether the file has just been renamed over another. ext4's `auto_da_alloc` then stores its data before its name.
fn has_replaced(trace: &Trace, moment: usize, inode: Inode) -> bool {
    let before = &trace.moments[moment - 1].names;
    let mut own_names = trace.moments[moment].names.iter().filter(|(_, node)| **node == Node::File(inode));
    own_names.any(|(name, node)| before.get(name).is_some_and(|old| old != node))
}

/// What one call did to the names. It is kept or undone as a whole.
struct NameChange<'a> {
    /// `None` removes the name.
    entries: Vec<(&'a String, Option<&'a Node>)>,
    is_durable: bool,
}

/// Each unsynced change to a folder, and each file's unsynced data, is kept or lost whatever becomes of the others.
fn under_posix(trace: &Trace, now: usize) -> Vec<State> {
    let changes: Vec<_> = (1..=now).filter_map(|moment| name_change(trace, moment, now)).collect();
    let unsynced: Vec<usize> = (0..changes.len()).filter(|index| !changes[*index].is_durable).collect();
    let states_without = |undone: Vec<usize>| {
        let mut names = Names::clone(&trace.moments[0].names);
        let kept = changes.iter().enumerate().filter(|(index, _)| !undone.contains(index));
        for (name, node) in kept.flat_map(|(_, change)| &change.entries) {
            match node {
                Some(node) => names.insert((*name).clone(), (*node).clone()),
                None => names.remove(*name),
            };
        }
        combined(&reachable(names), |inode| {
            let synced = trace.last_before(now, |event| event.syncs_file(inode));
            possible_contents(trace, inode, synced, now, FileSystem::Posix)
        })
    };
    subsets(&unsynced).into_iter().flat_map(states_without).collect()
}

fn name_change(trace: &Trace, moment: usize, now: usize) -> Option<NameChange<'_>> {
    let (old, new) = (&trace.moments[moment - 1].names, &trace.moments[moment].names);
    let made = new.iter().filter(|(name, node)| old.get(*name) != Some(node)).map(|(name, node)| (name, Some(node)));
    let removed = old.keys().filter(|name| !new.contains_key(*name)).map(|name| (name, None));
    let entries: Vec<_> = made.chain(removed).collect();
    // For a rename, this is the folder of the new name.
    let folder = folder_of(entries.first()?.0);
    let is_durable = trace.moments[moment..now].iter().any(|later| later.event.syncs_folder(folder));
    Some(NameChange { entries, is_durable })
}

/// Leaves out the entries of folders that are not there themselves.
fn reachable(names: Names) -> Names {
    let mut reachable = Names::new();
    // A folder's name sorts before the names in it.
    for (name, node) in names {
        if folder_of(&name).is_empty() || reachable.get(folder_of(&name)) == Some(&Node::Folder) {
            reachable.insert(name, node);
        }
    }
    reachable
}

/// The smallest first. Of many items, only: each one alone, all but each one, and each one with all that follow it.
fn subsets(items: &[usize]) -> Vec<Vec<usize>> {
    let mut subsets = vec![Vec::new()];
    for (index, item) in items.iter().enumerate() {
        if items.len() <= MAX_FREE_CHANGES {
            subsets.extend(subsets.clone().into_iter().map(|subset| [subset, vec![*item]].concat()));
        } else {
            subsets.extend([vec![*item], [&items[..index], &items[index + 1..]].concat(), items[index..].to_vec()]);
        }
    }
    subsets.sort_by_key(Vec::len);
    subsets
}

/// The states that have these names. `possible` gives a file's contents, from the newest to the oldest.
fn combined(names: &Names, possible: impl Fn(Inode) -> Vec<Bytes>) -> Vec<State> {
    let inodes: BTreeSet<Inode> =
        names.values().filter_map(|node| if let Node::File(inode) = node { Some(*inode) } else { None }).collect();
    let files: Vec<(Inode, Vec<Bytes>)> = inodes.into_iter().map(|inode| (inode, possible(inode))).collect();
    let with_each = |choose: fn(&[Bytes]) -> Option<&Bytes>| State {
        names: names.clone(),
        contents: files.iter().filter_map(|(inode, contents)| Some((*inode, choose(contents)?.clone()))).collect(),
    };
    let varied = |states: &[State], (inode, contents): &(Inode, Vec<Bytes>)| -> Vec<State> {
        let with_content = |state: &State, content: &Bytes| {
            let mut state = state.clone();
            state.contents.insert(*inode, content.clone());
            state
        };
        states.iter().flat_map(|state| contents.iter().rev().map(|content| with_content(state, content))).collect()
    };
    let (newest, oldest) = (with_each(<[Bytes]>::first), with_each(<[Bytes]>::last));
    let unsynced: Vec<_> = files.iter().filter(|(_, contents)| contents.len() > 1).collect();
    if unsynced.len() <= MAX_FREE_FILES {
        return unsynced.into_iter().fold(vec![newest], |states, file| varied(&states, file));
    }
    let extremes = [newest, oldest];
    unsynced.into_iter().flat_map(|file| varied(&extremes, file)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_changes_are_undone_in_every_way_and_many_in_some() {
        assert_eq!(subsets(&[1, 2]), [vec![], vec![1], vec![2], vec![1, 2]]);
        let some = subsets(&[1, 2, 3, 4, 5]);
        assert!(some.len() == 16 && some.contains(&vec![1, 2, 3, 4, 5]) && some.contains(&vec![1, 2, 4, 5]));
    }

    #[test]
    fn a_lost_folder_takes_its_entries_with_it() {
        let names = [("a/b", Node::Folder), ("a/b/c", Node::File(0)), ("d", Node::File(1))];
        let left = reachable(names.map(|(name, node)| (name.to_owned(), node)).into());
        assert_eq!(Vec::from_iter(left.keys()), ["d"]);
    }
}
