//! Makes a failing scenario smaller while it still fails in the same way.
//!
//! No expected text fits a smaller scenario, so the ledger judges it. That sees losses and refusals, not dialects.

use std::time::Instant;

use super::causes::{Trigger, triggers_of};
use super::judge::{Kind, Verdict, matching::Sort};
use super::runner::{Played, Runner};
use super::scenario::{Action, Batch, Expected, Role, Scenario};
use crate::common::json;

/// The smallest form that was found by `deadline`, and how it went. `None` if none is smaller.
pub fn shrink(
    runner: &Runner<'_>,
    scenario: &Scenario,
    played: &Played,
    deadline: Instant,
) -> Option<(Scenario, Played)> {
    let symptom = symptom_of(played).filter(|(verdict, ..)| matches!(verdict, Verdict::Corrupt | Verdict::Refused))?;
    let mut smallest = held_to_ledger(scenario)?;
    let had = triggers_of(scenario);
    let mut result = None;
    let mut tried = 0;
    while Instant::now() < deadline && !(runner.stop)() {
        // Those that failed before the last success are not tried again, so that the work stays linear.
        let Some(candidate) = smaller_forms(&smallest).nth(tried) else { break };
        // A smaller form must not bring in input that a sound sink may refuse.
        let has = triggers_of(&candidate);
        let is_fair = [Trigger::LateField, Trigger::EmptyRecord].iter().all(|it| had.contains(it) || !has.contains(it));
        match is_fair.then(|| runner.play(&candidate)) {
            Some(played) if symptom_of(&played) == Some(symptom) => (smallest, result) = (candidate, Some(played)),
            _ => tried += 1,
        }
    }
    Some((smallest, result?))
}

/// In bytes of input, with a little for each step.
pub fn size_of(scenario: &Scenario) -> usize {
    let old = scenario.existing.keys().filter_map(|name| super::observation::bytes_at(&scenario.existing, name));
    let settings: usize = scenario.runs().map(|run| run.config.0.len()).sum();
    let data = scenario.records().map(str::len).chain(old.map(<[u8]>::len)).sum::<usize>();
    data + 20 * (scenario.steps.len() + settings)
}

fn symptom_of(played: &Played) -> Option<(Verdict, Kind, Option<Sort>)> {
    let finding = played.judgement.findings.first()?;
    let sort = if let [value] = &finding.suspects[..] { Some(value.sort) } else { None };
    Some((finding.verdict, finding.kind, sort))
}

/// `None` where a smaller form might make a due refusal wrong, or the result is a race.
fn held_to_ledger(scenario: &Scenario) -> Option<Scenario> {
    let expects_refusal = scenario.steps.iter().any(|step| step.error.is_some())
        || scenario.runs().any(|run| run.must_refuse.is_some() || run.may_refuse.is_some());
    if scenario.role != Role::Sink || expects_refusal || scenario.depends_on_timing() {
        return None;
    }
    let mut held = scenario.clone();
    held.steps.retain(|step| !matches!(step.action, Action::Check(_)));
    held.expect = scenario.runs().map(|run| (run.config.path().to_owned(), Expected::Acknowledged)).collect();
    held.warnings.clear();
    held.no_other_files = false;
    Some(held)
}

/// The boldest cuts first: whole steps, then records, then fields, then halves of texts.
fn smaller_forms(scenario: &Scenario) -> impl Iterator<Item = Scenario> {
    let without_step = |index: usize| {
        let step = &scenario.steps[index];
        (matches!(step.action, Action::Write(_) | Action::Flush) && !step.ends_run()).then(|| {
            let mut smaller = scenario.clone();
            smaller.steps.remove(index);
            smaller
        })
    };
    let with_smaller_batch = move |(index, batch): (usize, Batch)| {
        let mut smaller = scenario.clone();
        smaller.steps[index].action = Action::Write(batch);
        smaller
    };
    let batches = || {
        let steps = scenario.steps.iter().enumerate();
        steps.filter_map(
            |(index, step)| if let Action::Write(batch) = &step.action { Some((index, batch)) } else { None },
        )
    };
    let fewer_records = batches().flat_map(|(index, batch)| cuts(batch).map(move |batch| (index, batch)));
    let keys: indexmap::IndexSet<String> =
        scenario.records().take(100).filter_map(json::fields).flat_map(json::Fields::into_keys).collect();
    let kept_keys: Vec<Vec<String>> = cuts(&Vec::from_iter(keys)).collect();
    let shorter_texts = batches().flat_map(|(index, batch)| shorter_texts(batch).map(move |batch| (index, batch)));
    ((0..scenario.steps.len()).filter_map(without_step))
        .chain(fewer_records.map(with_smaller_batch))
        .chain(kept_keys.into_iter().map(|keys| with_only(scenario, &keys)))
        .chain(shorter_texts.map(with_smaller_batch))
}

/// The list without each half, then without each quarter, and so on down to each sixteenth. None is empty.
fn cuts<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let mut sizes: Vec<usize> = [2, 4, 8, 16].iter().map(|parts| items.len().div_ceil(*parts)).collect();
    sizes.dedup();
    sizes.retain(|size| (1..items.len()).contains(size));
    sizes.into_iter().flat_map(move |size| {
        (0..items.len())
            .step_by(size)
            .map(move |from| [&items[..from], &items[items.len().min(from + size)..]].concat())
    })
}

fn with_only(scenario: &Scenario, keys: &[String]) -> Scenario {
    let mut smaller = scenario.clone();
    for step in &mut smaller.steps {
        let Action::Write(batch) = &mut step.action else { continue };
        for record in batch {
            let Some(fields) = json::fields(record) else { continue };
            let kept = fields.iter().filter(|(key, _)| keys.contains(key));
            *record = json::object(kept.map(|(key, value)| (key.as_str(), value.get())));
        }
    }
    smaller
}

/// The batch with one long text halved, once it is down to a few records.
fn shorter_texts(batch: &Batch) -> impl Iterator<Item = Batch> {
    let records = batch.iter().enumerate().take(if batch.len() <= 4 { 4 } else { 0 });
    records.flat_map(move |(index, record)| {
        let fields = json::fields(record).unwrap_or_default();
        let mut batches = Vec::new();
        for (key, text) in fields.iter().filter_map(|(key, value)| Some((key, json::string(value.get())?))) {
            let (start, end) = text.split_at(text.floor_char_boundary(text.len() / 2));
            for half in [start, end].into_iter().take(if text.len() > 24 { 2 } else { 0 }).map(json::quoted) {
                let values =
                    fields.iter().map(|(name, value)| (name.as_str(), if name == key { &half } else { value.get() }));
                let mut smaller = batch.clone();
                smaller[index] = json::object(values);
                batches.push(smaller);
            }
        }
        batches
    })
}
