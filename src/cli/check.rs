use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use super::detect::Suspects;
use super::selection::Selection;
use super::subject::{Subject, progress};
use super::verify::{OwnRecords, ReportFormat};
use super::{Error, Outcome, Status, complain, deliver, has_colour, interrupt, print};
use crate::common::yaml::FileError;
use crate::suite::judge::{Level, Verdict};
use crate::suite::report::text::{self, Text};
use crate::suite::report::{Baseline, Entry, Report, html, junit, markdown};
use crate::suite::runner::{Played, Runner};
use crate::suite::scenario::{Outline, Spec};
use crate::suite::shrink::shrink;

/// How long all the examples together may be shrunk.
const SHRINK_BUDGET: Duration = Duration::from_secs(2);
/// A sink that takes longer over an example is not quick enough to shrink it.
const QUICK: Duration = Duration::from_millis(250);
/// A smaller example is easy to read as it is, and shows the expected bytes too.
const SMALL_ENOUGH: usize = 150;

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
    #[command(flatten)]
    own: OwnRecords,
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
        match &self.own.records {
            Some(records) => self.run_on(records),
            None => self.run_scenarios(),
        }
    }

    fn run_on(&self, records: &str) -> Outcome {
        let format = match self.format {
            Format::Text => ReportFormat::Text,
            Format::Json => ReportFormat::Json,
            Format::Junit => ReportFormat::Junit,
            Format::Markdown => ReportFormat::Markdown,
            Format::Html => return Err("with --records, the formats are text, json, junit and markdown".into()),
        };
        let adapter = self.subject.load()?;
        let mut runner = self.subject.runner(&adapter)?;
        (runner.level, runner.keeps_files) = (Level::Data, self.keep);
        self.own.run(records, &runner, format, self.output.as_deref())
    }

    fn run_scenarios(&self) -> Outcome {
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
        let suspects = Suspects::default();
        let mut results = self.play(&runner, &outlines, version.as_ref().err(), baseline.as_ref(), &suspects)?;
        let has_refusals =
            results.iter().any(|entry| entry.verdict > Verdict::Dialect && entry.verdict != Verdict::Error);
        if has_refusals && let Some(cause) = runner.never_succeeds() {
            results = self.play(&runner, &outlines, Some(&cause), None, &suspects)?;
        }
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
        report.find_causes();
        if let Some(path) = &self.subject.adapter
            && !is_broken
            && !self.fail_fast
        {
            report.advice = suspects.advice(&report, &runner, path);
        }
        self.shrink_examples(&mut report, &runner, &spec)?;
        self.deliver(&report)?;
        if report.judged() == 0
            && report.count(Verdict::Error) == 0
            && let Some(entry) = report.results.first()
        {
            complain(format_args!("error: no scenario was judged; {} {}", entry.id, entry.summary()));
        }
        Ok(if is_broken { Status::Broken } else { Status::failure_if(!report.problems.is_empty()) })
    }

    fn play(
        &self,
        runner: &Runner<'_>,
        outlines: &[Outline<'_>],
        broken: Option<&String>,
        baseline: Option<&Baseline>,
        suspects: &Suspects,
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
            suspects.add(&scenario, &played);
            let mut entry = Entry::new(&scenario, &played);
            if entry.verdict > Verdict::Pass && broken.is_none() {
                entry.rerun = Some(self.subject.rerun(&self.selection.folders, &scenario.id));
            }
            let fails = || {
                baseline.map_or(entry.verdict.fails(self.level), |baseline| {
                    baseline.excuse(&mut entry.clone(), self.level).is_some()
                })
            };
            is_stopped.fetch_or(self.fail_fast && fails(), Ordering::Relaxed);
            Ok(entry)
        };
        let results = self
            .subject
            .play_each(runner, outlines, |outline| (!is_stopped.load(Ordering::Relaxed)).then(|| play_one(outline)));
        results.into_iter().flatten().collect()
    }

    fn shrink_examples(&self, report: &mut Report, runner: &Runner<'_>, spec: &Spec) -> Result<(), FileError> {
        if self.keep || self.fail_fast || self.format == Format::Junit {
            return Ok(());
        }
        let end = Instant::now() + SHRINK_BUDGET;
        for index in 0..report.causes.len() {
            let id = &report.causes[index].example;
            let (Some(example), Some(source)) = (report.entry(id), spec.source(id)) else { continue };
            let can_shrink = matches!(example.verdict, Verdict::Corrupt | Verdict::Refused) && example.was.is_none();
            if !can_shrink || example.size <= SMALL_ENOUGH || example.took > QUICK || Instant::now() > end {
                continue;
            }
            let scenario = spec.load(source)?;
            let deadline = end.min(Instant::now() + SHRINK_BUDGET / 2);
            if let Some((small, played)) = shrink(runner, &scenario, &runner.play(&scenario), deadline) {
                let title = format!("{} (made smaller)", example.title);
                let shrunk = Entry { title, rerun: example.rerun.clone(), ..Entry::new(&small, &played) };
                report.causes[index].shrunk = Some(shrunk);
            }
        }
        Ok(())
    }

    fn deliver(&self, report: &Report) -> Result<(), Error> {
        let as_text = |has_colour| Text { report, shows_all: self.verbose, has_colour }.to_string();
        let rendered = match self.format {
            Format::Text => as_text(self.output.is_none() && has_colour()),
            Format::Json => serde_json::to_string_pretty(report)? + "\n",
            Format::Junit => junit::render(report)?,
            Format::Markdown => markdown::Summary(report).to_string(),
            Format::Html => html::report(report),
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
