//! Passes a scenario's calls to the script. A function's records are gathered here, in a JSON Lines file.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::language::Language;
use super::settings::{Input, Mistake, Settings, Shape};
use crate::suite::adapter::driver::{Answer, Connection, Driver, Wait};
use crate::suite::adapter::launch::Launch;
use crate::suite::adapter::needs::{needs_batches, needs_live_sink};
use crate::suite::adapter::placeholders::{Template, has_unspellable_delimiter};
use crate::suite::adapter::process::ProcessDriver;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Config, Features, Run, Scenario};

pub struct FunctionDriver {
    language: Language,
    shape: Shape,
    process: ProcessDriver,
    _script_folder: TempDir,
}

struct Calls {
    shape: Shape,
    script: Box<dyn Connection>,
    /// A function's latest run.
    gathered: Option<Gathered>,
}

/// Each run has a folder of its own, since libraries keep what they learn of a file under its path.
struct Gathered {
    folder: TempDir,
    json_lines: String,
}

impl Gathered {
    fn path(&self) -> PathBuf {
        self.folder.path().join("input.jsonl")
    }
}

impl FunctionDriver {
    pub fn new(settings: &Settings<'_>, features: &Features, template: &Template) -> Result<Self, Mistake> {
        let target = settings.target(features)?;
        let mut program = template.plain(&settings.interpreter(&template.dir)?);
        let (script_name, script) = settings.language.script();
        let cannot_write = |error| ("kind", format!("cannot write a temporary file: {error}"));
        let folder = tempfile::tempdir().map_err(cannot_write)?;
        let script_path = folder.path().join(script_name);
        fs::write(&script_path, script).map_err(cannot_write)?;
        program.words.extend([
            script_path.display().to_string(),
            target.shape.name().to_owned(),
            template.dir.clone(),
            target.place.replace("{dir}", &template.dir),
            target.name.to_owned(),
        ]);
        Ok(Self {
            language: settings.language,
            shape: target.shape,
            process: ProcessDriver(program),
            _script_folder: folder,
        })
    }

    /// The script and its arguments are ours, so a message about starting it leaves them out.
    fn without_script(&self, message: String) -> String {
        let words = &self.process.0.words;
        message.replace(&format!(" {}", words[words.len() - 5..].join(" ")), "")
    }
}

impl Driver for FunctionDriver {
    fn lacks(&self, scenario: &Scenario, features: &Features) -> Option<&'static str> {
        if scenario.runs().any(|run| has_unspellable_delimiter(&run.config)) {
            return Some("a delimiter that is given as a byte");
        }
        let in_shape = match self.shape {
            Shape::Function(_) => needs_live_sink(scenario).or_else(|| needs_batches(scenario)),
            Shape::Class => None,
        };
        let in_language = || match self.shape {
            Shape::Function(Input::File) => None,
            _ => scenario.records().find_map(|record| self.language.lacks(record)),
        };
        in_shape.or_else(|| self.process.lacks(scenario, features)).or_else(in_language)
    }

    fn probe(&self, wait: Wait<'_>) -> Result<Option<String>, String> {
        self.process.probe(wait).map_err(|message| self.without_script(message))
    }

    fn connect(&self, launch: &Launch, wait: Wait<'_>) -> Result<Box<dyn Connection>, String> {
        Ok(Box::new(Calls {
            shape: self.shape,
            script: self.process.connect(launch, wait).map_err(|message| self.without_script(message))?,
            gathered: None,
        }))
    }
}

/// The config in the terms that libraries take, with the place of the gathered records.
fn plain_config(config: &Config, input: Option<PathBuf>) -> Config {
    let mut plain = config.clone();
    if let Some(byte) = config.0.get("delimiter").and_then(|byte| u8::try_from(byte.as_u64()?).ok()) {
        plain.0.insert("delimiter".into(), char::from(byte).to_string().into());
    }
    plain.0.insert("compression".into(), config.codec().name().into());
    plain.0.insert("input".into(), input.map(|path| path.display().to_string()).into());
    plain
}

impl Connection for Calls {
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        match (action, &mut self.gathered) {
            (Action::Open(run), _) => {
                if self.shape != Shape::Class {
                    let folder =
                        tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
                    self.gathered = Some(Gathered { folder, json_lines: String::new() });
                }
                let config = plain_config(&run.config, self.gathered.as_ref().map(Gathered::path));
                self.script.call(&Action::Open(Run { config, ..run.clone() }), wait)
            }
            (Action::Write(batch), Some(gathered)) => {
                gathered.json_lines.extend(batch.iter().flat_map(|record| [record, "\n"]));
                Ok(Outcome::Done { written: Some(batch.len() as u64) }.into())
            }
            (Action::Close, Some(gathered)) => {
                let input = gathered.path();
                fs::write(&input, &gathered.json_lines)
                    .map_err(|error| format!("cannot write the records: {error}"))?;
                let mut answer = self.script.call(action, wait)?;
                if let Outcome::Refused(error) = &mut answer.outcome {
                    *error = error.replace(&input.display().to_string(), "{input}");
                }
                Ok(answer)
            }
            _ => self.script.call(action, wait),
        }
    }

    fn take_stderr(&mut self) -> String {
        self.script.take_stderr()
    }

    fn replies_on_stdout(&self, action: &Action) -> bool {
        self.script.replies_on_stdout(action)
    }

    fn hang_up(&mut self) {
        self.script.hang_up();
    }
}
