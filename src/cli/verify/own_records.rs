//! `check --records`: runs a sink on the user's records, and verifies what it wrote.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;

use super::files::{self, Copies};
use super::options::{Comparison, ReportFormat};
use crate::Charset;
use crate::cli::{Error, Outcome, Status, complain, interrupt, write_file};
use crate::suite::judge::Kind;
use crate::suite::runner::Runner;
use crate::suite::scenario::{Role, Spec};
use crate::suite::verify::trial::{Trial, shrunk};
use crate::suite::verify::{Input, Verification};

/// Each takes some runs of the sink.
const MAX_SAVED: usize = 20;
/// The options of `check` that mean nothing without scenarios.
const OF_SCENARIOS: [&str; 12] = [
    "baseline",
    "fail_fast",
    "annotations",
    "spec",
    "add_spec",
    "filter",
    "exclude",
    "area",
    "rule",
    "origin",
    "must",
    "shard",
];

#[derive(Args)]
#[command(next_help_heading = "Your own records")]
pub struct OwnRecords {
    /// Run the sink on these records instead of the scenarios, and verify its output
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_SCENARIOS)]
    pub records: Option<String>,
    /// Shrink each cause to a scenario, and save it here
    #[arg(long, value_name = "DIR", requires = "records")]
    save: Option<PathBuf>,
    #[command(flatten)]
    comparison: Comparison,
}

impl OwnRecords {
    pub fn run(&self, records: &str, runner: &Runner<'_>, format: ReportFormat, report: Option<&Path>) -> Outcome {
        if !runner.adapter.roles.contains(&Role::Sink) {
            return Err("--records needs the adapter of a CSV sink".into());
        }
        files::check_apart(records.as_ref(), report)?;
        let mut copies = Copies::default();
        let (records, has_own_lines) = copies.records(records, &self.comparison)?;
        runner.probe()?;
        let output = |path: &Path, name: &str| files::output(path, name, Charset::UTF_8, ProgressBar::hidden);
        let trial = Trial { runner, output: &output, is_ordered: !self.comparison.unordered };
        let folder = tempfile::Builder::new().prefix("sinkspec-").disable_cleanup(runner.keeps_files).tempdir()?;
        let verification = trial.run(&records, has_own_lines, folder.path());
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        let mut verification = verification?;
        let has_failed_to_run =
            verification.causes.iter().any(|cause| matches!(cause.kind, Kind::Refused | Kind::Broke));
        if has_failed_to_run && let Some(cause) = runner.never_succeeds() {
            return Err(cause.into());
        }
        if runner.keeps_files {
            complain(format_args!("the sink's files are in {}", folder.path().display()));
        }
        if let Some(folder) = &self.save {
            save(&trial, &records, &mut verification, folder)?;
        }
        if interrupt::has_come() {
            Ok(Status::Interrupted)
        } else {
            self.comparison.report(verification, format, report)
        }
    }
}

fn save(trial: &Trial<'_>, records: &Input, verification: &mut Verification, folder: &Path) -> Result<(), Error> {
    let spec = Spec::embedded()?;
    if verification.causes.len() > MAX_SAVED {
        complain(format_args!("warning: only the first {MAX_SAVED} causes are saved"));
    }
    for cause in verification.causes.iter_mut().take(MAX_SAVED).take_while(|_| !interrupt::has_come()) {
        let Some(scenario) = shrunk(trial, records, cause, &spec)? else {
            complain(format_args!("warning: no small scenario was found for this cause: {}", cause.title));
            continue;
        };
        let path = folder.join(format!("{}.yaml", scenario.id));
        write_file(&path, &scenario.yaml)?;
        cause.saved = Some(path.display().to_string());
    }
    Ok(())
}
