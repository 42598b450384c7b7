//! `diff` and `compare`, which read JSON reports.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Outcome, Status, deliver, print};
use crate::suite::report::{self, Report, Scoreboard, html};

#[derive(Args)]
#[command(after_help = "Exits with 1 if any scenario got worse, or has other damage.")]
pub struct Diff {
    old: PathBuf,
    new: PathBuf,
    /// List every scenario under its cause
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Args)]
pub struct Compare {
    /// Reports from `check --format json`
    #[arg(required = true)]
    reports: Vec<PathBuf>,
    /// [default: markdown for an output that ends in .md, or else html]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write here instead of to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Html,
    Markdown,
}

impl Diff {
    pub fn run(&self) -> Outcome {
        let (old, new) = (Report::read(&self.old)?, Report::read(&self.new)?);
        let mut diff = report::Diff::new(&old, &new);
        diff.shows_all = self.verbose;
        print(&diff)?;
        Ok(Status::failure_if(diff.has_regression()))
    }
}

impl Compare {
    pub fn run(&self) -> Outcome {
        let reports = self.reports.iter().map(|path| Report::read(path)).collect::<Result<Vec<_>, _>>()?;
        let scoreboard = Scoreboard::new(&reports)?;
        let is_markdown_file = self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .is_some_and(|suffix| suffix.eq_ignore_ascii_case("md"));
        let text = match self.format.unwrap_or(if is_markdown_file { Format::Markdown } else { Format::Html }) {
            Format::Html => html::scoreboard(&scoreboard),
            Format::Markdown => scoreboard.to_string(),
        };
        deliver(&text, self.output.as_deref())?;
        Ok(Status::Success)
    }
}
