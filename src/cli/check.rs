use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum};

use super::selection::Selection;
use super::subject::{Subject, progress};
use super::{Error, Outcome, Status, complain, deliver, has_colour, interrupt, print};
use crate::common::yaml::FileError;
use crate::suite::judge::{Level, Verdict};
use crate::suite::report::text::{self, Text};
use crate::suite::report::{Baseline, Entry, Report, html, junit, markdown};
use crate::suite::runner::{Played, Runner};
use crate::suite::scenario::Outline;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    subject: Subject,
    /// What must match
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// A file of known failures, which then pass the gate
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write this run's failures to the baseline, keeping its reasons
    #[arg(long, requires = "baseline", conflicts_with = "fail_fast")]
    update_baseline: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the report here; stdout then gets the text report
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also print GitHub annotations, on stderr
    #[arg(long)]
    annotations: bool,
    /// Show every failure in full
    #[arg(long, short)]
    verbose: bool,
    /// Keep each scenario's files, and say where
    #[arg(long)]
    keep: bool,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Markdown,
    Html,
}

impl Check {
    pub fn run(&self) -> Outcome {
        let (adapter, spec) = (self.subject.load()?, self.selection.load()?);
        let outlines = self.selection.choose(&spec)?;
        let mut baseline = match &self.baseline {
            Some(path) if self.update_baseline && !path.exists() => Some(Baseline::default()),
            Some(path) if !path.exists() => {
                Err(FileError::new(path, "there is no such baseline; --update-baseline writes it"))?
            }
            path => path.as_deref().map(Baseline::read).transpose()?,
        };
        let mut runner = self.subject.runner(&adapter)?;
        (runner.level, runner.keeps_files) = (self.level, self.keep);
        let version = runner.probe();
        let results = self.play(&runner, &outlines, version.as_ref().err(), baseline.as_ref())?;
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        let mut report = Report::new(&adapter, version.unwrap_or_default().as_deref(), self.level, &spec, results);
        let is_broken = report.count(Verdict::Error) > 0 || report.judged() == 0;
        if let (Some(baseline), Some(path)) = (&mut baseline, &self.baseline) {
            if self.update_baseline && !is_broken {
                baseline.update(&report, &spec);
                baseline.write(path)?;
            }
            baseline.apply(&mut report, &spec);
        }
        self.deliver(&report)?;
        if let Some(entry) =
            report.results.first().filter(|_| report.judged() == 0 && report.count(Verdict::Error) == 0)
        {
            complain(format_args!("error: no scenario was judged; {} {}", entry.id, entry.cause()));
        }
        Ok(if is_broken { Status::Broken } else { Status::failure_if(!report.problems.is_empty()) })
    }

    fn play(
        &self,
        runner: &Runner<'_>,
        outlines: &[Outline<'_>],
        broken: Option<&String>,
        baseline: Option<&Baseline>,
    ) -> Result<Vec<Entry>, FileError> {
        let (progress, is_stopped) = (progress(outlines.len()), AtomicBool::new(false));
        let play_one = |outline: &Outline<'_>| {
            let scenario = outline.plan().inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
            progress.set_message(scenario.id.clone());
            let played = match broken {
                Some(cause) if runner.adapter.lacks(&scenario).is_none() => Played::broken(cause),
                _ => runner.play(&scenario),
            };
            progress.inc(1);
            let mut entry = Entry::new(&scenario, &played);
            entry.rerun = (entry.verdict > Verdict::Pass && broken.is_none())
                .then(|| self.subject.rerun(self.selection.spec.as_deref(), &scenario.id));
            let fails = || {
                baseline.map_or(entry.verdict.fails(self.level), |baseline| {
                    baseline.excuse(&mut entry.clone(), self.level).is_some()
                })
            };
            is_stopped.fetch_or(self.fail_fast && fails(), Ordering::Relaxed);
            Ok(entry)
        };
        let results = runner.in_parallel(outlines, self.subject.jobs(), |outline| {
            (!is_stopped.load(Ordering::Relaxed)).then(|| play_one(outline))
        });
        results.into_iter().flatten().collect()
    }

    fn deliver(&self, report: &Report) -> Result<(), Error> {
        let as_text = |has_colour| Text { report, shows_all: self.verbose, has_colour }.to_string();
        let rendered = match self.format {
            Format::Text => as_text(self.output.is_none() && has_colour()),
            Format::Json => serde_json::to_string_pretty(report)? + "\n",
            Format::Junit => junit::render(report),
            Format::Markdown => markdown::Summary(report).to_string(),
            Format::Html => html::render(std::slice::from_ref(report)),
        };
        deliver(&rendered, self.output.as_deref())?;
        if self.output.is_some() {
            print(as_text(has_colour()))?;
        }
        if self.annotations && !report.problems.is_empty() {
            complain(text::annotations(report).trim_end());
        }
        Ok(())
    }
}
