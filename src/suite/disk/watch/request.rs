//! The system calls that are watched, and what each one is about.

use std::os::fd::RawFd;
use std::path::PathBuf;

use libc::c_long;

use super::task::Task;
use crate::suite::scenario::CallKind;

// libc has no names for these two on ARM64.
const SYS_SENDFILE: c_long = if cfg!(target_arch = "x86_64") { 40 } else { 71 };
const SYS_RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

/// Where a call has the arguments that matter. The numbers are their positions.
#[derive(Clone, Copy)]
enum Form {
    OnDescriptor(CallKind, usize),
    /// `pwritev2`, whose flags can ask for a sync.
    FlaggedWrite,
    OnPath(CallKind, Place),
    Open {
        place: Place,
        flags: usize,
    },
    /// `openat2`, whose flags are the first field of a structure.
    OpenHow,
    MakeFolder(Place),
    Rename {
        from: Place,
        to: Place,
    },
    SyncMapping,
    SyncFileSystem,
    SyncAll,
}

#[derive(Clone, Copy)]
enum Place {
    Path(usize),
    /// A folder's descriptor, and a path in the argument after it.
    At(usize),
}

const CALLS: &[(c_long, Form)] = &[
    (libc::SYS_write, Form::OnDescriptor(CallKind::Write, 0)),
    (libc::SYS_writev, Form::OnDescriptor(CallKind::Write, 0)),
    (libc::SYS_pwrite64, Form::OnDescriptor(CallKind::Write, 0)),
    (libc::SYS_pwritev, Form::OnDescriptor(CallKind::Write, 0)),
    (libc::SYS_pwritev2, Form::FlaggedWrite),
    (SYS_SENDFILE, Form::OnDescriptor(CallKind::Write, 0)),
    (libc::SYS_copy_file_range, Form::OnDescriptor(CallKind::Write, 2)),
    (libc::SYS_splice, Form::OnDescriptor(CallKind::Write, 2)),
    (libc::SYS_fsync, Form::OnDescriptor(CallKind::Sync, 0)),
    (libc::SYS_fdatasync, Form::OnDescriptor(CallKind::Sync, 0)),
    (libc::SYS_msync, Form::SyncMapping),
    (libc::SYS_syncfs, Form::SyncFileSystem),
    (libc::SYS_sync, Form::SyncAll),
    (libc::SYS_ftruncate, Form::OnDescriptor(CallKind::Truncate, 0)),
    (libc::SYS_fallocate, Form::OnDescriptor(CallKind::Truncate, 0)),
    (libc::SYS_truncate, Form::OnPath(CallKind::Truncate, Place::Path(0))),
    (libc::SYS_close, Form::OnDescriptor(CallKind::Close, 0)),
    (libc::SYS_openat, Form::Open { place: Place::At(0), flags: 2 }),
    (libc::SYS_openat2, Form::OpenHow),
    (libc::SYS_mkdirat, Form::MakeFolder(Place::At(0))),
    (libc::SYS_renameat2, Form::Rename { from: Place::At(0), to: Place::At(2) }),
    (SYS_RENAMEAT, Form::Rename { from: Place::At(0), to: Place::At(2) }),
    (libc::SYS_linkat, Form::OnPath(CallKind::Rename, Place::At(2))),
    (libc::SYS_symlinkat, Form::OnPath(CallKind::Rename, Place::At(1))),
    (libc::SYS_unlinkat, Form::OnPath(CallKind::Remove, Place::At(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Form::Open { place: Place::Path(0), flags: 1 }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, Form::OnPath(CallKind::Open, Place::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, Form::MakeFolder(Place::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, Form::Rename { from: Place::Path(0), to: Place::Path(1) }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_link, Form::OnPath(CallKind::Rename, Place::Path(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_symlink, Form::OnPath(CallKind::Rename, Place::Path(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Form::OnPath(CallKind::Remove, Place::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rmdir, Form::OnPath(CallKind::Remove, Place::Path(0))),
];

/// Closes are most of a program's calls, and few programs expect a signal to interrupt one, as it may a stopped call.
/// So they are watched only where they are to fail.
pub fn watched_calls(with_closes: bool) -> Vec<c_long> {
    CALLS.iter().map(|(number, _)| *number).filter(|number| with_closes || *number != libc::SYS_close).collect()
}

pub struct Request {
    pub kind: CallKind,
    /// Absolute, or for a pipe or a socket, the system's word for it.
    pub path: PathBuf,
    pub reach: Reach,
    pub old_path: Option<PathBuf>,
    /// An open that may make or change a file.
    pub opens_to_write: bool,
    /// A write that asks for a sync, whatever its descriptor's flags are.
    pub asks_for_sync: bool,
}

/// How a call reaches what it is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Name,
    NewFolder,
    Descriptor(RawFd),
    Mapping,
    /// It is about the whole file system that holds the path.
    FileSystem,
}

impl Request {
    fn new(kind: CallKind, path: PathBuf, reach: Reach) -> Self {
        Self { kind, path, reach, old_path: None, opens_to_write: false, asks_for_sync: false }
    }

    /// `None` if the call is about no file, so that the kernel will refuse it or it changes nothing.
    pub fn of(task: Task, call: &libc::seccomp_data) -> Option<Self> {
        let arguments = call.args;
        let path = |place| match place {
            Place::Path(at) => task.path(libc::AT_FDCWD, arguments[at]),
            Place::At(at) => task.path(arguments[at] as RawFd, arguments[at + 1]),
        };
        let on_descriptor = |kind, at: usize| {
            let descriptor = arguments[at] as RawFd;
            Some(Self::new(kind, task.descriptor(descriptor).read_link().ok()?, Reach::Descriptor(descriptor)))
        };
        let on_path = |kind, place| Some(Self::new(kind, path(place)?, Reach::Name));
        let open = |place, flags: u64| {
            let opens_to_write = flags as i32 & (libc::O_CREAT | libc::O_TRUNC) != 0;
            Some(Self { opens_to_write, ..on_path(CallKind::Open, place)? })
        };
        let (_, form) = CALLS.iter().find(|(number, _)| *number == c_long::from(call.nr))?;
        match *form {
            Form::OnDescriptor(kind, at) => on_descriptor(kind, at),
            Form::FlaggedWrite => {
                let asks_for_sync = arguments[5] as i32 & (libc::RWF_SYNC | libc::RWF_DSYNC) != 0;
                Some(Self { asks_for_sync, ..on_descriptor(CallKind::Write, 0)? })
            }
            Form::OnPath(kind, place) => Some(Self { opens_to_write: kind == CallKind::Open, ..on_path(kind, place)? }),
            Form::Open { place, flags } => open(place, arguments[flags]),
            Form::OpenHow => open(Place::At(0), task.number_at(arguments[2])?),
            Form::MakeFolder(place) => {
                let path = path(place)?;
                Some(Self { opens_to_write: !path.exists(), ..Self::new(CallKind::Open, path, Reach::NewFolder) })
            }
            Form::Rename { from, to } => Some(Self { old_path: path(from), ..on_path(CallKind::Rename, to)? }),
            // `MS_ASYNC` does nothing on Linux.
            Form::SyncMapping if arguments[2] as i32 & libc::MS_SYNC == 0 => None,
            Form::SyncMapping => Some(Self::new(CallKind::Sync, task.mapped_file(arguments[0])?, Reach::Mapping)),
            Form::SyncFileSystem => Some(Self { reach: Reach::FileSystem, ..on_descriptor(CallKind::Sync, 0)? }),
            Form::SyncAll => Some(Self::new(CallKind::Sync, PathBuf::new(), Reach::FileSystem)),
        }
    }
}
