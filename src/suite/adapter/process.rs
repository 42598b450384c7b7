//! `kind: process`: a program that speaks the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::child::{Child, Program};
use super::driver::{Answer, Connection, Driver, Wait};
use super::launch::Launch;
use super::lines;
use super::needs::has_checkpoint;
use crate::common::escape;
use crate::protocol::{self, Reply};
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Feature, Features, Scenario};

const MAX_REPLY_BYTES: u64 = 16 << 20;

pub struct ProcessDriver(pub Program);

/// Threads work the pipes, so that a sink which stops reading or writing cannot block the runner.
struct Process {
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    child: Child,
}

impl Driver for ProcessDriver {
    fn lacks(&self, scenario: &Scenario, features: &Features) -> Option<&'static str> {
        if has_checkpoint(scenario) && !features.contains(&Feature::Flush) {
            return Some("flush");
        }
        (!cfg!(unix) && scenario.runs().any(|run| run.file_limit.is_some())).then_some("Unix, for its file limit")
    }

    fn probe(&self, wait: Wait<'_>) -> Result<Option<String>, String> {
        let (mut process, hello) = self.greet(&Launch::default(), wait)?;
        process.hang_up();
        Ok(hello.version.map(|version| version.as_str().map_or_else(|| version.to_string(), String::from)))
    }

    fn connect(&self, launch: &Launch, wait: Wait<'_>) -> Result<Box<dyn Connection>, String> {
        Ok(Box::new(self.greet(launch, wait)?.0))
    }
}

impl ProcessDriver {
    fn greet(&self, launch: &Launch, wait: Wait<'_>) -> Result<(Process, Reply), String> {
        let mut child = self.0.start(Stdio::piped(), Stdio::piped(), launch)?;
        let (mut stdin, stdout) = child.process.stdin.take().zip(child.process.stdout.take()).ok_or("no pipes")?;
        let ((requests, to_send), (received, replies)) = (mpsc::channel::<String>(), mpsc::sync_channel(0));
        thread::spawn(move || to_send.iter().try_for_each(|request| stdin.write_all(request.as_bytes())));
        thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while matches!(stdout.by_ref().take(MAX_REPLY_BYTES).read_until(b'\n', &mut line), Ok(1..))
                && received.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        let mut process = Process { requests: Some(requests), replies, child };
        let cause = match process.exchange(format!("{{\"op\":\"hello\",\"protocol\":{}}}\n", protocol::VERSION), wait) {
            Ok(reply) if reply.ok => return Ok((process, reply)),
            Ok(reply) => format!("refused: {}", reply.error.unwrap_or_default()),
            Err(Outcome::Broke(cause)) => cause,
            Err(_) => "was stopped".to_owned(),
        };
        Err(format!("at `hello`, `{}` {cause}\n{}", self.0.words.join(" "), process.take_stderr())
            .trim_end()
            .to_owned())
    }
}

impl Process {
    fn exchange(&mut self, request: String, wait: Wait<'_>) -> Result<Reply, Outcome> {
        // A sink that has died shows as the end of its replies.
        let _sent = self.requests.as_ref().map(|requests| requests.send(request));
        let line = wait.until(|patience| match self.replies.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => {
                self.child.process.try_wait().ok().flatten().map(|_| self.replies.recv_timeout(patience).ok())
            }
            line => Some(line.ok()),
        })?;
        let Some(line) = line else {
            let status = self.child.wait(Wait { timeout: Duration::from_secs(1), ..wait });
            return Err(match status {
                Ok(_) if self.child.dies_at_limit => Outcome::Unanswered,
                Ok(status) => Outcome::Broke(format!("ended with no reply ({status})")),
                Err(_) => Outcome::Broke("closed its stdout".into()),
            });
        };
        let garbage = || {
            Outcome::Broke(format!("printed something that is not a reply: {}", escape::quoted(line.trim_ascii_end())))
        };
        // serde would read a list as a reply too.
        if line.trim_ascii_start().starts_with(b"{") {
            serde_json::from_slice(&line).map_err(|_| garbage())
        } else {
            Err(garbage())
        }
    }
}

impl Connection for Process {
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        Ok(self.exchange(lines::request(action), wait).map_or_else(Answer::from, Answer::from))
    }

    fn take_stderr(&mut self) -> String {
        self.child.take_stderr()
    }

    fn replies_on_stdout(&self, _: &Action) -> bool {
        true
    }

    fn hang_up(&mut self) {
        self.requests = None;
        let wait = Wait {
            timeout: Duration::from_secs(1),
            setting: "",
            gives_up: &|| false,
            interval: Duration::from_millis(50),
        };
        let _killed_if_it_stays = self.child.wait(wait);
    }
}
