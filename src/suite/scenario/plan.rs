//! Checks a scenario file and turns it into steps to play.

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::config::Config;
use super::confine::Confinement;
use super::features::{Declaration, Declared, Feature, Features};
use super::files::{self, Mistake};
use super::forms::{Failure, Short, Text};
use super::hazards::{Crash, Hazards};
use super::model::{Action, Batch, Changes, Expected, FileLimit, Mentions, Read, Run, Scenario, Step, Until};
use super::role::Role;
use super::step_syntax::{LongStep, RunOptions, StepForm, StepOptions, Verb, Word};
use super::syntax::ScenarioFile;
use super::text::Expander;
use crate::common::decimal;
use crate::suite::observation::{Entry, Files, resolve};

/// What a step, batch or record counts against the limit on generated text, beyond its own text.
const OVERHEAD_BYTES: usize = 256;

pub fn plan(id: &str, file: &ScenarioFile) -> Result<Scenario, Mistake> {
    let mut planner = Planner {
        file,
        role: Config(file.config.clone()).role(),
        expander: Expander::default(),
        confinement: Confinement::default(),
        made: Files::new(),
        steps: Vec::new(),
        is_open: [false; 2],
    };
    let existing = files::changes(&file.existing, &mut planner.expander).map_err(below("existing"))?;
    planner.apply(&existing).map_err(|cause| ("existing".to_owned(), cause))?;
    let existing = planner.made.clone();
    let opens_itself = match file.steps.first() {
        Some(Short::Keys(step)) => matches!(step.verb, Verb::Open(_)) && step.options.writer != Some(2),
        _ => false,
    };
    if !opens_itself {
        let open = planner.open(&Map::new(), &RunOptions::default()).map_err(|cause| ("config".to_owned(), cause))?;
        planner.push(open, &StepOptions::default()).map_err(|cause| ("steps".to_owned(), cause))?;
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
        role: planner.role,
        features: Declared::from_iter(file.needs.iter().copied()).features,
        has_long_numbers: false,
        existing,
        steps: planner.steps,
        expect,
        warnings: file.warnings.clone(),
        no_other_files: file.no_other_files,
        pins_column_order: file.pins_column_order,
        exact_bytes: file.exact_bytes,
        http: file.http.clone(),
        sftp: file.sftp.clone(),
    };
    let has_second_writer = scenario.steps.iter().any(|step| step.writer > 0);
    if scenario.runs().any(|run| run.hazards.need_watching()) && (has_second_writer || scenario.role.is_source()) {
        let cause =
            "`fail_each`, `kill_at_each_call`, `power_cut` and `no_leaks` need a sink or a pipeline, and one writer";
        return Err(("steps".into(), cause.into()));
    }
    scenario.features.extend(derived_features(&scenario));
    let has_long_numbers = scenario.records().any(|record| decimal::long_numbers(record).next().is_some());
    scenario.has_long_numbers = has_long_numbers;
    Ok(scenario)
}

fn below(place: &str) -> impl Fn(Mistake) -> Mistake {
    move |(name, cause)| (format!("{place}/{name}"), cause)
}

fn derived_features(scenario: &Scenario) -> Features {
    if scenario.role == Role::Bridge {
        return [Feature::SingerBridge].into();
    }
    let mut features: Features = scenario.runs().flat_map(|run| run.config.features()).collect();
    features.extend(scenario.steps.iter().filter_map(|step| match step.action {
        _ if step.writer > 0 => Some(Feature::Locking),
        Action::Open(ref run) if run.hazards.cut_power() => Some(Feature::Durable),
        Action::Flush => Some(Feature::Flush),
        Action::WriteConcurrently(_) => Some(Feature::Concurrent),
        _ => None,
    }));
    features
}

struct Planner<'a> {
    file: &'a ScenarioFile,
    /// Of the latest run.
    role: Role,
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
            match form {
                Short::Bare(word) => {
                    self.push(action_of(*word), &StepOptions::default()).map_err(|cause| (place, cause))?
                }
                Short::Keys(step) => self.add_long_step(step, &place)?,
            }
        }
        Ok(())
    }

    fn add_long_step(&mut self, LongStep { verb, options }: &LongStep, place: &str) -> Result<(), Mistake> {
        let here = |cause| (place.to_owned(), cause);
        let about_file = |(name, cause)| here(format!("{name}: {cause}"));
        let read = |records, until| {
            Action::Read(Read { records: Some(records), pages: options.pages.clone(), until, is_judged: true })
        };
        let action = match verb {
            Verb::Repeat(times) => return self.repeat(*times, options, place),
            Verb::Do(word) => action_of(*word),
            Verb::Write(records) => Action::Write(self.records(records).map_err(here)?),
            Verb::WriteJson(text) => Action::Write(self.batch(text).map_err(here)?),
            Verb::WriteConcurrently(concurrent) => {
                let mut batches = Vec::new();
                for number in 1..=concurrent.batches {
                    self.expander.push_counter(Some("batch"), number);
                    batches.push(self.batch(&concurrent.json).map_err(here)?);
                    self.expander.pop_counter();
                }
                Action::WriteConcurrently(batches)
            }
            Verb::Read(records) => read(self.records(records).map_err(here)?, Until::End),
            Verb::ReadJson(text) => read(self.batch(text).map_err(here)?, Until::End),
            Verb::ReadSome(records) => read(self.records(records).map_err(here)?, Until::Bookmark),
            Verb::Check(forms) => {
                Action::Check(files::expectations(forms, &self.made, &mut self.expander).map_err(about_file)?)
            }
            Verb::Put(forms) => {
                let changes = files::changes(forms, &mut self.expander).map_err(about_file)?;
                self.apply(&changes).map_err(here)?;
                Action::Put(changes)
            }
            Verb::Move(names) => {
                names.iter().try_for_each(|(old, new)| self.rename(old, new)).map_err(here)?;
                Action::Move(names.clone())
            }
            Verb::Touch(times) => {
                times.keys().try_for_each(|name| self.confinement.admit(name)).map_err(here)?;
                Action::Touch(times.clone())
            }
            Verb::Open(overrides) => self.open(overrides, &options.run).map_err(here)?,
        };
        self.push(action, options).map_err(here)
    }

    fn repeat(&mut self, times: u64, options: &StepOptions, place: &str) -> Result<(), Mistake> {
        for turn in 1..=times {
            self.expander.spend(OVERHEAD_BYTES).map_err(|cause| (place.to_owned(), cause))?;
            self.expander.push_counter(options.counter.as_deref(), turn);
            self.add_steps(options.steps.as_deref().unwrap_or_default(), &format!("{place}/steps"))?;
            self.expander.pop_counter();
        }
        Ok(())
    }

    fn records(&mut self, records: &[Box<RawValue>]) -> Result<Batch, String> {
        records.iter().map(|record| self.expander.filled(&record.get().replace('\n', ""))).collect()
    }

    fn batch(&mut self, text: &Text) -> Result<Batch, String> {
        self.expander.spend(OVERHEAD_BYTES)?;
        let text = self.expander.text(text)?;
        let records = serde_json::Deserializer::from_slice(&text).into_iter::<&RawValue>();
        let on_one_line = |record: &RawValue| match memchr::memchr2(b'\r', b'\n', record.get().as_bytes()) {
            Some(_) => record.get().replace(['\r', '\n'], " "),
            None => record.get().to_owned(),
        };
        let batch: Result<_, _> = records.map(|record| record.map(on_one_line)).collect();
        batch.map_err(|error| format!("the records are not JSON: {error} of their text"))
    }

    fn open(&mut self, overrides: &Map<String, Value>, options: &RunOptions) -> Result<Action, String> {
        let mut config = Config(self.file.config.clone());
        config.0.extend(overrides.clone());
        config.paths()?.into_iter().try_for_each(|path| self.confinement.admit(path))?;
        let sends_bad_config = self.file.needs.contains(&Declaration::Feature(Feature::ConfigValidation));
        if !sends_bad_config && let Some(mistake) = config.mistake() {
            return Err(mistake);
        }
        self.role = config.role();
        let mut run = Run {
            config,
            must_refuse: mentions(options.must_refuse.as_ref()),
            may_refuse: mentions(options.may_refuse.as_ref()),
            may_fail: self.file.may_fail,
            file_limit: options.file_limit.map(|bytes| FileLimit { bytes, then: options.at_limit.unwrap_or_default() }),
            hazards: Hazards {
                fail_each: options.fail_each.clone(),
                after_error: options.after_error.unwrap_or_default(),
                crash: if options.kill_at_each_call {
                    Some(Crash::Kill)
                } else {
                    options.power_cut.map(Crash::PowerCut)
                },
                no_leaks: options.no_leaks,
            },
        };
        if self.steps.is_empty() {
            run.must_refuse = mentions(options.must_refuse.as_ref().or(self.file.must_refuse.as_ref()));
            run.may_refuse = mentions(options.may_refuse.as_ref().or(self.file.may_refuse.as_ref()));
        }
        Ok(Action::Open(run))
    }

    fn push(&mut self, action: Action, options: &StepOptions) -> Result<(), String> {
        self.expander.spend(OVERHEAD_BYTES)?;
        let writer = options.writer.unwrap_or(1) - 1;
        let step = Step { action, writer, error: mentions(options.error.as_ref()), kill_during: options.kill_during };
        self.check_role(&step.action)?;
        match (&step.action, self.is_open[writer]) {
            (Action::Check(_) | Action::Put(_) | Action::Move(_) | Action::Touch(_), _) => {}
            (Action::Open(_), true) => return Err("the last run is still open: end it before `open`".into()),
            (Action::Open(_), false) | (_, true) => self.is_open[writer] = !step.ends_run(),
            (action, false) => return Err(format!("no run is open for `{}`: add `open: {{}}`", action.name())),
        }
        self.steps.push(step);
        Ok(())
    }

    fn check_role(&self, action: &Action) -> Result<(), String> {
        let needed = match action {
            Action::Read(_) if !self.role.is_source() => "`source`",
            Action::Run if self.role != Role::Pipeline => "`pipeline`",
            Action::Write(_) | Action::WriteConcurrently(_) | Action::Flush | Action::Checkpoint
                if !self.role.is_sink() =>
            {
                "no `source` or `pipeline`"
            }
            _ => return Ok(()),
        };
        Err(format!("`{}` needs {needed} in `config`", action.name()))
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        for name in [old, new] {
            self.confinement.admit(name)?;
            if !matches!(self.made.remove(name), None | Some(Entry::File { .. })) {
                return Err(format!("{name}: `move` takes only plain files"));
            }
        }
        Ok(())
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
