//! A Rust sink or source on a thread of this process.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::driver::{Answer, Connection, Driver, Wait};
use super::launch::Launch;
use super::lines;
use crate::protocol::{Host, Served};
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Features, Scenario, Step};

pub struct InProcessDriver<S>(pub Arc<dyn Fn() -> io::Result<Host<S>> + Send + Sync>);

/// A thread that hangs cannot be killed, so it is left behind.
struct Thread {
    requests: Sender<String>,
    answers: Receiver<Result<Answer, String>>,
}

impl<S: Served> Driver for InProcessDriver<S> {
    fn lacks(&self, scenario: &Scenario, _: &Features) -> Option<&'static str> {
        let kills = scenario.steps.iter().any(Step::kills);
        (kills || scenario.needs_watching() || scenario.runs().any(|run| run.file_limit.is_some()))
            .then_some("a process of its own, to kill, limit or watch")
    }

    fn connect(&self, _: &Launch, _: Wait<'_>) -> Result<Box<dyn Connection>, String> {
        let ((requests, to_answer), (answered, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        let make_host = Arc::clone(&self.0);
        std::thread::spawn(move || {
            let mut host = make_host();
            to_answer.iter().try_for_each(|request| {
                answered.send(host.as_mut().map(|host| answer(host, &request)).map_err(|error| error.to_string())).ok()
            })
        });
        Ok(Box::new(Thread { requests, answers }))
    }
}

fn answer<S: Served>(host: &mut Host<S>, request: &str) -> Answer {
    catch_unwind(AssertUnwindSafe(|| host.answer(request.as_bytes()).into())).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Outcome::Broke(format!("panicked: {}", message.unwrap_or("no message"))).into()
    })
}

impl Connection for Thread {
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        self.requests.send(lines::request(action)).map_err(|_| "the sink's thread has ended")?;
        wait.until(|patience| self.answers.recv_timeout(patience).ok()).unwrap_or_else(|outcome| Ok(outcome.into()))
    }

    fn take_stderr(&mut self) -> String {
        String::new()
    }
}
