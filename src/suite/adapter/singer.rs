//! `kind: singer`: a Singer target, behind the bridge.

use std::time::Duration;

use faucet_core::{FaucetError, Sink};
use serde_json::{Map, Value};
use tokio::runtime::{Builder, Runtime};
use tracing::{Dispatch, Level, dispatcher};

use super::child::Program;
use super::driver::{Answer, Connection, Driver, Wait};
use super::launch::Launch;
use super::needs::needs_batches;
use super::placeholders::{Records, Template, has_unspellable_delimiter};
use crate::common::{template, yaml};
use crate::connectors::singer::{SingerError, SingerSink, SingerSinkConfig};
use crate::protocol::Log;
use crate::suite::disk;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Config, Feature, Features, Scenario};

/// How long a target gets to start and echo a checkpoint. Many echo only at the end of their input.
const CHECKPOINT_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct SingerDriver {
    pub template: Template,
    /// The bridge's settings, apart from the command and environment.
    pub settings: Map<String, Value>,
}

struct Target {
    driver: SingerDriver,
    launch: Launch,
    sink: Option<SingerSink>,
    runtime: Runtime,
    stderr: Log,
    dispatch: Dispatch,
}

impl SingerDriver {
    pub fn bridge(&self, config: &Config) -> Result<SingerSink, String> {
        let no_records = &Records::default();
        let Program { words, env } = self.template.program(config, no_records);
        let mut settings = Value::Object(self.settings.clone());
        choose(&mut settings, config)?;
        template::map_strings(&mut settings, &mut |text| self.template.fill(text, config, no_records));
        settings["target_command"] = words.into();
        settings["env"] = env.into_iter().collect();
        let settings: SingerSinkConfig = yaml::from_json(&settings.to_string()).map_err(|mistake| mistake.cause)?;
        SingerSink::new(settings).map_err(|error| error.to_string())
    }
}

/// Settles each `{when: FEATURE, then: A, else: B}` by whether the run's config uses the feature.
fn choose(setting: &mut Value, config: &Config) -> Result<(), String> {
    let Value::Object(keys) = setting else { return Ok(()) };
    if let (Some(feature), true) = (keys.get("when"), keys.contains_key("then")) {
        let feature: Feature = yaml::from_json(&feature.to_string()).map_err(|mistake| mistake.cause)?;
        *setting = setting[if config.uses(feature) { "then" } else { "else" }].take();
        return choose(setting, config);
    }
    keys.values_mut().try_for_each(|inner| choose(inner, config))
}

impl Driver for SingerDriver {
    fn lacks(&self, scenario: &Scenario, _: &Features) -> Option<&'static str> {
        // A limit on the whole process would stop many a target before it has started.
        if let Some(obstacle) = disk::obstacle()
            && scenario.runs().any(|run| run.file_limit.is_some())
        {
            return Some(obstacle);
        }
        if scenario.runs().any(|run| has_unspellable_delimiter(&run.config)) {
            return Some("a delimiter that a JSON config cannot hold");
        }
        // Without a record the bridge never starts the target, and it refuses a non-object itself.
        let mut records = scenario.records().peekable();
        if records.peek().is_none() || records.any(|record| !record.starts_with('{')) {
            return Some("a sink that sees what the bridge keeps from a target");
        }
        if scenario.runs().filter_map(|run| run.must_refuse.as_ref()).any(|error| !error.mentions.is_empty()) {
            return Some("errors in which the bridge has not masked the path");
        }
        needs_batches(scenario)
    }

    fn starts_within_calls(&self) -> bool {
        true
    }

    fn connect(&self, launch: &Launch, _: Wait<'_>) -> Result<Box<dyn Connection>, String> {
        let runtime = Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
        let stderr = Log::new(Level::INFO);
        Ok(Box::new(Target {
            driver: self.clone(),
            launch: launch.clone(),
            sink: None,
            runtime,
            dispatch: stderr.dispatch(),
            stderr,
        }))
    }
}

async fn send(sink: &SingerSink, action: &Action) -> Result<Outcome, SingerError> {
    let mut written = None;
    match action {
        Action::Checkpoint if !sink.checkpoint(CHECKPOINT_PATIENCE).await? => return Ok(Outcome::Unanswered),
        Action::Close => sink.finish().await?,
        Action::Flush => return Ok(sink.flush().await.map_or_else(refusal, |()| Outcome::Done { written })),
        Action::Write(batch) => {
            match batch.iter().map(|record| serde_json::from_str(record)).collect::<Result<Vec<_>, _>>() {
                Ok(records) => written = Some(sink.send(&records).await? as u64),
                Err(error) => return Ok(refusal(error.into())),
            }
        }
        _ => {}
    }
    Ok(Outcome::Done { written })
}

fn refusal(error: FaucetError) -> Outcome {
    Outcome::Refused(error.to_string())
}

impl Connection for Target {
    fn call(&mut self, action: &Action, wait: Wait<'_>) -> Result<Answer, String> {
        let _subscriber = dispatcher::set_default(&self.dispatch);
        if let Action::Open(run) = action {
            let launch = self.launch.clone();
            self.sink = Some(self.driver.bridge(&run.config)?.preparing(move |command| launch.apply_to(command)));
        }
        let result = {
            let mut call = Box::pin(send(self.sink.as_ref().ok_or("no run is open")?, action));
            wait.until(|patience| self.runtime.block_on(async { tokio::time::timeout(patience, &mut call).await.ok() }))
        };
        if matches!(action, Action::Close | Action::Abort) {
            self.hang_up();
        }
        match result {
            Ok(Err(error @ SingerError::Start { .. })) => Err(error.to_string()),
            Ok(Err(error)) => Ok(Outcome::Refused(error.to_string()).into()),
            Ok(Ok(outcome)) | Err(outcome) => Ok(outcome.into()),
        }
    }

    fn take_stderr(&mut self) -> String {
        self.stderr.take().join("\n")
    }

    fn replies_on_stdout(&self, action: &Action) -> bool {
        matches!(action, Action::Checkpoint)
    }

    fn hang_up(&mut self) {
        if let Some(sink) = self.sink.take() {
            self.runtime.block_on(sink.abort());
        }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.hang_up();
    }
}
