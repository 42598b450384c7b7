//! `sinkspec detect`, and the same advice at the top of a `check`.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use clap::Args;

use super::console::{Error, Outcome, Status, complain, print, shell_line};
use super::interrupt;
use super::subject::Subject;
use crate::common::escape;
use crate::common::mutex::lock;
use crate::common::yaml::{Document, FileError};
use crate::suite::detect::{Settings, detect};
use crate::suite::judge::{Kind, Level, Verdict, judge};
use crate::suite::observation::{Entry, Observation};
use crate::suite::report::Report;
use crate::suite::runner::{Played, Runner};
use crate::suite::scenario::{Role, Scenario};

/// The files of a failure are kept for a second look only up to this size.
const MAX_KEPT_BYTES: usize = 256 << 10;

#[derive(Args)]
#[command(mut_arg("adapter", |adapter| adapter.required(true).help("The adapter file of the sink")))]
pub struct Detect {
    #[command(flatten)]
    subject: Subject,
    /// Put the settings into the adapter file
    #[arg(long)]
    write: bool,
}

impl Detect {
    pub fn run(&self) -> Outcome {
        let path = self.subject.adapter.as_deref().ok_or("give the sink's adapter file with --adapter")?;
        let (adapter, declared) = (self.subject.load()?, Document::read(path)?.parse::<Settings>()?);
        let runner = self.subject.runner(&adapter)?;
        runner.probe()?;
        let detection = detect(&runner, &declared);
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        let detection = detection?;
        print(detection.settings.to_yaml())?;
        if detection.settings == declared {
            complain(format_args!("The probes show nothing more to declare in {}.", path.display()));
        } else if self.write {
            write(path, &detection.settings)?;
            complain(format_args!("Wrote these settings to {}.", path.display()));
        } else {
            complain(format_args!("--write puts these settings into {}.", path.display()));
        }
        for (probe, finding) in &detection.losses {
            complain(format_args!("A loss remains, with {probe}: {}", escape::prose(&finding.message)));
        }
        if detection.has_parts_out_of_order {
            complain("If the order of the parts means nothing to their readers, declare `part_order: any`.");
        }
        Ok(Status::failure_if(!detection.losses.is_empty()))
    }
}

/// Replaces the file only with one that says the same apart from the settings.
fn write(path: &Path, settings: &Settings) -> Result<(), Error> {
    let in_file = |error: std::io::Error| FileError::new(path, error);
    let text = settings.written_into(&std::fs::read_to_string(path).map_err(in_file)?);
    let written = Document::new(&path.display().to_string(), &text).and_then(|document| document.parse::<Settings>());
    if written.ok().as_ref() != Some(settings) {
        Err(FileError::new(
            path,
            "its keys do not each start a line, so it is left as it is: add the settings by hand",
        ))?;
    }
    let target = path.canonicalize().map_err(in_file)?;
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target)).map_err(in_file)?;
    new.write_all(text.as_bytes()).map_err(in_file)?;
    new.as_file().set_permissions(target.metadata().map_err(in_file)?.permissions()).map_err(in_file)?;
    new.as_file().sync_all().map_err(in_file)?;
    new.persist(&target).map_err(|error| in_file(error.error))?;
    Ok(())
}

/// The failures of a `check` that a declaration might explain.
#[derive(Default)]
pub struct Suspects(Mutex<Vec<(Scenario, Observation)>>);

impl Suspects {
    pub fn add(&self, scenario: &Scenario, played: &Played) {
        let size = |entry: &Entry| if let Entry::File { bytes, .. } = entry { bytes.len() } else { 0 };
        let may_be_dialect = (played.judgement.findings.first())
            .is_some_and(|finding| finding.verdict == Verdict::Corrupt || finding.kind == Kind::ExtraColumn);
        let is_small = played.observation.files.values().map(size).sum::<usize>() <= MAX_KEPT_BYTES;
        if scenario.role == Role::Sink && may_be_dialect && is_small {
            let suspect = (played.scenario(scenario).clone(), played.observation.clone());
            lock(&self.0).push(suspect);
        }
    }

    /// What to say first, if settings that the adapter file lacks do away with most of the failures.
    pub fn advice(self, report: &Report, runner: &Runner<'_>, path: &Path) -> Option<String> {
        let is_failure =
            |entry: &&crate::suite::report::Entry| entry.verdict.fails(Level::Data) && entry.known.is_none();
        let failures = report.results.iter().filter(is_failure).count();
        let mut suspects = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        suspects.retain(|(scenario, _)| report.entry(&scenario.id).filter(is_failure).is_some());
        if 2 * suspects.len() <= failures {
            return None;
        }
        let declared: Settings = Document::read(path).ok()?.parse().ok()?;
        let settings = detect(runner, &declared).ok().filter(|found| found.settings != declared)?.settings;
        let dialect = settings.to_dialect()?;
        let verdicts = suspects.iter().map(|(scenario, seen)| judge(scenario, seen, &dialect, Level::Data).verdict);
        let cured = verdicts.filter(|verdict| !verdict.fails(Level::Data)).count();
        if 2 * cured <= failures {
            return None;
        }
        let lines: String = settings.to_yaml().lines().map(|line| format!("    {line}\n")).collect();
        let command = shell_line(["sinkspec", "detect", "--adapter", &path.display().to_string(), "--write"]);
        Some(escape::prose(&format!(
            "Most failures look like a dialect that the adapter does not declare. \
             With these settings, {cured} of the {failures} lose nothing:\n\n{lines}\n\
             To declare them, run `{command}`. Then check with `--level data`."
        )))
    }
}
