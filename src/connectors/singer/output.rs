//! Reads all that a target prints, so that it never blocks, and keeps a bounded part of it.

use std::{collections::VecDeque, time::Duration};

use tokio::{
    io::{AsyncBufReadExt, AsyncRead, BufReader},
    process::{ChildStderr, ChildStdout},
    sync::watch,
    task::JoinSet,
};
use tracing::instrument::WithSubscriber;

use super::{message::Checkpoint, scrub::Scrubber};

/// A longer line of stdout is not an echo of ours.
const LONGEST_ECHO: usize = 64 * 1024;
const STDERR_LINES_KEPT: usize = 20;
/// Only a process that left the target's group can hold its pipes open for this long.
const DRAIN_LIMIT: Duration = Duration::from_secs(2);

pub(super) struct Output {
    /// The checkpoint that has been sent and not yet echoed.
    awaited: watch::Sender<Option<Checkpoint>>,
    stderr_tail: watch::Receiver<VecDeque<String>>,
    readers: JoinSet<()>,
}

impl Output {
    pub fn read(stdout: ChildStdout, stderr: ChildStderr, scrubber: Scrubber) -> Self {
        let mut readers = JoinSet::new();

        let awaited = watch::Sender::new(None::<Checkpoint>);
        let echoes = awaited.clone();
        readers.spawn(for_each_line(stdout, LONGEST_ECHO, move |line| {
            echoes.send_if_modified(|awaited| awaited.take_if(|it| it.is_echoed_by(line)).is_some());
        }));

        let (tail, stderr_tail) = watch::channel(VecDeque::new());
        let echo_stderr = for_each_line(stderr, scrubber.lookahead(), move |line| {
            let line = scrubber.scrub(line);
            tracing::info!(target: "sinkspec::singer", "{line}");
            tail.send_modify(|tail| {
                if tail.len() == STDERR_LINES_KEPT {
                    tail.pop_front();
                }
                tail.push_back(line);
            });
        });
        readers.spawn(echo_stderr.with_current_subscriber());

        Self { awaited, stderr_tail, readers }
    }

    pub fn await_echo_of(&self, checkpoint: Checkpoint) {
        self.awaited.send_replace(Some(checkpoint));
    }

    pub fn has_echoed(&self) -> bool {
        self.awaited.borrow().is_none()
    }

    pub async fn echo(&self) {
        // This cannot fail while `self` holds a sender.
        let _ = self.awaited.subscribe().wait_for(Option::is_none).await;
    }

    /// Reads what a dead target left in its pipes.
    pub async fn drain(&mut self) {
        let ended = async { while self.readers.join_next().await.is_some() {} };
        let _ = tokio::time::timeout(DRAIN_LIMIT, ended).await;
    }

    pub fn stderr_tail(&self) -> Vec<String> {
        self.stderr_tail.borrow().iter().cloned().collect()
    }
}

/// Hands `visit` the first `limit` bytes of each line, and discards the rest.
async fn for_each_line(pipe: impl AsyncRead + Unpin, limit: usize, mut visit: impl FnMut(&[u8])) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    while let Ok(buffer @ [_, ..]) = pipe.fill_buf().await {
        let newline = memchr::memchr(b'\n', buffer);
        let length = newline.unwrap_or(buffer.len());
        line.extend_from_slice(&buffer[..length.min(limit - line.len())]);
        pipe.consume(length + usize::from(newline.is_some()));
        if newline.is_some() {
            visit(&line);
            line.clear();
            // A buffer holds thousands of short lines; without this a flood would starve timers.
            tokio::task::consume_budget().await;
        }
    }
    if !line.is_empty() {
        visit(&line);
    }
}
