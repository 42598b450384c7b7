//! From a scenario to its verdict.

use std::borrow::Cow;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::model::{Played, Runner};
use super::session;
use crate::suite::judge::{Judgement, judge};
use crate::suite::observation::{Observation, Outcome, gist_first};
use crate::suite::scenario::{Action, Run, Scenario, Spec};

/// How many of the simplest scenarios an implementation is given before it is called broken.
const LAST_CHANCES: usize = 3;

impl Runner<'_> {
    pub fn play(&self, scenario: &Scenario) -> Played {
        let adapter = self.adapter;
        if let Some(need) = adapter.lacks(scenario) {
            return Played { need: Some(need.clone()), ..Played::unplayed(Judgement::unsupported(need)) };
        }
        let folder = match tempfile::Builder::new().prefix("sinkspec-").disable_cleanup(self.keeps_files).tempdir() {
            Ok(folder) => folder,
            Err(error) => return Played::broken(&format!("cannot make a temporary folder: {error}")),
        };
        let started = Instant::now();
        let fitted = adapter.fit(scenario);
        let scenario = &*fitted;
        let mut connection = self.idle().pop();
        let mut observation = session::play(self, scenario, folder.path(), &mut connection);
        self.idle().extend(connection);
        self.has_succeeded.fetch_or(moved_a_record(scenario, &observation), Ordering::Relaxed);
        let secrets = adapter.secrets.foreign_to(scenario);
        secrets.mask_replies(&mut observation);
        let mut judgement = judge(scenario, &observation, &adapter.dialect, self.level);
        secrets.mask_data(&mut observation, &mut judgement);
        Played {
            observation,
            judgement,
            fitted: if let Cow::Owned(fitted) = fitted { Some(fitted) } else { None },
            kept_folder: self.keeps_files.then(|| folder.path().to_owned()),
            need: None,
            took: started.elapsed(),
        }
    }

    /// Why the set-up is broken, if the implementation has never once succeeded, as after a failed import.
    /// The chosen scenarios may all be hard ones, so it is first given the simplest of the built-in set.
    pub fn never_succeeds(&self) -> Option<String> {
        let has_succeeded = || self.has_succeeded.load(Ordering::Relaxed);
        if has_succeeded() {
            return None;
        }
        let mut spec = Spec::embedded().ok()?;
        spec.sources.sort_by_key(|source| source.text.len());
        let scenarios = spec.sources.iter().filter_map(|source| spec.load(source).ok());
        let simplest = scenarios.filter(|scenario| is_simple(scenario) && self.adapter.lacks(scenario).is_none());
        let mut last_words = None;
        for scenario in simplest.take(LAST_CHANCES) {
            let played = self.play(&scenario);
            if has_succeeded() {
                return None;
            }
            let failure = played.observation.steps.into_iter().find_map(|step| match step.outcome {
                Outcome::Refused(words) | Outcome::Broke(words) => Some(words),
                _ => None,
            });
            last_words = failure.map(|words| format!("{words}\n{}", played.observation.stderr)).or(last_words);
        }
        let words = last_words?;
        Some(format!("it never once succeeded, even on the simplest input: {}", gist_first(&words)))
    }
}

fn moves_a_record(action: &Action) -> bool {
    match action {
        Action::Read(read) => read.records.as_ref().is_some_and(|records| !records.is_empty()),
        Action::Run => true,
        _ => action.batches().iter().any(|batch| !batch.is_empty()),
    }
}

fn moved_a_record(scenario: &Scenario, observation: &Observation) -> bool {
    let mut steps = scenario.steps.iter().zip(&observation.steps);
    steps.all(|(_, result)| matches!(result.outcome, Outcome::Done { .. }))
        && scenario.steps.iter().any(|step| matches!(step.action, Action::Close))
        && scenario.steps.iter().any(|step| moves_a_record(&step.action))
}

fn is_simple(scenario: &Scenario) -> bool {
    let may_fail = |run: &Run| run.must_refuse.is_some() || run.may_refuse.is_some() || run.file_limit.is_some();
    scenario.features.is_empty()
        && !scenario.runs().any(may_fail)
        && scenario.steps.iter().all(|step| step.error.is_none() && !step.kills())
        && scenario.steps.iter().any(|step| moves_a_record(&step.action))
        && (!scenario.role.is_sink() || scenario.rules[0] == "ROW-1")
}
