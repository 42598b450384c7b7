//! The options that `verify` and `check --records` share, and the report that both give.

use std::path::Path;

use clap::{Args, ValueEnum};

use crate::cli::{Outcome, Status, deliver, print};
use crate::connectors::source::Format;
use crate::suite::verify::{Verification, render};

#[derive(Args)]
pub struct Comparison {
    /// Compare without regard to the order of the rows
    #[arg(long, requires = "records")]
    pub unordered: bool,
    /// Leave values out of the report, for private data
    #[arg(long, requires = "records")]
    pub no_values: bool,
    /// The records' format [default: by their extension, or else json_lines]
    #[arg(long, value_enum, value_name = "FORMAT", requires = "records")]
    pub from: Option<Format>,
    /// A setting for reading the records, such as excel.sheet=Q1; may be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "records")]
    pub set: Vec<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
    Junit,
    Markdown,
}

impl Comparison {
    pub fn report(&self, mut verification: Verification, format: ReportFormat, file: Option<&Path>) -> Outcome {
        if self.no_values {
            verification.hide_values();
        }
        let rendered = match format {
            ReportFormat::Text => render::text(&verification),
            ReportFormat::Json => serde_json::to_string_pretty(&verification)? + "\n",
            ReportFormat::Junit => render::junit(&verification)?,
            ReportFormat::Markdown => render::markdown(&verification),
        };
        deliver(&rendered, file)?;
        if file.is_some() {
            print(render::text(&verification))?;
        }
        Ok(Status::failure_if(!verification.passed))
    }
}
