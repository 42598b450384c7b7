//! Plays one scenario's steps to an implementation.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::link::{Link, Watching};
use super::model::Runner;
use super::servers::Servers;
use super::{folder, reading};
use crate::suite::adapter::{Answer, Launch};
use crate::suite::disk::{Failure, Orders, Trace, Watcher};
use crate::suite::observation::{Entry, Files, Observation, Outcome, StepResult};
use crate::suite::scenario::{Action, AfterError, AtLimit, Run, Scenario, Step};

/// How a scenario is to be played.
#[derive(Default)]
pub struct Script {
    /// If they do not start with the first, the folder is taken as it is, and the earlier steps count as skipped.
    pub steps: Range<usize>,
    pub watching: Watching,
    /// The index of the step that opens the run whose trace is wanted.
    pub traced_run: Option<usize>,
    /// In that run.
    pub failure: Option<Failure>,
    /// Set if later steps are to be played on what a crash leaves of that run. Its files are then linked into this
    /// folder, and its process ends with it, since the next run must not find it alive.
    pub store: Option<PathBuf>,
}

impl Script {
    /// Every step, with no mishap.
    pub fn whole(scenario: &Scenario) -> Self {
        let counts_descriptors = |step: &Step| matches!(&step.action, Action::Open(run) if run.hazards.no_leaks);
        let traced_run = scenario.steps.iter().position(counts_descriptors);
        let watching = if traced_run.is_some() { Watching::WithoutCloses } else { Watching::No };
        Self { steps: 0..scenario.steps.len(), watching, traced_run, ..Self::default() }
    }
}

#[derive(Default)]
struct Writer<'a> {
    link: Option<Link>,
    /// `None` between runs, and for the rest of a run that has failed.
    run: Option<&'a Run>,
}

struct Play<'a> {
    runner: &'a Runner<'a>,
    folder: &'a Path,
    script: &'a Script,
    writers: [Writer<'a>; 2],
    servers: Servers,
    /// The last one that a source gave and the scenario stored.
    bookmark: Option<serde_json::Value>,
    stderr: String,
    /// The sink has left the script, so later steps would show nothing.
    is_over: bool,
    /// Set while the traced run is open.
    tracer: Option<Watcher>,
    trace: Trace,
}

pub fn play(runner: &Runner<'_>, scenario: &Scenario, folder: &Path, script: &Script) -> (Observation, Trace) {
    let first = Writer { link: runner.take_idle(script.watching), run: None };
    let mut play = Play {
        runner,
        folder,
        script,
        writers: [first, Writer::default()],
        servers: Servers::default(),
        bookmark: None,
        stderr: String::new(),
        is_over: false,
        tracer: None,
        trace: Trace::default(),
    };
    let mut observation = Observation::default();
    observation.steps.resize_with(script.steps.start, StepResult::default);
    observation.setup_error = play.all(scenario, &mut observation).err().map(|error| play.portable(&error));
    observation.steps.resize_with(scenario.steps.len(), StepResult::default);
    if let Some(mut link) = play.writers[0].link.take() {
        play.stderr += &link.connection.take_stderr();
        if observation.setup_error.is_none() {
            runner.idle().push(link);
        }
    }
    observation.stderr = play.portable(&play.stderr);
    (observation, play.trace)
}

impl<'a> Play<'a> {
    fn all(&mut self, scenario: &'a Scenario, observation: &mut Observation) -> Result<(), String> {
        if self.script.steps.start == 0 {
            scenario.existing.iter().try_for_each(|(name, entry)| self.put(name, Some(entry)))?;
        }
        let servers = Servers::start(scenario, self.folder, self.runner.sftp_server.as_ref());
        self.servers = servers.map_err(|error| format!("cannot start the scenario's server: {error}"))?;
        for index in self.script.steps.clone() {
            if !self.is_over {
                observation.steps.push(self.step(index, scenario)?);
            }
            if self.writers[0].run.is_none() || self.is_over {
                self.end_trace();
            }
        }
        // Only a scenario that is over early still has a run open.
        if self.writers[0].run.is_some() {
            self.kill(0);
        }
        self.kill(1);
        observation.files = self.files()?;
        Ok(())
    }

    fn step(&mut self, index: usize, scenario: &'a Scenario) -> Result<StepResult, String> {
        let step = &scenario.steps[index];
        let mut result = StepResult { outcome: Outcome::Done { written: None }, ..StepResult::default() };
        match &step.action {
            Action::Check(_) => result.files = Some(self.files()?),
            Action::Put(changes) => changes.iter().try_for_each(|(name, entry)| self.put(name, entry.as_ref()))?,
            Action::Move(names) => names.iter().try_for_each(|(old, new)| {
                folder::rename(self.folder, old, new).map_err(|error| format!("cannot move {old}: {error}"))
            })?,
            Action::Touch(times) => times.iter().try_for_each(|(name, seconds)| {
                folder::touch(self.folder, name, *seconds).map_err(|error| format!("cannot touch {name}: {error}"))
            })?,
            action => {
                if let Action::Open(run) = action {
                    result.files = run.may_refuse.is_some().then(|| self.files()).transpose()?;
                    self.writers[step.writer].run = Some(run);
                }
                let Some(run) = self.writers[step.writer].run else { return Ok(StepResult::default()) };
                let Answer { outcome, warnings, .. } = match action {
                    Action::Read(read) => {
                        let (mut bookmark, timeout) = (self.bookmark.take(), self.runner.wait().timeout);
                        let (answer, pages) =
                            reading::read(read, &mut bookmark, timeout, || self.send(step.writer, action))?;
                        let portable = |page: &Vec<String>| page.iter().map(|record| self.portable(record)).collect();
                        (result.pages, self.bookmark) = (pages.iter().map(portable).collect(), bookmark);
                        answer
                    }
                    Action::Open(_) => self.open(index, step.writer, run)?,
                    Action::Kill => Outcome::Done { written: None }.into(),
                    _ => self.send(step.writer, action)?,
                };
                result.descriptors = self.note_reply(step, run, &outcome);
                result.warnings = warnings.iter().map(|warning| self.portable(warning)).collect();
                result.outcome = match self.follow_up(step, run, outcome)? {
                    Outcome::Refused(error) => Outcome::Refused(self.portable(&error)),
                    outcome => outcome,
                };
                return Ok(result);
            }
        }
        if let Some(tracer) = &self.tracer {
            if !matches!(step.action, Action::Check(_)) {
                tracer.note_outside_change();
            }
            tracer.note_reply(false, false);
        }
        Ok(result)
    }

    /// Tells the watcher, if there is one, that a call is over. Returns the sink's descriptors if they are to be counted.
    fn note_reply(&self, step: &Step, run: &Run, outcome: &Outcome) -> Option<usize> {
        let link = self.writers[step.writer].link.as_ref()?;
        let watcher = link.watcher.as_ref()?;
        let is_done = matches!(outcome, Outcome::Done { .. });
        let confirms =
            is_done && matches!(step.action, Action::Flush | Action::Checkpoint | Action::Close | Action::Run);
        watcher.note_reply(confirms, is_done && link.connection.replies_on_stdout(&step.action));
        (run.hazards.no_leaks && confirms && !step.ends_run()).then(|| watcher.descriptors())
    }

    fn end_trace(&mut self) {
        let Some(tracer) = self.tracer.take() else { return };
        self.trace = tracer.end().unwrap_or_default();
        if self.script.store.is_some() {
            self.kill(0);
        }
    }

    fn open(&mut self, index: usize, writer: usize, run: &Run) -> Result<Answer, String> {
        let folder = self.folder.display().to_string();
        let mut config = if run.config.role().is_source() {
            self.servers.complete(&run.config, &folder)
        } else {
            run.config.completed(&folder, &self.runner.adapter.features)
        };
        config.0.extend(self.bookmark.clone().map(|bookmark| ("bookmark".to_owned(), bookmark)));
        let open = Action::Open(Run { config, ..run.clone() });
        if self.writers[writer].link.is_some() && run.file_limit.is_none() {
            self.begin_watching(index, writer, run);
            let answer = self.send(writer, &open)?;
            // What an earlier run left behind, such as stray output, is not held against this one.
            if !matches!(answer.outcome, Outcome::Broke(_)) {
                return Ok(answer);
            }
        }
        self.kill(writer);
        let watching = match self.script.watching {
            Watching::No if run.file_limit.is_some() => Watching::WithoutCloses,
            watching => watching,
        };
        let launch = Launch { limit: run.file_limit, watcher: watching.watcher() };
        let connection = self.runner.adapter.driver.connect(&launch, self.runner.start_up_wait())?;
        self.writers[writer].link = Some(Link { connection, watcher: launch.watcher });
        self.begin_watching(index, writer, run);
        self.send(writer, &open)
    }

    /// `index` is that of the step which opens the run.
    fn begin_watching(&mut self, index: usize, writer: usize, run: &Run) {
        let Some(Link { watcher: Some(watcher), .. }) = &self.writers[writer].link else { return };
        let file_limit = run.file_limit.map(|limit| limit.bytes);
        let mut orders = Orders { folder: self.folder.to_owned(), file_limit, ..Orders::default() };
        if self.script.traced_run == Some(index) {
            (orders.trace_from, orders.failure) = (Some(index), self.script.failure);
            orders.store = self.script.store.clone();
            self.tracer = Some(watcher.clone());
        }
        watcher.begin(orders);
    }

    /// Ends the run, or the scenario, if the outcome calls for it.
    fn follow_up(&mut self, step: &Step, run: &Run, mut outcome: Outcome) -> Result<Outcome, String> {
        let at_limit = run.file_limit.map(|limit| limit.then);
        let has_sink = !matches!(step.action, Action::Open(_)) && !step.ends_run();
        let goes_on_after_failure = match at_limit {
            Some(then) => then == AtLimit::Continue,
            None if run.meets_io_errors() => run.hazards.after_error == AfterError::Continue,
            None => run.may_fail && run.must_refuse.is_none() && run.may_refuse.is_none(),
        };
        let mut kills = step.kills();
        let ends = match outcome {
            Outcome::Broke(_) | Outcome::Unanswered => {
                self.is_over = matches!(outcome, Outcome::Broke(_)) || (self.runner.stop)();
                kills = true;
                true
            }
            Outcome::Refused(_) if step.error.is_some() || goes_on_after_failure => !has_sink,
            Outcome::Refused(_) => {
                self.is_over = !run.meets_io_errors() && run.must_refuse.is_none();
                kills |= at_limit == Some(AtLimit::Kill);
                if has_sink
                    && !kills
                    && let Outcome::Broke(cause) = self.send(step.writer, &Action::Abort)?.outcome
                {
                    outcome = Outcome::Broke(format!("failed, and at the `abort` that followed {cause}"));
                    (kills, self.is_over) = (true, true);
                }
                true
            }
            _ => step.ends_run(),
        };
        if ends {
            self.writers[step.writer].run = None;
        }
        // A limit lasts as long as its process.
        if kills || ends && at_limit.is_some() {
            self.kill(step.writer);
        }
        Ok(outcome)
    }

    fn send(&mut self, writer: usize, action: &Action) -> Result<Answer, String> {
        self.writers[writer].link.as_mut().ok_or("no run is open")?.connection.call(action, self.runner.wait())
    }

    fn kill(&mut self, writer: usize) {
        if let Some(mut link) = self.writers[writer].link.take() {
            self.stderr += &link.connection.take_stderr();
        }
    }

    fn put(&self, name: &str, entry: Option<&Entry>) -> Result<(), String> {
        folder::put(self.folder, name, entry).map_err(|error| format!("cannot make {name}: {error}"))
    }

    fn files(&self) -> Result<Files, String> {
        folder::read(self.folder).map_err(|error| format!("cannot read the scenario's folder: {error}"))
    }

    /// The same text on every machine.
    fn portable(&self, text: &str) -> String {
        self.servers.portable(text.replace(&self.folder.display().to_string(), "{folder}"))
    }
}
