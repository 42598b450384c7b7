//! A child process in a group of its own, so that nothing it starts outlives it.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::driver::Wait;
use super::launch::Launch;
use crate::common::mutex::lock;
use crate::suite::observation::Outcome;

/// How much of the end of stderr is kept.
const STDERR_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub struct Program {
    /// Never empty.
    pub words: Vec<String>,
    pub env: Vec<(String, String)>,
}

pub struct Child {
    pub process: process::Child,
    /// A write past the file limit is meant to kill it.
    pub dies_at_limit: bool,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when stderr ends.
    stderr_open: mpsc::Receiver<()>,
}

impl Program {
    pub fn start(&self, stdin: Stdio, stdout: Stdio, launch: &Launch) -> Result<Child, String> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .envs(self.env.iter().cloned())
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let started = launch.apply_to(&mut command).and_then(|()| command.spawn());
        let mut process = started.map_err(|error| format!("cannot start `{}`: {error}", self.words[0]))?;
        let (stderr, (open, stderr_open)) = (Arc::default(), mpsc::channel());
        if let Some(pipe) = process.stderr.take() {
            let tail = Arc::clone(&stderr);
            thread::spawn(move || (keep_tail(pipe, &tail), drop(open)));
        }
        Ok(Child { process, dies_at_limit: launch.kills_at_limit(), stderr, stderr_open })
    }

    /// The first line that the program prints.
    pub fn first_line(&self, wait: Wait<'_>) -> Result<String, String> {
        let output = tempfile::NamedTempFile::new().map_err(|error| error.to_string())?;
        let mut child =
            self.start(Stdio::null(), output.reopen().map_err(|error| error.to_string())?.into(), &Launch::default())?;
        match child.wait(wait) {
            Ok(status) if status.success() => {}
            Err(Outcome::Broke(cause)) => return Err(format!("`{}` {cause}", self.words.join(" "))),
            _ => return Err(format!("`{}` failed: {}", self.words.join(" "), child.take_stderr().trim())),
        }
        Ok(io::read_to_string(output).map_err(|error| error.to_string())?.lines().next().unwrap_or_default().to_owned())
    }
}

impl Child {
    pub fn wait(&mut self, wait: Wait<'_>) -> Result<ExitStatus, Outcome> {
        let status = wait.until(|patience| {
            // The end of stderr is the earliest sign of an exit, and costs no polling.
            if self.stderr_open.recv_timeout(patience) == Err(mpsc::RecvTimeoutError::Disconnected) {
                thread::sleep(Duration::from_micros(200));
            }
            self.process.try_wait().ok().flatten()
        });
        self.kill();
        let _late_output_is_lost = self.stderr_open.recv_timeout(Duration::from_millis(200));
        status
    }

    pub fn take_stderr(&self) -> String {
        let tail: Vec<u8> = lock(&self.stderr).drain(..).collect();
        String::from_utf8_lossy(&tail).into_owned()
    }

    fn kill(&mut self) {
        // SAFETY: `killpg` takes no pointers, and the group is the one that `start` made.
        #[cfg(unix)]
        unsafe {
            libc::killpg(self.process.id().cast_signed(), libc::SIGKILL)
        };
        let _already_gone = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        // A sink behind a wrapper script holds stderr, and its locks, until it too has died.
        let _left_its_group = self.stderr_open.recv_timeout(Duration::from_secs(1));
    }
}

fn keep_tail(mut pipe: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        let mut tail = lock(tail);
        tail.extend(&buffer[..count]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}
