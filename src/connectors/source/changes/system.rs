//! What only some systems can say of a file.

use std::fs::{File, Metadata};
use std::time::Duration;

/// Whether some process has a file open for writing.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Writer {
    Open,
    Closed,
    /// The file is another user's or on a network share, or the system is not Linux.
    Unknown,
}

#[derive(Default)]
pub struct Inode {
    pub number: Option<u64>,
    /// When its content, name or permissions last changed. Unlike the modification time, nobody can set it.
    pub changed: Duration,
    pub is_deleted: bool,
}

#[cfg(unix)]
pub fn inode(metadata: &Metadata) -> Inode {
    use std::os::unix::fs::MetadataExt;

    let changed = Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec().try_into().unwrap_or(0));
    Inode { number: Some(metadata.ino()), changed, is_deleted: metadata.nlink() == 0 }
}

#[cfg(not(unix))]
pub fn inode(_: &Metadata) -> Inode {
    Inode::default()
}

/// Linux grants a read lease only on a file that nobody has open for writing. `file` must be read-only.
#[cfg(target_os = "linux")]
pub fn writer(file: &File) -> Writer {
    use std::os::fd::AsRawFd;

    /// The libc crate lacks it.
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: these commands take an integer, and the descriptor is open.
    let control = |command, argument: libc::c_int| unsafe { libc::fcntl(file.as_raw_fd(), command, argument) } == 0;
    // A writer that comes during the lease raises a signal. The default one would end this process.
    if is_on_network(file) || !control(F_SETSIG, libc::SIGURG) {
        return Writer::Unknown;
    }
    if control(libc::F_SETLEASE, libc::F_RDLCK) {
        control(libc::F_SETLEASE, libc::F_UNLCK);
        return Writer::Closed;
    }
    match std::io::Error::last_os_error().raw_os_error() {
        Some(libc::EAGAIN) => Writer::Open,
        _ => Writer::Unknown,
    }
}

/// NFS and SMB refuse a lease whether or not there is a writer.
#[cfg(target_os = "linux")]
fn is_on_network(file: &File) -> bool {
    use std::os::fd::AsRawFd;

    const NFS_CIFS_SMB2: [u32; 3] = [0x6969, 0xff53_4d42, 0xfe53_4d42];
    // SAFETY: `statfs` is plain integers, and the call writes only to it.
    let kind = unsafe {
        let mut found: libc::statfs = std::mem::zeroed();
        libc::fstatfs(file.as_raw_fd(), &raw mut found);
        found.f_type
    };
    NFS_CIFS_SMB2.contains(&(kind as u32))
}

#[cfg(not(target_os = "linux"))]
pub fn writer(_: &File) -> Writer {
    Writer::Unknown
}
