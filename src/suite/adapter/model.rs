use std::borrow::Cow;
use std::path::Path;

use super::child::Program;
use super::driver::{Driver, Wait};
use super::in_process::InProcessDriver;
use super::needs::Need;
use super::old_files;
use super::process::ProcessDriver;
use super::secrets::Secrets;
use super::timeouts::{Limit, Timeouts};
use crate::protocol::{Host, Served};
use crate::suite::disk;
use crate::suite::judge::Dialect;
use crate::suite::scenario::{Declaration, Declared, Features, Role, Scenario};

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
    pub roles: std::collections::BTreeSet<Role>,
    pub features: Features,
    pub dialect: Dialect,
    /// The options that it is run with, in words, for reports.
    pub options: Option<String>,
    pub secrets: Secrets,
    pub timeouts: Timeouts,
    /// It adds to what is there, whatever the config says.
    pub(super) is_append_only: bool,
    pub(super) prepare: Option<Program>,
    pub(super) version: Option<Program>,
    pub(crate) driver: Box<dyn Driver>,
}

impl Adapter {
    /// The reference implementations, served by the sinkspec binary at `program`.
    pub fn reference(program: &Path, feed: Feed) -> Self {
        let feed = if feed == Feed::Text { "text" } else { "values" };
        let words = [&program.display().to_string(), "serve", "--feed", feed].map(String::from);
        let driver = ProcessDriver(Program { words: words.into(), env: Vec::new() });
        let built_in =
            Declaration::all().map(|(declaration, ..)| declaration).filter(|declaration| match declaration {
                Declaration::Role(role) => role.is_built_in(),
                Declaration::Feature(feature) => feature.is_built_in(),
            });
        Self::new("sinkspec", built_in.collect(), Box::new(driver))
    }

    /// A sink or source in this process. `host` is called on the thread that will serve it.
    pub fn in_process<S: Served>(
        name: &str,
        declared: Declared,
        host: impl Fn() -> std::io::Result<Host<S>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, declared, Box::new(InProcessDriver(std::sync::Arc::new(host))))
    }

    pub(super) fn new(name: &str, Declared { roles, features }: Declared, driver: Box<dyn Driver>) -> Self {
        Self {
            name: name.to_owned(),
            roles,
            features,
            dialect: Dialect::default(),
            options: None,
            secrets: Secrets::default(),
            timeouts: Timeouts::default(),
            is_append_only: false,
            prepare: None,
            version: None,
            driver,
        }
    }

    /// Builds the implementation if it asks for that, checks that it starts, and returns its version.
    pub(crate) fn probe(&self, wait: Wait<'_>) -> Result<Option<String>, String> {
        if let Some(program) = &self.prepare {
            program.first_line(wait.within(self.timeouts.of_prepare()))?;
        }
        let told = self.driver.probe(wait)?;
        match &self.version {
            Some(program) => program.first_line(wait).map(Some),
            None => Ok(told),
        }
    }

    pub(crate) fn call_limit(&self) -> Limit {
        self.timeouts.of_call(self.driver.starts_within_calls())
    }

    /// The scenario as this adapter is given it.
    pub fn fit<'a>(&self, scenario: &'a Scenario) -> Cow<'a, Scenario> {
        let null = self.dialect.null.as_deref();
        match old_files::fitted(scenario, &self.dialect) {
            Ok(Cow::Owned(fitted)) => Cow::Owned(fitted.for_sink(&self.features, null).into_owned()),
            _ => scenario.for_sink(&self.features, null),
        }
    }

    /// What the scenario needs that this adapter does not have.
    pub fn lacks(&self, scenario: &Scenario) -> Option<Need> {
        if !self.roles.contains(&scenario.role.as_declared()) {
            return Some(Need::Role(scenario.role));
        }
        let undeclared: Vec<_> = scenario.features.difference(&self.features).copied().collect();
        if !undeclared.is_empty() {
            return Some(Need::Features(undeclared));
        }
        if !scenario.role.is_built_in() {
            return Some(Need::Ability("a sinkspec that is built with the cargo feature `sftp`"));
        }
        if self.is_append_only && old_files::replaces_something(scenario) {
            return Some(Need::Ability("a sink that can replace its output"));
        }
        if let Err(ability) = old_files::fitted(scenario, &self.dialect) {
            return Some(Need::Ability(ability));
        }
        if scenario.needs_watching()
            && let Some(obstacle) = disk::obstacle()
        {
            return Some(Need::Ability(obstacle));
        }
        self.driver.lacks(scenario, &self.features).map(Need::Ability)
    }
}
