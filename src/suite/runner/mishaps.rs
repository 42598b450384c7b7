//! Plays a run with each of its mishaps in turn, and keeps the first that does the gravest harm.

use std::collections::HashSet;
use std::time::Instant;

use super::attempt::Attempt;
use super::folder;
use super::link::Watching;
use super::model::Runner;
use super::session::{self, Script};
use super::stage::Stage;
use crate::suite::disk::{self, Event, Failure, State, Trace};
use crate::suite::judge::{Judgement, Mishap, Verdict, blame, judge, judge_confirmed};
use crate::suite::observation::{Observation, Outcome, StepResult};
use crate::suite::scenario::{CallKind, Crash, Exposure, FileSystem, Scenario};

/// Of more calls than this, an even sample is taken.
const MAX_CALLS: usize = 200;
/// The same, for a scenario whose records have over [`LARGE_BYTES`] bytes.
const MAX_CALLS_IF_LARGE: usize = 8;
const LARGE_BYTES: usize = 64 << 10;

pub struct Search<'a> {
    runner: &'a Runner<'a>,
    scenario: &'a Scenario,
    exposure: &'a Exposure,
    /// How many mishaps have been judged.
    pub count: usize,
}

/// A crash that did harm.
struct Harm {
    state: State,
    observation: Observation,
    judgement: Judgement,
}

impl<'a> Search<'a> {
    pub fn new(runner: &'a Runner<'a>, scenario: &'a Scenario, exposure: &'a Exposure) -> Self {
        Self { runner, scenario, exposure, count: 0 }
    }

    /// Plays the whole of `scenario`, and keeps a trace of the exposed run.
    pub fn traced(&self, scenario: &Scenario, failure: Option<Failure>) -> Result<Attempt, String> {
        let store = self.exposure.hazards.crash.map(|_| folder::temporary()).transpose()?;
        let script = Script {
            steps: 0..scenario.steps.len(),
            watching: self.watching(),
            traced_run: Some(self.exposure.run.start),
            failure,
            store: if self.has_sequel() { store.as_ref().map(|store| store.path().to_owned()) } else { None },
        };
        let judge = if failure.is_some() { judge_confirmed } else { judge };
        Ok(Attempt { store, ..self.runner.attempt(scenario, &script, judge)? })
    }

    fn watching(&self) -> Watching {
        let fails_closes = self.exposure.hazards.fail_each.contains(&CallKind::Close);
        if fails_closes { Watching::WithCloses } else { Watching::WithoutCloses }
    }

    /// `calm` is a play with no mishap. It is returned if none does harm.
    pub fn worst(&mut self, calm: Attempt) -> Result<Attempt, String> {
        if self.exposure.hazards.fail_each.is_empty() {
            return self.with_crashes(&self.scenario.with_failures_in(None), calm, None);
        }
        let scenario = self.scenario.with_failures_in(Some(self.exposure.run.start));
        let calls = self.exposure.hazards.fail_each.iter().map(|kind| self.sample(disk::failures(&calm.trace, *kind)));
        let failures: Vec<Failure> = calls.flatten().flatten().collect();
        let mut worst = calm;
        for failure in failures {
            let started = Instant::now();
            let attempt = self.with_failure(&scenario, failure)?;
            if attempt.has_failed() && attempt.judgement.verdict > worst.judgement.verdict {
                worst = attempt;
            }
            // Each hang costs a whole timeout.
            let has_hung = worst.has_failed() && started.elapsed() > self.runner.wait().timeout;
            if worst.judgement.verdict >= Verdict::Corrupt || has_hung || (self.runner.stop)() {
                break;
            }
        }
        Ok(worst)
    }

    fn with_failure(&mut self, scenario: &Scenario, failure: Failure) -> Result<Attempt, String> {
        let mut attempt = self.traced(scenario, Some(failure))?;
        // A sink with several threads need not make the same calls each time.
        let Some((moment, words)) = disk::failure_in_words(&attempt.trace, failure) else { return Ok(attempt) };
        self.count += 1;
        if !attempt.has_failed() {
            return self.with_crashes(scenario, attempt, Some((moment, &words)));
        }
        attempt.judgement = blame(attempt.judgement, &Mishap::Failure(failure.kind), Some(&words));
        // What the sink did next tells as much as what it did before.
        attempt.observation.calls = disk::calls_around(&attempt.trace, moment);
        Ok(attempt)
    }

    /// `failure` is the moment at which a call failed in this attempt, and that in words.
    fn with_crashes(
        &mut self,
        scenario: &Scenario,
        mut attempt: Attempt,
        failure: Option<(usize, &str)>,
    ) -> Result<Attempt, String> {
        let (Some(crash), Some(store)) = (self.exposure.hazards.crash, &attempt.store) else { return Ok(attempt) };
        let crashes = match crash {
            // A loss that ext4 allows is the graver one, so it is looked for first.
            Crash::PowerCut(FileSystem::Posix) => vec![Crash::PowerCut(FileSystem::Ext4), crash],
            _ => vec![crash],
        };
        let broken = |error| format!("cannot make the files that a crash leaves: {error}");
        let trace = &attempt.trace;
        let stage = Stage { folder: attempt.folder.path(), store: store.path(), trace };
        let moments = self.moments(trace, failure.map(|(moment, _)| moment));
        let mut judged = HashSet::new();
        let mut worst: Option<Harm> = None;
        'search: for (crash, now) in crashes.iter().flat_map(|crash| moments.iter().map(move |now| (*crash, *now))) {
            // The same files can be right before a reply and wrong after it.
            let last_reply = trace.last_before(now + 1, |event| matches!(event, Event::Reply { .. }));
            for state in disk::states(trace, now, crash) {
                if !judged.insert((last_reply, state.clone())) {
                    continue;
                }
                self.count += 1;
                stage.set(&state).map_err(broken)?;
                let started = Instant::now();
                let harm = self.harm(scenario, &attempt, (crash, now), state, failure.map(|(_, words)| words));
                let verdict = |harm: &Option<Harm>| harm.as_ref().map(|harm| harm.judgement.verdict);
                if verdict(&harm) > verdict(&worst) {
                    worst = harm;
                }
                let has_hung = worst.is_some() && started.elapsed() > self.runner.wait().timeout;
                let is_gravest =
                    verdict(&worst) >= Some(Verdict::Corrupt) || crash == Crash::PowerCut(FileSystem::Posix);
                if (worst.is_some() && is_gravest) || has_hung || (self.runner.stop)() {
                    break 'search;
                }
            }
        }
        if let Some(harm) = worst {
            // This is what `--keep` leaves, rather than what the next run made of it.
            stage.set(&harm.state).map_err(broken)?;
            (attempt.observation, attempt.judgement) = (harm.observation, harm.judgement);
        }
        Ok(attempt)
    }

    /// The moments at which to crash. After a failed call, only the replies are new.
    fn moments(&self, trace: &Trace, failure: Option<usize>) -> Vec<usize> {
        let is_worth_a_crash = |now: &usize| {
            let (before, moment) = (&trace.moments[now - 1], &trace.moments[*now]);
            let has_changed = before.names != moment.names || before.contents != moment.contents;
            self.exposure.steps.contains(&moment.step)
                && match moment.event {
                    Event::Reply { .. } => true,
                    _ => failure.is_none() && (has_changed || before.event.synced().is_some()),
                }
        };
        self.sample((failure.unwrap_or(0) + 1..trace.moments.len()).filter(is_worth_a_crash).collect())
    }

    /// Judges `state`, which is in the attempt's folder, and then what the rest of the scenario makes of it.
    fn harm(
        &self,
        scenario: &Scenario,
        attempt: &Attempt,
        (crash, now): (Crash, usize),
        state: State,
        failure: Option<&str>,
    ) -> Option<Harm> {
        let end = self.exposure.run.end;
        let play = |scenario: &Scenario, judge| {
            let script = Script { steps: end..scenario.steps.len(), watching: self.watching(), ..Script::default() };
            let (mut observation, _) = session::play(self.runner, scenario, attempt.folder.path(), &script);
            replay_until(&mut observation.steps, attempt, now);
            let judgement = self.runner.judged(scenario, &mut observation, judge);
            (judgement.verdict > Verdict::Dialect).then_some((observation, judgement))
        };
        let is_held_to_ledger = crash != Crash::Kill && scenario.role.is_sink();
        let at_once = if is_held_to_ledger { play(&scenario.promises_until(end), judge_confirmed) } else { None };
        let is_in_next_run = at_once.is_none() && self.has_sequel();
        let (mut observation, judgement) = match at_once {
            None if is_in_next_run || !is_held_to_ledger => play(scenario, judge)?,
            found => found?,
        };
        let mishap = match crash {
            Crash::Kill => Mishap::Kill,
            Crash::PowerCut(system) => {
                let file = judgement.findings.first().and_then(|finding| finding.file.as_deref());
                Mishap::PowerCut { system, loss: disk::loss(&attempt.trace, now, &state, file), is_in_next_run }
            }
        };
        observation.calls = disk::calls_before(&attempt.trace, now);
        observation.calls.push(if crash == Crash::Kill { "was killed" } else { "lost power" }.to_owned());
        Some(Harm { state, observation, judgement: blame(judgement, &mishap, failure) })
    }

    /// Whether any step follows the exposed run.
    fn has_sequel(&self) -> bool {
        self.exposure.run.end < self.scenario.steps.len()
    }

    /// All the items, or if they are too many, the first, the last and others evenly between.
    fn sample<T: Clone>(&self, items: Vec<T>) -> Vec<T> {
        let is_large = self.scenario.records().map(str::len).sum::<usize>() > LARGE_BYTES;
        let most = if is_large { MAX_CALLS_IF_LARGE } else { MAX_CALLS };
        if items.len() <= most {
            return items;
        }
        (0..most).map(|index| items[index * (items.len() - 1) / (most - 1)].clone()).collect()
    }
}

/// Fills in the replies that the sink had given by the moment `now` of the attempt.
fn replay_until(steps: &mut [StepResult], attempt: &Attempt, now: usize) {
    let moment = &attempt.trace.moments[now];
    steps[..=moment.step].clone_from_slice(&attempt.observation.steps[..=moment.step]);
    if !matches!(moment.event, Event::Reply { .. }) {
        steps[moment.step] = StepResult { outcome: Outcome::Unanswered, ..StepResult::default() };
    }
}
