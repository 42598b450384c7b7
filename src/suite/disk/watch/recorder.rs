//! Keeps a trace, by reading the folder at each event. No write is decoded, so it does not matter how one is made.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::task::Task;
use crate::suite::disk::trace::{Bytes, Call, Event, FileFacts, Inode, Moment, Names, Node, Subject, Trace};
use crate::suite::scenario::CallKind;

const MAX_MOMENTS: usize = 5000;
const MAX_BYTES: usize = 512 << 20;
/// After this many writes in a row, only the 128th, the 256th and so on are noted.
const MAX_WRITES_IN_A_ROW: usize = 64;

pub struct Recorder {
    trace: Trace,
    folder: PathBuf,
    store: Option<PathBuf>,
    step: usize,
    /// By inode. Holding a file open keeps its number from being reused.
    held: Vec<File>,
    /// By the system's own number for the file.
    inodes: HashMap<u64, Inode>,
    /// The length of each file outside the folder when it was last synced, by device and number.
    synced_outside: HashMap<(u64, u64), u64>,
    /// Writes that sync themselves, and may not have returned yet.
    writing_through: Vec<(Task, Inode)>,
    writes_in_a_row: usize,
    bytes: usize,
}

impl Recorder {
    pub fn new(folder: &Path, store: Option<PathBuf>, step: usize) -> Self {
        let mut recorder = Self {
            trace: Trace::default(),
            folder: folder.to_owned(),
            store,
            step,
            held: Vec::new(),
            inodes: HashMap::new(),
            synced_outside: HashMap::new(),
            writing_through: Vec::new(),
            writes_in_a_row: 0,
            bytes: 0,
        };
        recorder.note(Event::AllSynced, None);
        recorder
    }

    /// The inode of the regular file that `path` leads to.
    pub fn inode(&mut self, path: &Path) -> Option<Inode> {
        let metadata = fs::metadata(path).ok().filter(Metadata::is_file)?;
        if let Some(&inode) = self.inodes.get(&metadata.ino()) {
            self.trace.files[inode].mode = metadata.mode();
            return Some(inode);
        }
        let file = File::open(path).ok()?;
        let is_synced = self.synced_outside.get(&(metadata.dev(), metadata.ino())) == Some(&metadata.len());
        let first_content = if is_synced { read(&file).unwrap_or_default() } else { Vec::new() };
        self.trace.files.push(FileFacts { mode: metadata.mode(), first_content: first_content.into() });
        self.inodes.insert(metadata.ino(), self.held.len());
        self.held.push(file);
        Some(self.held.len() - 1)
    }

    /// Returns whether the call is in the trace, and so counts as one that can be made to fail.
    pub fn note_call(&mut self, task: Task, call: Call, syncs_itself: bool) -> bool {
        self.writes_in_a_row = if call.kind == CallKind::Write { self.writes_in_a_row + 1 } else { 0 };
        let is_noted = self.writes_in_a_row <= MAX_WRITES_IN_A_ROW || self.writes_in_a_row.is_power_of_two();
        let subject = call.subject;
        if matches!(call.kind, CallKind::Remove | CallKind::Rename) {
            self.keep(&call.name);
        }
        if is_noted {
            self.note(Event::Call(call), Some(task));
        }
        if let (true, Subject::File(inode)) = (syncs_itself, subject)
            && !self.writing_through.contains(&(task, inode))
        {
            self.writing_through.push((task, inode));
        }
        is_noted && !self.trace.is_cut_off
    }

    /// Marks the call that was noted last, and drops the data that such a failure can cost.
    pub fn note_failure(&mut self, task: Task) {
        let now = self.trace.moments.len() - 1;
        let Event::Call(call) = &mut self.trace.moments[now].event else { return };
        call.has_failed = true;
        if let (kind @ (CallKind::Sync | CallKind::Close), Subject::File(inode)) = (call.kind, call.subject) {
            let own_link = Task(std::process::id()).descriptor(std::os::fd::AsRawFd::as_raw_fd(&self.held[inode]));
            // A file that its owner may not write keeps its data, which is one of the things that can happen.
            let _kept = fs::write(own_link, self.trace.content_after_loss(now, inode, kind));
            self.writing_through.retain(|(writer, _)| *writer != task);
        }
    }

    /// A file that is synced elsewhere may be moved into the folder later.
    pub fn note_outside_sync(&mut self, path: &Path) {
        if let Ok(metadata) = fs::metadata(path) {
            self.synced_outside.insert((metadata.dev(), metadata.ino()), metadata.len());
        }
    }

    /// A reply on stdout counts from the moment when it was written, however long the runner took to read it. Calls
    /// that the sink has made since then belong to the next step.
    pub fn note_reply(&mut self, confirms: bool, came_on_stdout: bool) {
        let step = self.step;
        let is_reply = |moment: &Moment| came_on_stdout && moment.step == step && matches!(moment.event, Event::Output);
        match self.trace.moments.iter().rposition(is_reply) {
            Some(index) => {
                self.trace.moments[index].event = Event::Reply { confirms };
                self.trace.moments[index + 1..].iter_mut().for_each(|later| later.step += 1);
            }
            None => self.note(Event::Reply { confirms }, None),
        }
        self.step += 1;
        self.writes_in_a_row = 0;
    }

    /// `caller` is the thread that is stopped, if the event is a call. Without one, every earlier call has returned.
    pub fn note(&mut self, event: Event, caller: Option<Task>) {
        self.trace.is_cut_off |= self.trace.moments.len() >= MAX_MOMENTS || self.bytes >= MAX_BYTES;
        if self.trace.is_cut_off {
            return;
        }
        let (names, contents) = (self.names(), self.contents());
        let through = self.writing_through.iter().map(|(_, inode)| Event::WrittenThrough(*inode));
        for event in through.chain([event]) {
            let moment = Moment { step: self.step, event, names: Arc::clone(&names), contents: contents.clone() };
            self.trace.moments.push(moment);
        }
        self.writing_through.retain(|(writer, _)| caller.is_some_and(|caller| caller != *writer));
    }

    pub fn finish(mut self) -> Trace {
        self.names().keys().for_each(|name| self.keep(name));
        self.trace
    }

    /// Links the file of this name into the store. One that is not there will be made anew, with another number.
    fn keep(&mut self, name: &str) {
        let path = self.folder.join(name);
        if !path.is_symlink()
            && let Some(inode) = self.inode(&path)
            && let Some(store) = &self.store
        {
            let _is_there_already = fs::hard_link(path, store.join(inode.to_string()));
        }
    }

    fn names(&mut self) -> Arc<Names> {
        let mut names = Names::new();
        // Another thread of the sink may remove an entry at any moment.
        for entry in WalkDir::new(&self.folder).min_depth(1).sort_by_file_name().into_iter().flatten() {
            let node = match entry.file_type() {
                kind if kind.is_dir() => Some(Node::Folder),
                kind if kind.is_symlink() => {
                    entry.path().read_link().ok().map(|to| Node::Symlink(to.display().to_string()))
                }
                _ => self.inode(entry.path()).map(Node::File),
            };
            let name = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path()).display().to_string();
            names.extend(node.map(|node| (name, node)));
        }
        match self.trace.moments.last() {
            Some(last) if *last.names == names => Arc::clone(&last.names),
            _ => Arc::new(names),
        }
    }

    /// A content that has not changed is shared with the moment before.
    fn contents(&mut self) -> Vec<Bytes> {
        let mut contents = Vec::new();
        for (inode, file) in self.held.iter().enumerate() {
            let content = read(file).unwrap_or_default();
            match self.trace.moments.last().and_then(|last| last.contents.get(inode)) {
                Some(last) if **last == content => contents.push(Arc::clone(last)),
                _ => {
                    self.bytes += content.len();
                    contents.push(content.into());
                }
            }
        }
        contents
    }
}

fn read(mut file: &File) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    file.rewind()?;
    file.take(MAX_BYTES as u64).read_to_end(&mut content)?;
    Ok(content)
}
