//! `convert`: its options, and its output.

pub mod input;

use std::io::{IsTerminal, Read};

use clap::{Args, ValueEnum};
use faucet_core::compression::CompressionConfig;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use self::input::Input;
use super::{Error, Outcome, Status, interrupt, job};
use crate::Charset;
use crate::common::yaml::FileError;
use crate::connectors::convert::records::Records;
use crate::connectors::convert::{Conversion, ConvertError};
use crate::connectors::output::place::{STDOUT, is_broken_pipe};
use crate::connectors::output::{JsonLinesFile, JsonLinesSinkConfig, with_header};
use crate::connectors::source::input::{extension, named_delimiter};
use crate::connectors::source::{Format, SourceError};
use crate::sink::{CsvSinkConfig, OnUnknownField, RecordProblem, parse_delimiter};

#[derive(Args)]
#[command(
    after_help = "--delimiter, --no-headers, --columns and --encoding describe the output if it is CSV, and otherwise the input."
)]
pub struct Convert {
    /// A file, folder, glob or URL, in the format that its extension names; - is stdin
    input: String,
    /// A .csv, .tsv or .jsonl file, with .gz or .zst to compress it; - is stdout
    output: String,
    /// The input's format [default: by its extension, or else json_lines]
    #[arg(long, value_enum, value_name = "FORMAT")]
    from: Option<Format>,
    /// The output's format [default: by its extension; for stdout, csv if the input is JSON Lines, or else jsonl]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<OutputFormat>,
    /// A setting of the file source, such as csv.skip_lines=2 or excel.sheet=Q1; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Add to the file instead of replacing it
    #[arg(long)]
    append: bool,
    /// One character, \t, or a byte value [default: a tab for .tsv, or else a comma; an input's is recognised]
    #[arg(long, short, value_name = "D", value_parser = parse_delimiter, allow_hyphen_values = true)]
    delimiter: Option<u8>,
    /// What to do with a field that is not yet a column
    #[arg(long, value_enum, value_name = "P", default_value = "widen")]
    on_unknown_field: OnUnknownField,
    /// There is no header row
    #[arg(long)]
    no_headers: bool,
    /// The columns, in order, separated by commas; quote a name as CSV does
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Such as windows-1252 [default: utf-8]
    #[arg(long)]
    encoding: Option<Charset>,
    /// Write a byte order mark and CRLF, and keep text that looks like a formula as text
    #[arg(long)]
    spreadsheet: bool,
    /// [default: by the output's extension]
    #[arg(long, value_enum)]
    compression: Option<OutputCodec>,
    /// How many records fix the columns, under warn and error [default: 1000, or fewer if they are large]
    #[arg(long, value_name = "N")]
    first_batch: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutputFormat {
    Csv,
    #[value(alias = "json_lines")]
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputCodec {
    Auto,
    None,
    Gzip,
    Zstd,
}

impl Convert {
    pub fn run(&self) -> Outcome {
        let format = input::format_of(&self.input, self.from);
        let (to, config) = (self.output_format(format)?, self.config()?);
        let of_input = if to == OutputFormat::Csv { json!({}) } else { self.csv_options(&config) };
        let mut input = Input::new(&self.input, format, self.from.is_some(), of_input, &self.set)?;
        if self.append || (input.is_pipe() && !self.has_old_output()) {
            input.allow_empty();
        }
        input.check_apart_from(&self.output)?;
        let is_text = to == OutputFormat::Csv && input.is_plain_json_lines();
        let (name, progress) = (input.name().to_owned(), self.progress()?);
        let result = job::watched(|_| match to {
            OutputFormat::Jsonl => write_json_lines(input.clone().records(), &config, &progress),
            OutputFormat::Csv => {
                let mut config = config;
                let text: Box<dyn Read + Send> = if is_text {
                    input.text()?
                } else {
                    let mut records = input.clone().records();
                    config = with_header(config, records.columns_if_empty()?);
                    Box::new(records)
                };
                Conversion {
                    config: &config,
                    first_batch: self.first_batch,
                    limits_lines: is_text,
                    stop: &interrupt::has_come,
                }
                .run(progress.wrap_read(text))
            }
        })?;
        progress.finish_and_clear();
        match result {
            Ok(()) => Ok(Status::Success),
            Err(ConvertError::Interrupted) => Ok(Status::Interrupted),
            Err(ConvertError::Sink(error)) if is_broken_pipe(&error) => Ok(Status::Success),
            Err(ConvertError::Sink(error)) => job::failed(error),
            Err(ConvertError::Source(error)) => job::failed(with_advice(&error)),
            Err(ConvertError::Record { line, problem }) if is_text => {
                if matches!(problem, RecordProblem::InvalidJson { .. })
                    && let Some(error) = input.cause_in_line(line)
                {
                    return job::failed(with_advice(&error));
                }
                let is_misshapen =
                    line == 1 && matches!(problem, RecordProblem::InvalidJson { .. } | RecordProblem::NotAnObject(_));
                let hint = if is_misshapen {
                    "; JSON Lines has one whole object on each line, and --from names another format"
                } else {
                    ""
                };
                job::failed(format_args!("{name}:{line}: the record {problem}{hint}"))
            }
            Err(ConvertError::Record { line, problem }) => job::failed(format_args!("{name}: record {line} {problem}")),
            Err(error) => job::failed(format_args!("{name}: {error}")),
        }
    }

    fn has_old_output(&self) -> bool {
        self.output != STDOUT && std::fs::metadata(&self.output).is_ok_and(|found| found.len() > 0)
    }

    fn output_format(&self, input: Format) -> Result<OutputFormat, Error> {
        let format = match (self.to, Format::of_name(&self.output)) {
            (Some(format), _) => format,
            (_, Some(Format::JsonLines)) => OutputFormat::Jsonl,
            (_, None) if self.output == STDOUT && input != Format::JsonLines => OutputFormat::Jsonl,
            (_, None | Some(Format::Csv | Format::RawText)) => OutputFormat::Csv,
            _ => Err(FileError::new(
                &self.output,
                format!("only CSV, TSV and JSON Lines can be written, not .{}", extension(&self.output).0),
            ))?,
        };
        if self.append && self.output == STDOUT {
            return Err("--append needs a file: stdout has no header to read".into());
        }
        if self.spreadsheet && format == OutputFormat::Jsonl {
            return Err("--spreadsheet is for CSV output; --to csv asks for that".into());
        }
        Ok(format)
    }

    fn config(&self) -> Result<CsvSinkConfig, Error> {
        let mut config = CsvSinkConfig::new(&self.output)
            .delimiter(self.delimiter.or(named_delimiter(&self.output)).unwrap_or(b','))
            .append(self.append)
            .write_headers(!self.no_headers)
            .on_unknown_field(self.on_unknown_field)
            .spreadsheet(self.spreadsheet)
            .encoding(self.encoding.unwrap_or_default())
            .compression(match self.compression {
                None | Some(OutputCodec::Auto) => extension(&self.output).1,
                Some(OutputCodec::None) => CompressionConfig::None,
                Some(OutputCodec::Gzip) => CompressionConfig::Gzip,
                Some(OutputCodec::Zstd) => CompressionConfig::Zstd,
            });
        if let Some(names) = &self.columns {
            config = config.columns(csv::Reader::from_reader(names.as_bytes()).headers()?);
        }
        config.validate()?;
        Ok(config)
    }

    fn csv_options(&self, config: &CsvSinkConfig) -> Value {
        json!({"delimiter": self.delimiter, "has_headers": !self.no_headers, "columns": config.columns, "encoding": self.encoding})
    }

    /// Drawn only when stderr is a terminal that the records do not use.
    fn progress(&self) -> Result<ProgressBar, Error> {
        if self.output == STDOUT && std::io::stdout().is_terminal()
            || self.input == input::STDIN && std::io::stdin().is_terminal()
        {
            return Ok(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("{bytes} of records, {bytes_per_sec}")?;
        Ok(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

fn write_json_lines(mut records: Records, like: &CsvSinkConfig, progress: &ProgressBar) -> Result<(), ConvertError> {
    let mut config = JsonLinesSinkConfig::new(&like.path);
    (config.append, config.compression) = (like.append, like.compression);
    let mut file = JsonLinesFile::new(&config);
    while let Some(lines) = records.next_batch()?.filter(|_| !interrupt::has_come()) {
        progress.inc(lines.len() as u64);
        file.write(lines)?;
    }
    if interrupt::has_come() { Err(ConvertError::Interrupted) } else { Ok(file.flush(true)?) }
}

/// A source's errors name settings, which are spelled another way here.
fn with_advice(error: &SourceError) -> String {
    match error.problem.setting() {
        None => error.to_string(),
        Some("format") => format!("{error}\n  the format is given as --from FORMAT"),
        Some(setting) => format!("{error}\n  a setting is given as --set {setting}=VALUE"),
    }
}
