//! A watched run: its calls and replies, and the folder as it stood at each.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::suite::scenario::CallKind;

/// A file, whatever its names are. It is an index into [`Trace::files`].
pub type Inode = usize;
pub type Bytes = Arc<[u8]>;
/// A folder's entries at any depth, by relative path.
pub type Names = BTreeMap<String, Node>;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The first is always [`Event::AllSynced`]: what the run finds counts as synced.
    pub moments: Vec<Moment>,
    pub files: Vec<FileFacts>,
    /// The run did more than a trace can hold, so its end is missing.
    pub is_cut_off: bool,
}

#[derive(Clone, Debug)]
pub struct FileFacts {
    pub mode: u32,
    /// What it held before it was first seen: nothing, unless it was synced in another folder and moved here.
    pub first_content: Bytes,
}

#[derive(Clone, Debug)]
pub struct Moment {
    /// The index of the scenario's step that is under way, or that this moment answers.
    pub step: usize,
    pub event: Event,
    /// The folder just before the event takes effect.
    pub names: Arc<Names>,
    /// By inode. Files that are seen only later are not in it.
    pub contents: Vec<Bytes>,
}

#[derive(Clone, Debug)]
pub enum Event {
    Call(Call),
    /// A write that syncs itself, as under `O_SYNC`, has returned.
    WrittenThrough(Inode),
    /// The sink writes to its stdout.
    Output,
    /// It `confirms` if it tells of a flush, a checkpoint or a close that succeeded.
    Reply {
        confirms: bool,
    },
    /// Everything counts as synced: at the start, after a change by the scenario itself, and at a `sync`.
    AllSynced,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub kind: CallKind,
    /// Relative to the scenario's folder, whose own name is empty.
    pub name: String,
    pub subject: Subject,
    /// The name that a rename takes away.
    pub old_name: Option<String>,
    /// An open that may make a file, or the close of a descriptor that could write.
    pub can_change: bool,
    /// It was made to fail, or cut short.
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Subject {
    /// Only the name is known.
    Name,
    File(Inode),
    Folder,
    FileSystem,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Node {
    File(Inode),
    Folder,
    Symlink(String),
}

impl Trace {
    pub fn content(&self, moment: usize, inode: Inode) -> &Bytes {
        self.moments[moment].contents.get(inode).unwrap_or(&self.files[inode].first_content)
    }

    /// Each call with the index of its moment.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (usize, &Call)> {
        self.moments.iter().enumerate().filter_map(|(index, moment)| match &moment.event {
            Event::Call(call) => Some((index, call)),
            _ => None,
        })
    }

    /// Whether a file gained or changed bytes though no call that could do that was seen. A process that the runner did
    /// not start, such as a container's daemon, is then doing the sink's work.
    pub fn has_unseen_writer(&self) -> bool {
        let last = self.moments.len().saturating_sub(1);
        let can_fill = |call: &Call| matches!(call.kind, CallKind::Write | CallKind::Truncate | CallKind::Rename);
        let is_filled = |inode| !self.content(0, inode).starts_with(self.content(last, inode));
        (0..self.files.len()).any(is_filled) && !self.calls().any(|(_, call)| can_fill(call))
    }

    /// The last moment before `now` whose event passes the test, or else the first of all.
    pub fn last_before(&self, now: usize, test: impl Fn(&Event) -> bool) -> usize {
        self.moments[..now].iter().rposition(|moment| test(&moment.event)).unwrap_or(0)
    }

    /// What a file holds at `now` if a sync or a close fails there, and the system drops what it had not stored.
    /// Whatever a reply has confirmed stays: only a power cut tests that.
    pub fn content_after_loss(&self, now: usize, inode: Inode, failed: CallKind) -> Vec<u8> {
        let since = self.last_before(now, |event| {
            let closed_well = matches!(event, Event::Call(call) if call.closes(inode) && !call.has_failed);
            event.syncs_file(inode)
                || matches!(event, Event::Reply { confirms: true })
                || (failed == CallKind::Close && closed_well)
        });
        let shortest = (since..=now).map(|moment| self.content(moment, inode).len()).min().unwrap_or(0);
        let mut content = self.content(since, inode)[..shortest].to_vec();
        if failed == CallKind::Sync {
            // Pages that were dropped read as zeros, and the file keeps its length.
            content.resize(self.content(now, inode).len(), 0);
        }
        content
    }
}

impl Event {
    /// What it makes durable.
    pub fn synced(&self) -> Option<Subject> {
        match self {
            Self::Call(call) if call.kind == CallKind::Sync && !call.has_failed => Some(call.subject),
            Self::WrittenThrough(inode) => Some(Subject::File(*inode)),
            Self::AllSynced => Some(Subject::FileSystem),
            _ => None,
        }
    }

    pub fn syncs_file(&self, inode: Inode) -> bool {
        self.synced().is_some_and(|subject| subject == Subject::FileSystem || subject == Subject::File(inode))
    }

    pub fn syncs_folder(&self, folder: &str) -> bool {
        match (self.synced(), self) {
            (Some(Subject::Folder), Self::Call(call)) => call.name == folder,
            (subject, _) => subject == Some(Subject::FileSystem),
        }
    }
}

impl Call {
    pub fn closes(&self, inode: Inode) -> bool {
        self.kind == CallKind::Close && self.can_change && self.subject == Subject::File(inode)
    }

    /// Whether a full disk can make it fail.
    pub fn needs_space(&self) -> bool {
        match self.kind {
            CallKind::Open => self.can_change,
            CallKind::Truncate | CallKind::Remove => false,
            CallKind::Write | CallKind::Sync | CallKind::Rename | CallKind::Close => true,
        }
    }
}

/// Empty for an entry of the scenario's folder itself.
pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}
