//! Plays one scenario's steps to an implementation.

use std::path::Path;
use std::time::Duration;

use super::model::Runner;
use super::servers::Servers;
use super::{folder, reading};
use crate::suite::adapter::{Answer, Connection, Wait};
use crate::suite::observation::{Entry, Files, Observation, Outcome, StepResult};
use crate::suite::scenario::{Action, AtLimit, Run, Scenario, Step};

/// How often the folder is watched for the moment to kill.
const KILL_INTERVAL: Duration = Duration::from_micros(50);

#[derive(Default)]
struct Writer<'a> {
    connection: Option<Box<dyn Connection>>,
    /// `None` between runs, and for the rest of a run that has failed.
    run: Option<&'a Run>,
}

struct Play<'a> {
    runner: &'a Runner<'a>,
    folder: &'a Path,
    writers: [Writer<'a>; 2],
    servers: Servers,
    /// The last one that a source gave and the scenario stored.
    bookmark: Option<serde_json::Value>,
    stderr: String,
    /// The sink has left the script, so later steps would show nothing.
    is_over: bool,
}

/// `idle` is a connection left by the last scenario, and gets back one that is fit for the next.
pub fn play(
    runner: &Runner<'_>,
    scenario: &Scenario,
    folder: &Path,
    idle: &mut Option<Box<dyn Connection>>,
) -> Observation {
    let first = Writer { connection: idle.take(), run: None };
    let mut play = Play {
        runner,
        folder,
        writers: [first, Writer::default()],
        servers: Servers::default(),
        bookmark: None,
        stderr: String::new(),
        is_over: false,
    };
    let mut observation = Observation::default();
    observation.setup_error = play.all(scenario, &mut observation).err().map(|error| play.portable(&error));
    observation.steps.resize_with(scenario.steps.len(), StepResult::default);
    if let Some(mut connection) = play.writers[0].connection.take() {
        play.stderr += &connection.take_stderr();
        if observation.setup_error.is_none() {
            *idle = Some(connection);
        }
    }
    observation.stderr = play.portable(&play.stderr);
    observation
}

impl<'a> Play<'a> {
    fn all(&mut self, scenario: &'a Scenario, observation: &mut Observation) -> Result<(), String> {
        scenario.existing.iter().try_for_each(|(name, entry)| self.put(name, Some(entry)))?;
        let servers = Servers::start(scenario, self.folder, self.runner.sftp_server.as_ref());
        self.servers = servers.map_err(|error| format!("cannot start the scenario's server: {error}"))?;
        for step in &scenario.steps {
            if !self.is_over {
                observation.steps.push(self.step(step)?);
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

    fn step(&mut self, step: &'a Step) -> Result<StepResult, String> {
        let mut result = StepResult { outcome: Outcome::Done { written: None }, ..StepResult::default() };
        match &step.action {
            Action::Check(_) => result.files = Some(self.files()?),
            Action::Put(changes) => changes.iter().try_for_each(|(name, entry)| self.put(name, entry.as_ref()))?,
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
                        let (mut bookmark, wait) = (self.bookmark.take(), self.runner.wait());
                        let (answer, pages) =
                            reading::read(read, &mut bookmark, wait.timeout, || self.send(step.writer, action, wait))?;
                        let portable = |page: &Vec<String>| page.iter().map(|record| self.portable(record)).collect();
                        (result.pages, self.bookmark) = (pages.iter().map(portable).collect(), bookmark);
                        answer
                    }
                    _ => self.call(step, run)?,
                };
                result.warnings = warnings.iter().map(|warning| self.portable(warning)).collect();
                result.outcome = match self.follow_up(step, run, outcome)? {
                    Outcome::Refused(error) => Outcome::Refused(self.portable(&error)),
                    outcome => outcome,
                };
            }
        }
        Ok(result)
    }

    fn call(&mut self, step: &Step, run: &Run) -> Result<Answer, String> {
        match &step.action {
            Action::Kill => Ok(Outcome::Done { written: None }.into()),
            Action::Open(_) => self.open(step.writer, run),
            action if step.kill_during => {
                let (folder, before) = (self.folder, folder::fingerprint(self.folder));
                let gives_up = &|| folder::fingerprint(folder) != before;
                self.send(step.writer, action, Wait { gives_up, interval: KILL_INTERVAL, ..self.runner.wait() })
            }
            action => self.send(step.writer, action, self.runner.wait()),
        }
    }

    fn open(&mut self, writer: usize, run: &Run) -> Result<Answer, String> {
        let folder = self.folder.display().to_string();
        let mut config = if run.config.role().is_source() {
            self.servers.complete(&run.config, &folder)
        } else {
            run.config.completed(&folder, &self.runner.adapter.features)
        };
        config.0.extend(self.bookmark.clone().map(|bookmark| ("bookmark".to_owned(), bookmark)));
        let open = Action::Open(Run { config, ..run.clone() });
        if self.writers[writer].connection.is_some() && run.file_limit.is_none() {
            let answer = self.send(writer, &open, self.runner.wait())?;
            // What an earlier run left behind, such as stray output, is not held against this one.
            if !matches!(answer.outcome, Outcome::Broke(_)) {
                return Ok(answer);
            }
        }
        self.kill(writer);
        let connection = self.runner.adapter.driver.connect(run.file_limit, self.runner.start_up_wait())?;
        self.writers[writer].connection = Some(connection);
        self.send(writer, &open, self.runner.wait())
    }

    /// Ends the run, or the scenario, if the outcome calls for it.
    fn follow_up(&mut self, step: &Step, run: &Run, mut outcome: Outcome) -> Result<Outcome, String> {
        let at_limit = run.file_limit.map(|limit| limit.then);
        let has_sink = !matches!(step.action, Action::Open(_)) && !step.ends_run();
        let goes_on_after_failure = match at_limit {
            Some(then) => then == AtLimit::Continue,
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
                self.is_over = at_limit.is_none() && run.must_refuse.is_none();
                kills |= at_limit == Some(AtLimit::Kill);
                if has_sink
                    && !kills
                    && let Outcome::Broke(cause) = self.send(step.writer, &Action::Abort, self.runner.wait())?.outcome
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

    fn send(&mut self, writer: usize, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        self.writers[writer].connection.as_mut().ok_or("no run is open")?.call(action, wait)
    }

    fn kill(&mut self, writer: usize) {
        if let Some(mut connection) = self.writers[writer].connection.take() {
            self.stderr += &connection.take_stderr();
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
