//! What every kind of adapter does for the runner.

use std::time::{Duration, Instant};

use super::launch::Launch;
use super::timeouts::Limit;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Batch, Features, Scenario};

pub(crate) trait Driver: Send + Sync {
    /// What the scenario needs that this kind of adapter cannot do.
    fn lacks(&self, scenario: &Scenario, features: &Features) -> Option<&'static str>;
    /// Checks that the implementation starts, and returns its version if it tells one.
    fn probe(&self, _: Wait<'_>) -> Result<Option<String>, String> {
        Ok(None)
    }
    /// Whether the program is started anew by some call of each run.
    fn starts_within_calls(&self) -> bool {
        false
    }
    fn connect(&self, launch: &Launch, wait: Wait<'_>) -> Result<Box<dyn Connection>, String>;
}

/// One writer. Dropping it kills whatever it runs.
pub(crate) trait Connection: Send {
    /// `Err` is a broken set-up, which is no fault of the sink.
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String>;
    /// What it has printed since the last time.
    fn take_stderr(&mut self) -> String;
    /// Whether the sink answers this call by writing to its stdout, rather than by ending.
    fn replies_on_stdout(&self, _: &Action) -> bool {
        false
    }
    /// Lets it end by itself.
    fn hang_up(&mut self) {}
}

pub(crate) struct Answer {
    pub outcome: Outcome,
    pub warnings: Vec<String>,
    /// A source's records, and its bookmark.
    pub page: Option<(Batch, Option<serde_json::Value>)>,
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, warnings: Vec::new(), page: None }
    }
}

/// How long to wait for a call.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    pub timeout: Duration,
    /// What sets `timeout`, for the message.
    pub setting: &'static str,
    /// Asked every `interval`.
    pub gives_up: &'a dyn Fn() -> bool,
    pub interval: Duration,
}

impl Wait<'_> {
    pub fn within(self, limit: Limit) -> Self {
        Self { timeout: limit.duration, setting: limit.setting, ..self }
    }

    /// Calls `attempt`, which may block for the time that it is given, until it has a result.
    pub fn until<T>(self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Result<T, Outcome> {
        let started = Instant::now();
        loop {
            match attempt(self.interval) {
                Some(result) => return Ok(result),
                None if (self.gives_up)() => return Err(Outcome::Unanswered),
                None if started.elapsed() > self.timeout => {
                    let Self { timeout, setting, .. } = self;
                    return Err(Outcome::Broke(format!(
                        "gave no answer in {timeout:?}; to allow longer, raise {setting}"
                    )));
                }
                None => {}
            }
        }
    }
}
