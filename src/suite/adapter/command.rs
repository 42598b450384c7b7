//! `kind: command`: a one-shot tool. A run's records are gathered, and `close` runs the tool on them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use super::columns;
use super::driver::{Answer, Connection, Driver, Wait};
use super::launch::Launch;
use super::needs::{needs_batches, needs_chosen_path, needs_live_sink};
use super::placeholders::{Records, Template, has_unspellable_delimiter};
use crate::suite::observation::{MAX_FILE_BYTES, Outcome};
use crate::suite::scenario::{Action, Config, Feature, Features, Scenario};

#[derive(Clone)]
pub struct CommandDriver {
    pub template: Template,
    /// It declares `warn`.
    pub warns: bool,
}

struct Tool {
    driver: CommandDriver,
    launch: Launch,
    config: Config,
    /// Whether each line of stderr is a warning in this run.
    warns: bool,
    json_lines: String,
    stderr: String,
}

impl CommandDriver {
    pub fn prints_output(&self) -> bool {
        !self.template.uses(|name| name.starts_with("output") || name == "config")
    }
}

impl Driver for CommandDriver {
    fn lacks(&self, scenario: &Scenario, _: &Features) -> Option<&'static str> {
        if let Some(ability) = needs_live_sink(scenario) {
            return Some(ability);
        }
        if self.template.uses(|name| name == "delimiter")
            && scenario.runs().any(|run| has_unspellable_delimiter(&run.config))
        {
            return Some("a delimiter that an argument cannot hold");
        }
        if self.template.uses(|name| name.starts_with("columns"))
            && scenario.runs().any(|run| !columns::fit_in_an_argument(&columns::names(&run.config, scenario.records())))
        {
            return Some("column names that an argument cannot hold");
        }
        if self.prints_output() {
            needs_batches(scenario).or(needs_chosen_path(scenario))
        } else {
            needs_batches(scenario)
        }
    }

    fn starts_within_calls(&self) -> bool {
        true
    }

    fn connect(&self, launch: &Launch, _: Wait<'_>) -> Result<Box<dyn Connection>, String> {
        Ok(Box::new(Tool {
            driver: self.clone(),
            launch: launch.clone(),
            config: Config::default(),
            warns: false,
            json_lines: String::new(),
            stderr: String::new(),
        }))
    }
}

impl Tool {
    /// Writes the run's records to the folder, with whatever else the command asks to know of them.
    fn records_in(&self, folder: &Path) -> std::io::Result<Records> {
        let mut records =
            Records { input: folder.join("input.jsonl"), schema: folder.join("schema.json"), ..Records::default() };
        fs::write(&records.input, &self.json_lines)?;
        if self.driver.template.uses(|name| name == "schema") {
            fs::write(&records.schema, columns::schema(self.json_lines.lines()))?;
        }
        if self.driver.template.uses(|name| name.starts_with("columns")) {
            records.columns = columns::names(&self.config, self.json_lines.lines());
        }
        Ok(records)
    }

    fn run(&mut self, wait: Wait<'_>) -> Result<Answer, Box<dyn std::error::Error>> {
        let folder = tempfile::tempdir()?;
        let records = self.records_in(folder.path())?;
        let input = &records.input;
        let stdin =
            if self.driver.template.uses(|name| name == "input") { Stdio::null() } else { File::open(input)?.into() };
        let stdout = if self.driver.prints_output() {
            File::create(Path::new(self.config.path()))?.into()
        } else {
            Stdio::null()
        };
        let mut child = self.driver.template.program(&self.config, &records).start(stdin, stdout, &self.launch)?;
        // What a tool prints goes to a file, and must not fill the disk.
        let floods = || fs::metadata(self.config.path()).is_ok_and(|output| output.len() > MAX_FILE_BYTES);
        let status = child.wait(Wait { gives_up: &|| (wait.gives_up)() || floods(), ..wait });
        if floods() {
            fs::remove_file(self.config.path())?;
            return Ok(Outcome::Broke(format!("wrote more than {} MiB", MAX_FILE_BYTES >> 20)).into());
        }
        let stderr = child.take_stderr().replace(&input.display().to_string(), "{input}");
        let stderr = stderr.replace(&records.schema.display().to_string(), "{schema}");
        let outcome = match status {
            Err(outcome) => outcome,
            Ok(status) if status.success() => Outcome::Done { written: None },
            Ok(status) if status.code().is_some() => {
                return Ok(Outcome::Refused(format!("{status}: {}", stderr.trim())).into());
            }
            Ok(_) if child.dies_at_limit => Outcome::Unanswered,
            Ok(status) => Outcome::Broke(format!("crashed ({status})")),
        };
        self.stderr += &stderr;
        let warnings = if self.warns { stderr.lines().map(String::from).collect() } else { Vec::new() };
        Ok(Answer { outcome, warnings, page: None })
    }
}

impl Connection for Tool {
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        let mut written = None;
        match action {
            Action::Open(run) => {
                self.config = run.config.clone();
                self.warns = run.may_fail || self.driver.warns && run.config.policy() == Some(Feature::Warn);
                self.json_lines.clear();
            }
            Action::Write(batch) => {
                self.json_lines.extend(batch.iter().flat_map(|record| [record, "\n"]));
                written = Some(batch.len() as u64);
            }
            Action::Close => return self.run(wait).map_err(|error| error.to_string()),
            _ => {}
        }
        Ok(Outcome::Done { written }.into())
    }

    fn take_stderr(&mut self) -> String {
        std::mem::take(&mut self.stderr)
    }
}
