//! From a scenario to its verdict.

use std::borrow::Cow;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::attempt::Attempt;
use super::mishaps::Search;
use super::model::{Played, Runner};
use super::session::Script;
use crate::suite::adapter::Need;
use crate::suite::judge::{Judgement, judge};
use crate::suite::observation::{Observation, Outcome, gist_first};
use crate::suite::scenario::{Action, Run, Scenario, Spec};

/// How many of the simplest scenarios an implementation is given before it is called broken.
const LAST_CHANCES: usize = 3;

const UNSEEN: Need = Need::Ability("a sink whose own processes write its files, to watch their system calls");

impl Runner<'_> {
    pub fn play(&self, scenario: &Scenario) -> Played {
        let adapter = self.adapter;
        if let Some(need) = adapter.lacks(scenario) {
            return Played { need: Some(need.clone()), ..Played::unplayed(Judgement::unsupported(need)) };
        }
        let started = Instant::now();
        let fitted = adapter.fit(scenario);
        let scenario = &*fitted;
        let Attempt { folder, mut observation, mut judgement, .. } = match self.worst_attempt(scenario) {
            Ok(Some(attempt)) => attempt,
            Ok(None) => return Played { need: Some(UNSEEN), ..Played::unplayed(Judgement::unsupported(UNSEEN)) },
            Err(cause) => return Played::broken(&cause),
        };
        adapter.secrets.foreign_to(scenario).mask_data(&mut observation, &mut judgement);
        Played {
            observation,
            judgement,
            fitted: if let Cow::Owned(fitted) = fitted { Some(fitted) } else { None },
            kept_folder: self.keeps_files.then(|| folder.keep()),
            need: None,
            took: started.elapsed(),
        }
    }

    /// The scenario played as it is, unless one of its mishaps does harm. `None` if the sink's calls cannot be seen.
    fn worst_attempt(&self, scenario: &Scenario) -> Result<Option<Attempt>, String> {
        let exposures = scenario.exposures();
        if exposures.is_empty() {
            let attempt = self.attempt(scenario, &Script::whole(scenario), judge)?;
            self.note_success(scenario, &attempt);
            return Ok((attempt.has_failed() || !attempt.trace.has_unseen_writer()).then_some(attempt));
        }
        let calm_scenario = scenario.with_failures_in(None);
        let (mut mishaps, mut worst) = (0, None);
        for exposure in &exposures {
            let mut search = Search::new(self, scenario, exposure);
            let calm = search.traced(&calm_scenario, None)?;
            self.note_success(scenario, &calm);
            if calm.has_failed() {
                return Ok(Some(calm));
            }
            if calm.trace.is_cut_off {
                return Err("the run makes too many system calls, or files too large, to be traced".to_owned());
            }
            if calm.trace.has_unseen_writer() {
                return Ok(None);
            }
            let attempt = worst.insert(search.worst(calm)?);
            mishaps += search.count;
            attempt.observation.mishaps = mishaps;
            if attempt.has_failed() {
                return Ok(worst);
            }
        }
        if self.keeps_files {
            // The folder holds what the last crash left.
            let mut attempt = self.attempt(&calm_scenario, &Script::whole(scenario), judge)?;
            attempt.observation.mishaps = mishaps;
            return Ok(Some(attempt));
        }
        Ok(worst)
    }

    fn note_success(&self, scenario: &Scenario, attempt: &Attempt) {
        self.has_succeeded.fetch_or(moved_a_record(scenario, &attempt.observation), Ordering::Relaxed);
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
    let may_fail = |run: &Run| run.must_refuse.is_some() || run.may_refuse.is_some() || run.meets_io_errors();
    scenario.features.is_empty()
        && !scenario.needs_watching()
        && !scenario.runs().any(may_fail)
        && scenario.steps.iter().all(|step| step.error.is_none() && !step.kills())
        && scenario.steps.iter().any(|step| moves_a_record(&step.action))
        && (!scenario.role.is_sink() || scenario.rules[0] == "ROW-1")
}
