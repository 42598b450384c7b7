//! Checks a scenario file and turns it into steps to play.

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::confine::Confinement;
use super::files::{self, Changes, Mistake};
use super::syntax::{Failure, ScenarioFile, Short, StepForm, StepKeys, Text, Word};
use super::text::Expander;
use super::{
    Action, Batch, Config, Expected, Feature, Features, FileLimit, Mentions, Read, Run, Scenario, Step, Until,
};
use crate::common::json;
use crate::suite::observation::{Files, resolve};

/// What a step, batch or record counts against the limit on generated text, beyond its own text.
const OVERHEAD_BYTES: usize = 256;

pub fn plan(id: &str, file: &ScenarioFile) -> Result<Scenario, Mistake> {
    let (expander, confinement, made, steps, is_open) = Default::default();
    let mut planner = Planner { file, expander, confinement, made, steps, is_open };
    let existing = files::changes(&file.existing, &mut planner.expander).map_err(below("existing"))?;
    planner.apply(&existing).map_err(|cause| ("existing".to_owned(), cause))?;
    let existing = planner.made.clone();
    let opens_itself =
        matches!(file.steps.first(), Some(Short::Keys(keys)) if keys.open.is_some() && keys.writer != Some(2));
    if !opens_itself {
        let open = planner.open(&Map::new(), &StepKeys::default()).map_err(|cause| ("config".to_owned(), cause))?;
        planner.push(open, &StepKeys::default()).map_err(|cause| ("steps".to_owned(), cause))?;
    }
    planner.add_steps(&file.steps, "steps")?;
    if planner.is_open.contains(&true) {
        let place = format!("steps/{}", file.steps.len().saturating_sub(1));
        return Err((place, "a run is never ended: add `close`, `abort` or `kill`".into()));
    }
    let mut expect =
        files::expectations(&file.expect, &planner.made, &mut planner.expander).map_err(below("expect"))?;
    let can_fail = |step: &Step| match &step.action {
        Action::Open(run) => run.must_refuse.is_some(),
        action => step.error.is_some() || matches!(action, Action::Check(_) | Action::Read(_)),
    };
    if expect.is_empty() && existing.is_empty() && file.warnings.is_empty() && !planner.steps.iter().any(can_fail) {
        return Err(("steps".into(), "the scenario expects nothing: add `expect`".into()));
    }
    let contents =
        expect.iter().filter(|(_, expected)| !matches!(expected, Expected::Symlink(_) | Expected::Unchanged(_)));
    let written: Vec<String> = contents.map(|(name, _)| resolve(&planner.made, name)).collect();
    for (name, entry) in planner.made.into_iter().filter(|(name, _)| !written.contains(name)) {
        expect.entry(name).or_insert(Expected::Unchanged(entry));
    }
    let mut scenario = Scenario {
        id: id.to_owned(),
        title: file.title.clone(),
        rules: file.rules.clone(),
        features: file.needs.iter().copied().collect(),
        existing,
        steps: planner.steps,
        expect,
        warnings: file.warnings.clone(),
        no_other_files: file.no_other_files,
        pins_column_order: file.pins_column_order,
        http: file.http.clone(),
        sftp: file.sftp.clone(),
    };
    scenario.features.extend(derived_features(&scenario));
    Ok(scenario)
}

fn below(place: &str) -> impl Fn(Mistake) -> Mistake {
    move |(name, cause)| (format!("{place}/{name}"), cause)
}

fn derived_features(scenario: &Scenario) -> Features {
    if scenario.runs().any(|run| run.config.is_bridge()) {
        return [Feature::SingerBridge].into();
    }
    let mut features: Features = scenario.runs().flat_map(|run| run.config.features()).collect();
    features.extend(scenario.steps.iter().filter_map(|step| match step.action {
        _ if step.writer > 0 => Some(Feature::Locking),
        Action::Flush => Some(Feature::Flush),
        Action::WriteConcurrently(_) => Some(Feature::Concurrent),
        _ => None,
    }));
    if scenario.records().any(|record| json::numbers(record).any(|at| !json::fits_machine_number(&record[at]))) {
        features.insert(Feature::ExactNumbers);
    }
    features
}

struct Planner<'a> {
    file: &'a ScenarioFile,
    expander: Expander,
    confinement: Confinement,
    /// What `existing` and `put` have made so far.
    made: Files,
    steps: Vec<Step>,
    is_open: [bool; 2],
}

impl Planner<'_> {
    fn add_steps(&mut self, forms: &[StepForm], place: &str) -> Result<(), Mistake> {
        for (index, form) in forms.iter().enumerate() {
            let place = format!("{place}/{index}");
            let here = |cause| (place.clone(), cause);
            match form {
                Short::Bare(word) => self.push(action_of(*word), &StepKeys::default()).map_err(here)?,
                Short::Keys(keys) => {
                    check_keys(keys).map_err(here)?;
                    if let (Some(times), Some(steps)) = (keys.repeat, &keys.steps) {
                        for turn in 1..=times {
                            self.expander.spend(OVERHEAD_BYTES).map_err(here)?;
                            self.expander.push_counter(keys.counter.as_deref(), turn);
                            self.add_steps(steps, &format!("{place}/steps"))?;
                            self.expander.pop_counter();
                        }
                    } else {
                        self.action(keys).and_then(|action| self.push(action, keys)).map_err(here)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn action(&mut self, keys: &StepKeys) -> Result<Action, String> {
        let named = |(name, cause)| format!("{name}: {cause}");
        Ok(if let Some(records) = &keys.write {
            Action::Write(self.records(records)?)
        } else if let Some(records) = keys.read.as_ref().or(keys.read_some.as_ref()) {
            let until = if keys.read.is_some() { Until::End } else { Until::Bookmark };
            Action::Read(Read {
                records: Some(self.records(records)?),
                pages: keys.pages.clone(),
                until,
                is_judged: true,
            })
        } else if let Some(text) = &keys.read_json {
            Action::Read(Read {
                records: Some(self.batch(text)?),
                pages: keys.pages.clone(),
                until: Until::End,
                is_judged: true,
            })
        } else if let Some(text) = &keys.write_json {
            Action::Write(self.batch(text)?)
        } else if let Some(concurrent) = &keys.write_concurrently {
            let batch = |number| {
                self.expander.push_counter(Some("batch"), number);
                self.batch(&concurrent.json).inspect(|_| self.expander.pop_counter())
            };
            Action::WriteConcurrently((1..=concurrent.batches).map(batch).collect::<Result<_, _>>()?)
        } else if let Some(forms) = &keys.check {
            Action::Check(files::expectations(forms, &self.made, &mut self.expander).map_err(named)?)
        } else if let Some(forms) = &keys.put {
            let changes = files::changes(forms, &mut self.expander).map_err(named)?;
            self.apply(&changes)?;
            Action::Put(changes)
        } else if let Some(times) = &keys.touch {
            times.keys().try_for_each(|name| self.confinement.admit(name))?;
            Action::Touch(times.clone())
        } else if let Some(overrides) = &keys.open {
            self.open(overrides, keys)?
        } else {
            action_of(keys.word.ok_or("`repeat` and `steps` go together")?)
        })
    }

    fn records(&mut self, records: &[Box<RawValue>]) -> Result<Batch, String> {
        records.iter().map(|record| self.expander.filled(&record.get().replace('\n', ""))).collect()
    }

    fn batch(&mut self, text: &Text) -> Result<Batch, String> {
        self.expander.spend(OVERHEAD_BYTES)?;
        let text = self.expander.text(text)?;
        let records = serde_json::Deserializer::from_slice(&text).into_iter::<&RawValue>();
        let batch: Result<_, _> =
            records.map(|record| record.map(|record| record.get().replace(['\r', '\n'], " "))).collect();
        batch.map_err(|error| format!("the records are not JSON: {error} of their text"))
    }

    fn open(&mut self, overrides: &Map<String, Value>, keys: &StepKeys) -> Result<Action, String> {
        let mut config = Config(self.file.config.clone());
        config.0.extend(overrides.clone());
        config.paths()?.into_iter().try_for_each(|path| self.confinement.admit(path))?;
        let sends_bad_config = self.file.needs.contains(&Feature::ConfigValidation);
        if let Some(mistake) = config.mistake().filter(|_| !sends_bad_config) {
            return Err(mistake);
        }
        let is_first = self.steps.is_empty();
        Ok(Action::Open(Run {
            config,
            must_refuse: mentions(keys.must_refuse.as_ref().or(self.file.must_refuse.as_ref().filter(|_| is_first))),
            may_refuse: mentions(keys.may_refuse.as_ref().or(self.file.may_refuse.as_ref().filter(|_| is_first))),
            file_limit: keys.file_limit.map(|bytes| FileLimit { bytes, then: keys.at_limit.unwrap_or_default() }),
        }))
    }

    fn push(&mut self, action: Action, keys: &StepKeys) -> Result<(), String> {
        self.expander.spend(OVERHEAD_BYTES)?;
        let writer = keys.writer.unwrap_or(1) - 1;
        let step = Step { action, writer, error: mentions(keys.error.as_ref()), kill_during: keys.kill_during };
        self.check_subject(&step.action)?;
        match (&step.action, self.is_open[writer]) {
            (Action::Check(_) | Action::Put(_) | Action::Touch(_), _) => {}
            (Action::Open(_), true) => return Err("the last run is still open: end it before `open`".into()),
            (Action::Open(_), false) | (_, true) => self.is_open[writer] = !step.ends_run(),
            (action, false) => return Err(format!("no run is open for `{}`: add `open: {{}}`", action.name())),
        }
        self.steps.push(step);
        Ok(())
    }

    fn check_subject(&self, action: &Action) -> Result<(), String> {
        let key = ["source", "pipeline"].into_iter().find(|key| self.file.config.contains_key(*key));
        let due = match action {
            Action::Read(_) => Some("source"),
            Action::Run => Some("pipeline"),
            Action::Write(_) | Action::WriteConcurrently(_) | Action::Flush | Action::Checkpoint => None,
            _ => key,
        };
        let needed = due.map_or("no `source` or `pipeline`".to_owned(), |key| format!("`{key}`"));
        if due == key { Ok(()) } else { Err(format!("`{}` needs {needed} in `config`", action.name())) }
    }

    fn apply(&mut self, changes: &Changes) -> Result<(), String> {
        for (name, entry) in changes {
            self.confinement.change(name, entry.as_ref())?;
            match entry {
                Some(entry) => self.made.insert(name.clone(), entry.clone()),
                None => self.made.remove(name),
            };
        }
        Ok(())
    }
}

fn check_keys(keys: &StepKeys) -> Result<(), String> {
    let reads = [keys.read.is_some(), keys.read_json.is_some(), keys.read_some.is_some()];
    let writes = [keys.write.is_some(), keys.write_json.is_some(), keys.write_concurrently.is_some()];
    let calls = [&reads[..], &writes, &[keys.word.is_some()]].concat();
    let others =
        [keys.check.is_some(), keys.put.is_some(), keys.touch.is_some(), keys.open.is_some(), keys.repeat.is_some()];
    let has_run_keys = keys.must_refuse.is_some() || keys.may_refuse.is_some() || keys.file_limit.is_some();
    let mistakes = [
        (
            calls.iter().chain(&others).filter(|is_given| **is_given).count() != 1,
            "a step has one of write, write_json, write_concurrently, read, read_json, read_some, check, put, touch, open, repeat and do",
        ),
        (keys.steps.is_some() != keys.repeat.is_some(), "`repeat` and `steps` go together"),
        (has_run_keys && keys.open.is_none(), "`must_refuse`, `may_refuse` and `file_limit` go with `open`"),
        (keys.at_limit.is_some() && keys.file_limit.is_none(), "`at_limit` goes with `file_limit`"),
        (
            (keys.error.is_some() || keys.kill_during) && !calls.contains(&true),
            "`error` and `kill_during` go with a write, flush or close",
        ),
        (keys.pages.is_some() && !reads.contains(&true), "`pages` goes with `read`"),
        (!matches!(keys.writer, None | Some(1 | 2)), "`writer` is 1 or 2"),
    ];
    mistakes.into_iter().find(|(is_made, _)| *is_made).map_or(Ok(()), |(_, cause)| Err(cause.into()))
}

fn action_of(word: Word) -> Action {
    match word {
        Word::Flush => Action::Flush,
        Word::Close => Action::Close,
        Word::Abort => Action::Abort,
        Word::Kill => Action::Kill,
        Word::Checkpoint => Action::Checkpoint,
        Word::Read | Word::TryRead | Word::ReadAndLose => {
            let until = if let Word::ReadAndLose = word { Until::Loss } else { Until::End };
            Action::Read(Read { records: None, pages: None, until, is_judged: matches!(word, Word::Read) })
        }
        Word::Run => Action::Run,
    }
}

fn mentions(failure: Option<&Failure>) -> Option<Mentions> {
    match failure? {
        Short::Bare(fails) => fails.then(Mentions::default),
        Short::Keys(mentions) => Some(mentions.clone()),
    }
}
