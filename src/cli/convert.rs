use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use faucet_core::compression::{Compression, CompressionConfig};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use super::{Error, Outcome, Status, complain, interrupt};
use crate::convert::{Conversion, ConvertError};
use crate::members::Codec;
use crate::sink::file::codec::decompress;
use crate::sink::{CsvSinkConfig, OnUnknownField, RecordProblem, SinkError, parse_delimiter};
use crate::yaml::FileError;

#[derive(Args)]
pub struct Convert {
    /// JSON Lines, plain, gzip or zstd; - is stdin
    input: PathBuf,
    /// A .csv or .tsv file, with .gz or .zst to compress it; - is stdout
    output: String,
    /// Add to the file instead of replacing it
    #[arg(long)]
    append: bool,
    /// One character, \t, or a byte value [default: a tab for .tsv, or else a comma]
    #[arg(long, short, value_name = "D", value_parser = parse_delimiter, allow_hyphen_values = true)]
    delimiter: Option<u8>,
    /// What to do with a field that is not yet a column
    #[arg(long, value_enum, value_name = "P", default_value = "widen")]
    on_unknown_field: OnUnknownField,
    /// Write no header row
    #[arg(long)]
    no_headers: bool,
    /// The columns, in order, separated by commas; quote a name as CSV does
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Write a byte order mark and CRLF, and keep text that looks like a formula as text
    #[arg(long)]
    spreadsheet: bool,
    /// [default: by the output's extension]
    #[arg(long, value_enum)]
    compression: Option<OutputCodec>,
    /// How many records fix the columns, under warn and error
    #[arg(long, value_name = "N", default_value_t = 1000)]
    first_batch: usize,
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
        let config = self.config()?;
        let name = if self.input == Path::new("-") { Path::new("stdin") } else { &self.input };
        let (input, progress) = self.open().map_err(|error| FileError::new(name, error))?;
        interrupt::watch(Some(Duration::from_secs(2)))?;
        let warnings = crate::protocol::Log::new(tracing::Level::WARN);
        tracing::dispatcher::set_global_default(warnings.dispatch())?;
        let result =
            Conversion { config: &config, first_batch: self.first_batch, stop: &interrupt::has_come }.run(input);
        progress.finish_and_clear();
        warnings.take().iter().for_each(|warning| complain(format_args!("warning: {warning}")));
        match result {
            Ok(()) => return Ok(Status::Success),
            Err(ConvertError::Interrupted) => return Ok(Status::Interrupted),
            Err(ConvertError::Sink(SinkError::Io { source, .. })) if source.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(Status::Success);
            }
            Err(ConvertError::Sink(error)) => complain(format_args!("error: {error}")),
            Err(ConvertError::Record { line, problem }) => {
                let is_misshapen =
                    line == 1 && matches!(problem, RecordProblem::InvalidJson { .. } | RecordProblem::NotAnObject(_));
                let hint = if is_misshapen { "; JSON Lines has one whole object on each line" } else { "" };
                complain(format_args!("error: {}:{line}: the record {problem}{hint}", name.display()));
            }
            Err(error) => complain(format_args!("error: {}: {error}", name.display())),
        }
        Ok(Status::Failure)
    }

    fn config(&self) -> Result<CsvSinkConfig, Error> {
        let name = self.output.to_lowercase();
        let (stem, by_name) = match name.rsplit_once('.') {
            Some((stem, "gz")) => (stem, CompressionConfig::Gzip),
            Some((stem, "zst")) => (stem, CompressionConfig::Zstd),
            _ => (name.as_str(), CompressionConfig::None),
        };
        let extension = stem.rsplit_once('.').map_or("", |(_, extension)| extension);
        if matches!(extension, "json" | "jsonl" | "ndjson" | "xlsx" | "xml" | "parquet" | "avro" | "orc") {
            Err(FileError::new(&self.output, format!("only CSV and TSV can be written, not .{extension}")))?;
        }
        if self.append && self.output == "-" {
            return Err("--append needs a file: stdout has no header to read".into());
        }
        let mut config = CsvSinkConfig::new(&self.output)
            .delimiter(self.delimiter.unwrap_or(if matches!(extension, "tsv" | "tab") { b'\t' } else { b',' }))
            .append(self.append)
            .write_headers(!self.no_headers)
            .on_unknown_field(self.on_unknown_field)
            .spreadsheet(self.spreadsheet)
            .compression(match self.compression {
                None | Some(OutputCodec::Auto) => by_name,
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

    fn open(&self) -> io::Result<(impl Read + Send, ProgressBar)> {
        let source =
            if self.input == Path::new("-") { Handle::stdin()? } else { Handle::from_file(File::open(&self.input)?)? };
        let metadata = source.as_file().metadata()?;
        let is_file = Path::new(&self.output).is_file();
        let target = if self.output == "-" {
            Handle::stdout().ok()
        } else {
            is_file.then(|| Handle::from_path(&self.output).ok()).flatten()
        };
        if metadata.is_file() && target.as_ref() == Some(&source) {
            return Err(io::Error::other("the input and the output are the same file"));
        }
        let (progress, template) = match metadata.is_file() {
            _ if self.output == "-" && io::stdout().is_terminal() || source.as_file().is_terminal() => {
                (ProgressBar::hidden(), "")
            }
            true => (ProgressBar::new(metadata.len()), "{bar:30} {bytes}/{total_bytes} {bytes_per_sec}"),
            false => (ProgressBar::no_length(), "{bytes} {bytes_per_sec}"),
        };
        progress.set_style(ProgressStyle::with_template(template).map_err(io::Error::other)?);
        let mut bytes = BufReader::with_capacity(64 << 10, progress.wrap_read(source.as_file().try_clone()?));
        let codec = match Codec::by_magic(bytes.fill_buf()?) {
            Codec::Plain => Compression::None,
            Codec::Gzip => Compression::Gzip,
            Codec::Zstd => Compression::Zstd,
        };
        Ok((crate::yaml::decoded(decompress(codec, bytes)?), progress))
    }
}
