//! `run`, `doctor`, `discover` and `schema`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use faucet_core::check::ProbeStatus;
use serde_json::Value;
use tokio::runtime::Builder;

use super::console::{Error, Outcome, Status, print, tell};
use super::job;
use crate::common::{escape, secrets, yaml};
use crate::connectors::pipeline::{self, Options, Plan, SinkConfig, SourceConfig};
use crate::connectors::source::FileSource;

#[derive(Args)]
pub struct Files {
    /// A pipeline file; or a source connector's JSON, a sink connector's, or both
    #[arg(value_name = "PIPELINE", required = true, num_args = 1..=2)]
    paths: Vec<PathBuf>,
    /// The folder for bookmarks, instead of the pipeline's `state`
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    files: Files,
    /// Keep a CSV source waiting for more rows, until Ctrl-C
    #[arg(long)]
    follow: bool,
    /// Keep the bookmark although a Singer target's settings have changed
    #[arg(long)]
    same_sink: bool,
}

#[derive(Args)]
pub struct Schema {
    #[arg(value_enum)]
    end: Option<End>,
    /// Such as csv
    #[arg(value_name = "TYPE")]
    kind: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum End {
    Source,
    Sink,
}

impl Run {
    pub fn run(&self) -> Outcome {
        let mut plan = self.files.load(self.follow)?;
        plan.is_same_sink = self.same_sink;
        let follows = plan.source.follows();
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let report = job::watched(|cancel| runtime.block_on(plan.run(cancel)))?;
        let count = format!("{} {} written", report.records, if report.records == 1 { "record" } else { "records" });
        match report.end {
            Ok(pipeline::End::Complete) => {
                tell(count);
                Ok(Status::Success)
            }
            Ok(pipeline::End::Stopped) => {
                tell(format_args!("stopped; {count}"));
                Ok(if follows { Status::Success } else { Status::Interrupted })
            }
            Err(error) if error.is_closed_stdout() => Ok(Status::Success),
            Err(error) if report.records == 0 => job::failed(error),
            Err(error) => job::failed(format_args!("{error}\n{count} before that")),
        }
    }
}

impl Files {
    fn load(&self, follow: bool) -> Result<Plan, Error> {
        Ok(pipeline::load(&self.paths, &Options { state: self.state.clone(), follow })?)
    }

    pub fn doctor(&self) -> Outcome {
        let (plan, runtime) = (self.load(false)?, Builder::new_current_thread().enable_all().build()?);
        let reports = job::watched(|_| runtime.block_on(plan.check()))??;
        for (part, report) in &reports {
            for probe in &report.probes {
                let outcome = match &probe.status {
                    ProbeStatus::Pass => "ok".to_owned(),
                    ProbeStatus::Fail { reason } => format!("FAILED: {reason}"),
                    ProbeStatus::Skip { reason } => format!("not checked: {reason}"),
                };
                print(escape::prose(&format!("{part:6} {}\n", secrets::without_variables(&outcome))))?;
            }
        }
        Ok(Status::failure_if(reports.iter().any(|(_, report)| report.failed_count() > 0)))
    }

    pub fn discover(&self) -> Outcome {
        let SourceConfig::File(config) = self.load(false)?.source else {
            return Err("only the file source lists its files".into());
        };
        match job::watched(|_| FileSource::new(config)?.datasets())? {
            Ok(datasets) => {
                print(datasets.iter().map(|found| format!("{}\n", serde_json::json!(found))).collect::<String>())?
            }
            Err(error) => return job::failed(error),
        }
        Ok(Status::Success)
    }
}

impl Schema {
    pub fn run(&self) -> Outcome {
        let of = |end| if let End::Source = end { SourceConfig::schemas() } else { SinkConfig::schemas() };
        let schema = match (self.end.map(of), &self.kind) {
            (None, _) => {
                serde_json::json!({"source": Value::from_iter(of(End::Source)), "sink": Value::from_iter(of(End::Sink))})
            }
            (Some(schemas), None) => Value::from_iter(schemas),
            (Some(schemas), Some(kind)) => {
                let names: Vec<&str> = schemas.iter().map(|(name, _)| *name).collect();
                let unknown =
                    format!("there is no type `{kind}`, only {}{}", names.join(", "), yaml::suggestion(kind, names));
                schemas.into_iter().find(|(name, _)| name == kind).ok_or(unknown)?.1
            }
        };
        print(format_args!("{schema:#}\n"))?;
        Ok(Status::Success)
    }
}
