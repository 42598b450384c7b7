//! Why a scenario cannot be played to an adapter.

use std::fmt::{self, Display, Formatter};

use crate::suite::scenario::{Action, Expected, Feature, Role, Scenario};

/// What a scenario needs, and an adapter does not have.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Need {
    Role(Role),
    /// Never empty.
    Features(Vec<Feature>),
    /// Something that no declaration gives, in words.
    Ability(&'static str),
}

impl Display for Need {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Role(role) => out.write_str(role.name()),
            Self::Features(features) => {
                out.write_str(&features.iter().map(|feature| feature.name()).collect::<Vec<_>>().join(", "))
            }
            Self::Ability(words) => out.write_str(words),
        }
    }
}

/// For a sink that is not told the path: whether the scenario is about the file at that path.
pub fn needs_chosen_path(scenario: &Scenario) -> Option<&'static str> {
    let is_plain = |path: &str| path.starts_with("out.") && !path.contains('/');
    let is_about_path = !scenario.existing.is_empty()
        || scenario.runs().count() > 1
        || scenario.runs().any(|run| !is_plain(run.config.path()) || run.must_refuse.is_some())
        || scenario.expect.values().any(|expected| matches!(expected, Expected::Absent));
    is_about_path.then_some("a sink that writes to the path that it is given")
}

/// For a sink that is run once, at `close`: whether the scenario looks at it, or stops it, before then.
pub fn needs_live_sink(scenario: &Scenario) -> Option<&'static str> {
    let mut is_open = false;
    let is_needed = scenario.steps.iter().any(|step| match step.action {
        Action::Open(_) | Action::Close => {
            is_open = !step.ends_run();
            false
        }
        Action::Write(_) => step.kill_during,
        Action::Check(_) | Action::Put(_) | Action::Move(_) => is_open,
        _ => true,
    });
    is_needed.then_some("a live sink")
}

/// For a sink that sees a stream of records and no batches: whether the scenario is about batches.
pub fn needs_batches(scenario: &Scenario) -> Option<&'static str> {
    let writes = scenario.steps.iter().filter(|step| !step.action.batches().is_empty()).count();
    let fixes_columns = scenario.features.contains(&Feature::Warn) || scenario.features.contains(&Feature::Error);
    let is_about_batches = scenario.steps.iter().any(|step| step.error.is_some()) || fixes_columns && writes > 1;
    is_about_batches.then_some("a sink that answers each batch")
}

pub fn has_checkpoint(scenario: &Scenario) -> bool {
    scenario.steps.iter().any(|step| matches!(step.action, Action::Checkpoint))
}
