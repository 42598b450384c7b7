//! Takes the calls that a filter has stopped, and answers them.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`: the sink and the listener take turns on one CPU, which is much quicker.
const TAKE_TURNS: u64 = 1;

pub struct Listener(OwnedFd);

#[derive(Clone, Copy)]
pub enum Fate {
    /// The kernel makes the call.
    Proceed,
    /// It returns 0 without being made.
    Succeed,
    /// It returns this error number without being made.
    Fail(i32),
    /// The same for a `close`, which lets go of its file even when it fails.
    FailClose(i32),
}

impl Listener {
    pub fn new(descriptor: OwnedFd) -> Self {
        // SAFETY: this request takes a number. Before Linux 6.6 it fails, which costs only time.
        unsafe { libc::ioctl(descriptor.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, TAKE_TURNS) };
        Self(descriptor)
    }

    /// Waits for a call. `None` once every process under the filter has ended.
    pub fn next_call(&self) -> Option<libc::seccomp_notif> {
        loop {
            let mut poll = libc::pollfd { fd: self.0.as_raw_fd(), events: libc::POLLIN, revents: 0 };
            // SAFETY: `poll` is one valid entry.
            if unsafe { libc::poll(&mut poll, 1, -1) } < 0 {
                if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {
                    continue;
                }
                return None;
            }
            if poll.revents & libc::POLLIN == 0 {
                return None;
            }
            // SAFETY: zeros are a valid `seccomp_notif`, and are what the kernel wants to find in it.
            let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
            // SAFETY: this request fills a `seccomp_notif`. It fails if the caller has died meanwhile.
            if unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) } == 0 {
                return Some(call);
            }
        }
    }

    pub fn answer(&self, call: &libc::seccomp_notif, fate: Fate) {
        let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match fate {
            Fate::Proceed => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Fate::Succeed => {}
            Fate::Fail(number) => answer.error = -number,
            Fate::FailClose(number) => {
                self.release_file(call, call.data.args[0] as RawFd);
                answer.error = -number;
            }
        }
        // SAFETY: this request reads a `seccomp_notif_resp`. It fails only if the caller has died meanwhile.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &answer) };
    }

    /// A listener cannot close its caller's descriptor, but it can put another in its place. That frees any lock.
    fn release_file(&self, call: &libc::seccomp_notif, descriptor: RawFd) {
        let Ok(nothing) = File::open("/dev/null") else { return };
        let swap = libc::seccomp_notif_addfd {
            id: call.id,
            flags: libc::SECCOMP_ADDFD_FLAG_SETFD as u32,
            srcfd: nothing.as_raw_fd().cast_unsigned(),
            newfd: descriptor.cast_unsigned(),
            newfd_flags: libc::O_CLOEXEC.cast_unsigned(),
        };
        // SAFETY: this request reads a `seccomp_notif_addfd`.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ADDFD, &swap) };
    }
}
