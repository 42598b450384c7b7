//! `verify`: does this output hold these records?

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::files::{self, Copies};
use super::options::{Comparison, ReportFormat};
use crate::Charset;
use crate::cli::{Error, Outcome, Status, interrupt};
use crate::sink::parse_delimiter;
use crate::suite::adapter::Adapter;
use crate::suite::verify::{Input, Job, verify};

/// How long a read that is blocked may keep the program after Ctrl-C.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Verify {
    /// The records: a file, folder, glob or URL, in the format that its extension names; - is stdin
    records: String,
    /// The CSV files, folders or globs that should hold them, in order; they may be compressed
    #[arg(required = true, value_name = "OUTPUT")]
    outputs: Vec<String>,
    /// An adapter file, for its `dialect` and `extra_columns`; its sink is not run
    #[arg(long, value_name = "FILE")]
    adapter: Option<PathBuf>,
    #[command(flatten)]
    comparison: Comparison,
    /// The output's delimiter [default: the adapter's, or else the one that the header shows]
    #[arg(long, short, value_name = "D", value_parser = parse_delimiter, allow_hyphen_values = true)]
    delimiter: Option<u8>,
    /// For an output with no header: its columns in order, separated by commas
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    columns: Option<String>,
    /// The output's encoding, such as windows-1252 [default: utf-8]
    #[arg(long)]
    encoding: Option<Charset>,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Write the report here; stdout then gets the text report
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Verify {
    pub fn run(&self) -> Outcome {
        interrupt::watch(Some(PATIENCE))?;
        let adapter = self.adapter.as_deref().map(Adapter::from_file).transpose()?;
        let dialect = adapter.map(|adapter| adapter.dialect).unwrap_or_default();
        let mut copies = Copies::default();
        let (records, has_own_lines) = copies.records(&self.records, &self.comparison)?;
        let (outputs, progress) = self.outputs(&mut copies)?;
        let columns = self.columns()?;
        let verification = verify(&Job {
            has_own_lines,
            delimiter: self.delimiter,
            columns: columns.as_deref(),
            is_ordered: !self.comparison.unordered && !dialect.takes_parts_in_any_order(outputs.len()),
            ..Job::new(&records, &outputs, &dialect)
        });
        progress.finish_and_clear();
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        self.comparison.report(verification?, self.format, self.report.as_deref())
    }

    /// The bar is drawn only when stderr is a terminal.
    fn outputs(&self, copies: &mut Copies) -> Result<(Vec<Input>, ProgressBar), Error> {
        let style = ProgressStyle::with_template("{bar:30} {bytes}/{total_bytes} of the output")?;
        let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        let (mut outputs, mut bytes) = (Vec::new(), 0);
        for given in &self.outputs {
            for (path, name) in copies.parts(given)? {
                files::check_apart(&path, self.report.as_deref())?;
                // A file may be read more than once, and each time the bar goes back to its start.
                let (bar, start) = (progress.clone(), bytes);
                let at_start = move || bar.clone().with_position(start);
                outputs.push(files::output(&path, &name, self.encoding.unwrap_or_default(), at_start));
                bytes += path.metadata().map_or(0, |file| file.len());
            }
        }
        progress.set_length(bytes);
        files::check_apart(self.records.as_ref(), self.report.as_deref())?;
        Ok((outputs, progress))
    }

    fn columns(&self) -> Result<Option<Vec<String>>, Error> {
        let Some(names) = &self.columns else { return Ok(None) };
        Ok(Some(csv::Reader::from_reader(names.as_bytes()).headers()?.iter().map(String::from).collect()))
    }
}
