//! Ways to drive an implementation.

mod child;
mod command;
mod file;
mod in_process;
mod lines;
mod placeholders;
mod process;
mod singer;

use std::path::Path;
use std::time::{Duration, Instant};

use globset::GlobMatcher;

use crate::common::yaml::FileError;
use crate::protocol::{Host, Served};
use crate::suite::judge::Dialect;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Feature, Features, FileLimit, Scenario};

const PREPARE_TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// How records reach the reference sink's encoder.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Feed {
    /// As `serde_json::Value`s, through `write_batch`
    #[default]
    Values,
    /// As JSON text, as `convert` sends them
    Text,
}

/// An implementation, and what it declares of itself.
pub struct Adapter {
    pub name: String,
    pub features: Features,
    pub dialect: Dialect,
    /// The options that it is run with, in words, for reports.
    pub options: Option<String>,
    /// Matches the file of a sink that chooses the name itself.
    pub(crate) output: Option<GlobMatcher>,
    prepare: Option<child::Program>,
    version: Option<child::Program>,
    pub(crate) driver: Box<dyn Driver>,
}

impl Adapter {
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        file::read(path)
    }

    /// The reference implementations, served by the sinkspec binary at `program`.
    pub fn reference(program: &Path, feed: Feed) -> Self {
        let feed = if feed == Feed::Text { "text" } else { "values" };
        let words = [&program.display().to_string(), "serve", "--feed", feed].map(String::from);
        let driver = process::ProcessDriver(child::Program { words: words.into(), env: Vec::new() });
        Self::new(
            "sinkspec",
            Feature::ALL.iter().copied().filter(|feature| feature.is_built_in()).collect(),
            Box::new(driver),
        )
    }

    /// A sink in this process. `host` is called on the thread that will serve it.
    pub fn in_process<S: Served>(
        name: &str,
        features: Features,
        host: impl Fn() -> std::io::Result<Host<S>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, features, Box::new(in_process::InProcessDriver(std::sync::Arc::new(host))))
    }

    fn new(name: &str, features: Features, driver: Box<dyn Driver>) -> Self {
        Self {
            name: name.to_owned(),
            features,
            dialect: Dialect::default(),
            options: None,
            output: None,
            prepare: None,
            version: None,
            driver,
        }
    }

    /// Builds the implementation if it asks for that, checks that it starts, and returns its version.
    pub(crate) fn probe(&self, wait: Wait<'_>) -> Result<Option<String>, String> {
        self.prepare
            .as_ref()
            .map(|program| program.first_line(Wait { timeout: PREPARE_TIMEOUT, ..wait }))
            .transpose()?;
        self.version.as_ref().map_or_else(|| self.driver.probe(wait), |program| program.first_line(wait).map(Some))
    }

    /// What the scenario needs that this adapter does not have.
    pub fn lacks(&self, scenario: &Scenario) -> Option<String> {
        let undeclared: Vec<_> = scenario.features.difference(&self.features).map(|feature| feature.name()).collect();
        if !undeclared.is_empty() {
            return Some(undeclared.join(", "));
        }
        let has_other_role = Feature::ROLES.iter().any(|role| self.features.contains(role));
        if scenario.is_about_sink() && has_other_role && !self.features.contains(&Feature::Sink) {
            return Some(Feature::Sink.name().into());
        }
        if scenario.features.contains(&Feature::SftpSource) && !Feature::SftpSource.is_built_in() {
            return Some("a sinkspec that is built with the cargo feature `sftp`".into());
        }
        let path = self.output.as_ref().and_then(|_| needs_chosen_path(scenario));
        path.or_else(|| self.driver.lacks(scenario, &self.features)).map(String::from)
    }
}

pub(crate) trait Driver: Send + Sync {
    fn lacks(&self, scenario: &Scenario, features: &Features) -> Option<&'static str>;
    /// Checks that the implementation starts, and returns its version if it tells one.
    fn probe(&self, _: Wait<'_>) -> Result<Option<String>, String> {
        Ok(None)
    }
    fn connect(&self, limit: Option<FileLimit>, wait: Wait<'_>) -> Result<Box<dyn Connection>, String>;
}

/// One writer. Dropping it kills whatever it runs.
pub(crate) trait Connection: Send {
    /// `Err` is a broken set-up, which is no fault of the sink.
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String>;
    /// What it has printed since the last time.
    fn take_stderr(&mut self) -> String;
    /// Lets it end by itself.
    fn hang_up(&mut self) {}
}

pub(crate) struct Answer {
    pub outcome: Outcome,
    pub warnings: Vec<String>,
    /// A source's records, and its bookmark.
    pub page: Option<(crate::suite::scenario::Batch, Option<serde_json::Value>)>,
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
    /// Asked every `interval`.
    pub gives_up: &'a dyn Fn() -> bool,
    pub interval: Duration,
}

impl Wait<'_> {
    /// Calls `attempt`, which may block for the time that it is given, until it has a result.
    fn until<T>(self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Result<T, Outcome> {
        let started = Instant::now();
        loop {
            match attempt(self.interval) {
                Some(result) => return Ok(result),
                None if (self.gives_up)() => return Err(Outcome::Unanswered),
                None if started.elapsed() > self.timeout => {
                    return Err(Outcome::Broke(format!("gave no answer in {:?}", self.timeout)));
                }
                None => {}
            }
        }
    }
}

/// For a sink that is not told the path: whether the scenario is about the file at that path.
fn needs_chosen_path(scenario: &Scenario) -> Option<&'static str> {
    let is_plain = |path: &str| path.starts_with("out.") && !path.contains('/');
    let is_about_path = !scenario.existing.is_empty()
        || scenario.runs().count() > 1
        || scenario.runs().any(|run| !is_plain(run.config.path()) || run.must_refuse.is_some())
        || scenario.expect.values().any(|expected| matches!(expected, crate::suite::scenario::Expected::Absent));
    is_about_path.then_some("a sink that writes to the path that it is given")
}

/// For a sink that sees a stream of records and no batches: whether the scenario is about batches.
fn needs_batches(scenario: &Scenario) -> Option<&'static str> {
    let writes = scenario.steps.iter().filter(|step| !step.action.batches().is_empty()).count();
    let fixes_columns = scenario.features.contains(&Feature::Warn) || scenario.features.contains(&Feature::Error);
    let is_about_batches = scenario.steps.iter().any(|step| step.error.is_some()) || fixes_columns && writes > 1;
    is_about_batches.then_some("a sink that answers each batch")
}

fn has_checkpoint(scenario: &Scenario) -> bool {
    scenario.steps.iter().any(|step| matches!(step.action, Action::Checkpoint))
}
