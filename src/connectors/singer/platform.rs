//! The process calls that differ between systems.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::io::{self, PipeReader};
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    pub type Pipe = std::os::fd::OwnedFd;

    pub fn in_own_group(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill_group(group: u32) {
        // SAFETY: `killpg` takes no pointer.
        unsafe { libc::killpg(group.cast_signed(), libc::SIGKILL) };
    }

    pub fn has_unread(pipe: &PipeReader) -> io::Result<bool> {
        let mut bytes: libc::c_int = 0;
        // SAFETY: the descriptor is open, and FIONREAD writes one `c_int`.
        match unsafe { libc::ioctl(pipe.as_raw_fd(), libc::FIONREAD, &mut bytes) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(bytes > 0),
        }
    }
}

/// Here a target's own children outlive it, and one that exits without reading its input goes unnoticed.
#[cfg(windows)]
mod imp {
    use std::process::Command;

    pub type Pipe = std::os::windows::io::OwnedHandle;

    pub fn in_own_group(_: &mut Command) {}

    pub fn kill_group(_: u32) {}

    pub fn has_unread(_: &std::io::PipeReader) -> std::io::Result<bool> {
        Ok(false)
    }
}
