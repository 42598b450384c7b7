//! Cuts chosen writes at a chosen length.
//!
//! A listener cannot change a call's arguments. It can set the caller's `RLIMIT_FSIZE` before each write, and the kernel
//! then cuts the write, whichever call it is made with.

use std::time::{Duration, Instant};

use super::task::Task;

/// The threads of a process share one limit. A write is given this long to meet its limit before another lifts it.
const GRACE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct SizeLimit {
    /// Until then, no process has a limit to lift.
    was_ever_set: bool,
    last_limited: Option<(Task, Instant)>,
}

impl SizeLimit {
    /// The write that `task` is about to make cannot take its file past this many bytes.
    pub fn set(&mut self, task: Task, bytes: Option<u64>) {
        if bytes.is_some() {
            self.was_ever_set = true;
            self.last_limited = Some((task, Instant::now()));
        } else if let Some((limited, at)) = self.last_limited.take()
            && limited != task
        {
            std::thread::sleep(GRACE.saturating_sub(at.elapsed()));
        }
        if !self.was_ever_set {
            return;
        }
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls take pointers to a local, or null. They fail only if the task has died.
        unsafe {
            if libc::prlimit(task.0.cast_signed(), libc::RLIMIT_FSIZE, std::ptr::null(), &mut limit) == 0 {
                limit.rlim_cur = bytes.unwrap_or(u64::MAX).min(limit.rlim_max);
                libc::prlimit(task.0.cast_signed(), libc::RLIMIT_FSIZE, &limit, std::ptr::null_mut());
            }
        }
    }
}
