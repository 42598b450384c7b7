//! Decides the fate of each stopped call. Only calls on the scenario's folder are ever touched.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::listener::Fate;
use super::recorder::Recorder;
use super::request::{Reach, Request};
use super::size_limit::SizeLimit;
use super::task::Task;
use crate::suite::disk::orders::{Failure, IoError, Orders};
use crate::suite::disk::trace::{Call, Event, Subject};
use crate::suite::scenario::CallKind;

#[derive(Default)]
pub struct Supervisor {
    /// `None` between runs.
    pub run: Option<WatchedRun>,
    size_limit: SizeLimit,
}

pub struct WatchedRun {
    /// With no symlink in it, as `/proc` spells it.
    folder: PathBuf,
    file_limit: Option<u64>,
    pub recorder: Option<Recorder>,
    /// Still to come, or to be repeated.
    failure: Option<Failure>,
    /// The threads that have made a call on the folder.
    tasks: BTreeSet<Task>,
}

impl Supervisor {
    /// `stdout` is the system's word for the pipe that the sink was started with.
    pub fn decide(&mut self, task: Task, call: &libc::seccomp_data, stdout: Option<&Path>) -> Fate {
        let Some(request) = Request::of(task, call) else { return Fate::Proceed };
        let (mut fate, mut size_limit) = (Fate::Proceed, None);
        if let Some(run) = &mut self.run {
            match run.name_of(&request) {
                Some(name) => (fate, size_limit) = run.inside(task, &request, name),
                None => run.outside(task, &request, stdout),
            }
        }
        // No size limit applies to a pipe, which has no path.
        if matches!(request.kind, CallKind::Write | CallKind::Truncate) && request.path.is_absolute() {
            self.size_limit.set(task, size_limit);
        }
        fate
    }
}

impl WatchedRun {
    pub fn new(orders: Orders) -> Self {
        let folder = fs::canonicalize(&orders.folder).unwrap_or(orders.folder);
        let recorder = orders.trace_from.map(|step| Recorder::new(&folder, orders.store, step));
        Self { folder, file_limit: orders.file_limit, recorder, failure: orders.failure, tasks: BTreeSet::new() }
    }

    /// How many descriptors the sink's processes have open on the folder and what is in it.
    pub fn descriptors(&mut self) -> usize {
        self.tasks = self.tasks.iter().filter_map(|task| task.process()).collect();
        self.tasks.iter().flat_map(|task| task.open_files()).filter(|path| path.starts_with(&self.folder)).count()
    }

    /// The name of the request's subject inside the folder. `None` if it is elsewhere.
    fn name_of(&self, request: &Request) -> Option<String> {
        match request.reach {
            Reach::Name | Reach::NewFolder => self.relative(&with_real_folder(&request.path)),
            _ => self.relative(&request.path),
        }
    }

    fn relative(&self, path: &Path) -> Option<String> {
        Some(path.strip_prefix(&self.folder).ok()?.display().to_string())
    }

    /// Takes note of the few calls outside the folder that bear on it.
    fn outside(&mut self, task: Task, request: &Request, stdout: Option<&Path>) {
        let device = |path: &Path| fs::metadata(path).map(|metadata| metadata.dev()).ok();
        let Some(recorder) = &mut self.recorder else { return };
        match (request.kind, request.reach) {
            (CallKind::Write, _) if stdout == Some(&request.path) => recorder.note(Event::Output, Some(task)),
            (CallKind::Sync, Reach::Descriptor(descriptor)) => recorder.note_outside_sync(&task.descriptor(descriptor)),
            (CallKind::Sync, Reach::FileSystem)
                if request.path.as_os_str().is_empty() || device(&request.path) == device(&self.folder) =>
            {
                recorder.note(Event::AllSynced, Some(task))
            }
            _ => {}
        }
    }

    /// The call's fate, and the length past which it cannot take its file.
    fn inside(&mut self, task: Task, request: &Request, name: String) -> (Fate, Option<u64>) {
        self.tasks.insert(task);
        let flags = if let Reach::Descriptor(descriptor) = request.reach { task.flags(descriptor) } else { None };
        let flags = flags.unwrap_or(0);
        if flags & libc::O_PATH != 0 {
            // The kernel neither writes nor syncs through such a descriptor.
            return (Fate::Proceed, None);
        }
        // The model says what a sync does, so the real disk need not be waited for.
        let as_usual = (if request.kind == CallKind::Sync { Fate::Succeed } else { Fate::Proceed }, self.file_limit);
        let old_name = request.old_path.as_deref().and_then(|path| self.relative(&with_real_folder(path)));
        let Some(recorder) = &mut self.recorder else { return as_usual };
        let call = Call {
            kind: request.kind,
            name,
            subject: subject(task, request, recorder),
            old_name,
            can_change: request.opens_to_write || flags & libc::O_ACCMODE != libc::O_RDONLY,
            has_failed: false,
        };
        let needs_space = call.needs_space();
        let syncs_itself = call.kind == CallKind::Write && (request.asks_for_sync || flags & libc::O_DSYNC != 0);
        let is_noted = recorder.note_call(task, call, syncs_itself);

        let Some(failure) = &mut self.failure else { return as_usual };
        if failure.kind != request.kind {
            return as_usual;
        }
        if failure.after > 0 {
            failure.after -= usize::from(is_noted);
            return as_usual;
        }
        if failure.error == Some(IoError::NoSpace) && !needs_space {
            return as_usual;
        }
        if is_noted {
            recorder.note_failure(task);
        }
        if let Some(length) = failure.cut_at.take() {
            if failure.error.is_none() {
                self.failure = None;
            }
            return (Fate::Proceed, Some(length));
        }
        let number = if failure.error == Some(IoError::NoSpace) { libc::ENOSPC } else { libc::EIO };
        if !failure.is_for_good {
            self.failure = None;
        }
        (if request.kind == CallKind::Close { Fate::FailClose(number) } else { Fate::Fail(number) }, None)
    }
}

fn subject(task: Task, request: &Request, recorder: &mut Recorder) -> Subject {
    let path = match request.reach {
        Reach::Name => return Subject::Name,
        Reach::NewFolder => return Subject::Folder,
        Reach::FileSystem => return Subject::FileSystem,
        Reach::Descriptor(descriptor) => task.descriptor(descriptor),
        Reach::Mapping => request.path.clone(),
    };
    if path.is_dir() { Subject::Folder } else { recorder.inode(&path).map_or(Subject::Name, Subject::File) }
}

/// The path with the symlinks and the `..` before its last name resolved.
fn with_real_folder(path: &Path) -> PathBuf {
    let real = path.parent().zip(path.file_name()).map(|(folder, name)| Ok(fs::canonicalize(folder)?.join(name)));
    real.unwrap_or_else(|| fs::canonicalize(path)).unwrap_or_else(|_| path.to_owned())
}
