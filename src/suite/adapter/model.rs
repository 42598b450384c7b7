use std::path::Path;
use std::time::Duration;

use globset::GlobMatcher;

use super::child::Program;
use super::driver::{Driver, Wait};
use super::in_process::InProcessDriver;
use super::needs::{Need, needs_chosen_path};
use super::process::ProcessDriver;
use super::secrets::Secrets;
use crate::protocol::{Host, Served};
use crate::suite::judge::Dialect;
use crate::suite::scenario::{Declaration, Declared, Features, Role, Scenario};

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
    pub roles: std::collections::BTreeSet<Role>,
    pub features: Features,
    pub dialect: Dialect,
    /// The options that it is run with, in words, for reports.
    pub options: Option<String>,
    pub secrets: Secrets,
    /// Matches the file of a sink that chooses the name itself.
    pub(crate) output: Option<GlobMatcher>,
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
            output: None,
            prepare: None,
            version: None,
            driver,
        }
    }

    /// Builds the implementation if it asks for that, checks that it starts, and returns its version.
    pub(crate) fn probe(&self, wait: Wait<'_>) -> Result<Option<String>, String> {
        if let Some(program) = &self.prepare {
            program.first_line(Wait { timeout: PREPARE_TIMEOUT, ..wait })?;
        }
        let told = self.driver.probe(wait)?;
        match &self.version {
            Some(program) => program.first_line(wait).map(Some),
            None => Ok(told),
        }
    }

    /// The scenario as this adapter is given it.
    pub fn fit<'a>(&self, scenario: &'a Scenario) -> std::borrow::Cow<'a, Scenario> {
        scenario.for_sink(&self.features, self.dialect.null.as_deref())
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
        if self.output.is_some()
            && let Some(ability) = needs_chosen_path(scenario)
        {
            return Some(Need::Ability(ability));
        }
        self.driver.lacks(scenario, &self.features).map(Need::Ability)
    }
}
