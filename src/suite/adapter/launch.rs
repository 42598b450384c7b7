//! What is done to a sink's processes as they start.

use std::io;
use std::process::Command;

use crate::suite::disk::Watcher;
use crate::suite::scenario::{AtLimit, FileLimit};

#[derive(Clone, Default)]
pub(crate) struct Launch {
    /// A watcher applies it to the scenario's folder alone. Without one, it binds every file of the process.
    pub limit: Option<FileLimit>,
    pub watcher: Option<Watcher>,
}

impl Launch {
    /// Whether a write past the limit is meant to kill the sink.
    pub fn kills_at_limit(&self) -> bool {
        self.limit.is_some_and(|limit| limit.then == AtLimit::Kill)
    }

    pub fn apply_to(&self, command: &mut Command) -> io::Result<()> {
        #[cfg(unix)]
        if self.limit.is_some() || self.watcher.is_some() {
            self.prepare_for_limit(command);
        }
        self.watcher.as_ref().map_or(Ok(()), |watcher| watcher.attach(command))
    }

    #[cfg(unix)]
    fn prepare_for_limit(&self, command: &mut Command) {
        use std::os::unix::process::CommandExt;

        let on_signal = if self.kills_at_limit() { libc::SIG_DFL } else { libc::SIG_IGN };
        let mut limits = vec![(libc::RLIMIT_CORE, 0)];
        if let (Some(limit), None) = (self.limit, &self.watcher) {
            limits.push((libc::RLIMIT_FSIZE, limit.bytes));
        }
        // SAFETY: the closure makes only async-signal-safe calls, with pointers to its own locals.
        unsafe {
            command.pre_exec(move || {
                for &(resource, bytes) in &limits {
                    if libc::setrlimit(resource, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes }) != 0 {
                        return Err(io::Error::last_os_error());
                    }
                }
                libc::signal(libc::SIGXFSZ, on_signal);
                Ok(())
            });
        }
    }
}
