//! `convert`'s input: a file source, or stdin.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use faucet_core::compression::CompressionConfig;
use same_file::Handle;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::Charset;
use crate::cli::Error;
use crate::common::yaml::FileError;
use crate::connectors::convert::MAX_LINE_BYTES;
use crate::connectors::convert::records::Records;
use crate::connectors::output::place::STDOUT;
use crate::connectors::pipeline::{SourceConfig, settings, variables};
use crate::connectors::source::files::{local, require_content_of_pipe};
use crate::connectors::source::format::{self, Body};
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{FileSourceConfig, Format, Problem, Reads, SourceError, feed};

pub const STDIN: &str = "-";

#[derive(Clone)]
pub struct Input {
    config: FileSourceConfig,
    name: String,
    format: Format,
    has_settings: bool,
}

/// `Auto` for a folder or a glob, whose files each have their own.
pub fn format_of(path: &str, given: Option<Format>) -> Format {
    let config = FileSourceConfig::new(path);
    let is_many = Path::new(path).is_dir() || path != STDIN && !config.is_url() && !Path::new(path).exists();
    match (given.filter(|format| *format != Format::Auto), Format::of_name(&config.shown_path())) {
        (Some(format), _) => format,
        // JSON Lines is often saved under these extensions.
        (_, Some(Format::JsonArray | Format::RawText))
            if !is_many && !config.is_url() && starts_as_json_lines(path) =>
        {
            Format::JsonLines
        }
        (_, Some(format)) => format,
        _ if is_many => Format::Auto,
        _ => Format::JsonLines,
    }
}

fn starts_as_json_lines(path: &str) -> bool {
    let read = || -> io::Result<bool> {
        let text = text_of(input::decompressed(Box::new(File::open(path)?), path, CompressionConfig::Auto)?)?;
        let mut text = BufReader::new(text.take(MAX_LINE_BYTES as u64));
        if text.fill_buf()?.trim_ascii_start().starts_with(b"[") {
            return Ok(false);
        }
        let mut lines = text.lines().filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
        let Some(first) = lines.next().transpose()? else { return Ok(true) };
        let is_object = serde_json::from_str::<HashMap<String, IgnoredAny>>(&first).is_ok();
        Ok(is_object && (lines.next().is_some() || format::wrapped_array(first.as_bytes()).is_none()))
    };
    // A pipe cannot be read twice.
    !Path::new(path).is_file() || read().unwrap_or(false)
}

fn text_of(bytes: Bytes) -> io::Result<Bytes> {
    Ok(input::text_of_records(bytes, Charset::UTF_8)?.0)
}

impl Input {
    /// `csv` holds options for CSV input, and `assignments` any setting as `key.key=value`.
    pub fn new(
        path: &str,
        format: Format,
        is_format_given: bool,
        csv: Value,
        assignments: &[String],
    ) -> Result<Self, Error> {
        let mut given = json!({});
        for assignment in assignments {
            let (keys, text) = assignment.split_once('=').ok_or("write --set as KEY=VALUE")?;
            let value = serde_json::from_str(text).ok().filter(|value: &Value| value.is_object() || value.is_array());
            let place = keys
                .split('.')
                .try_fold(&mut given, |place, key| (place.is_object() || place.is_null()).then(|| &mut place[key]));
            *place.ok_or_else(|| format!("--set {keys} contradicts another"))? = value.unwrap_or(text.into());
        }
        variables::fill(&mut given, &variables::today())?;
        // The source refuses a table in a .txt file only where nobody asked for raw text.
        let setting = if format == Format::RawText && !is_format_given { Format::Auto } else { format };
        let mut all = json!({"path": path, "format": setting, "csv": csv});
        for (key, value) in given.as_object().into_iter().flatten() {
            match (&mut all[key], value) {
                (Value::Object(block), Value::Object(more)) => block.extend(more.clone()),
                (place, value) => *place = value.clone(),
            }
        }
        let config: FileSourceConfig = settings::parse(all).map_err(|mistake| format!("--set: {mistake}"))?;
        config.validate()?;
        if config.incremental.is_some() {
            return Err("`incremental` needs a pipeline with `state`: see `sinkspec run`".into());
        }
        let name = if path == STDIN { "stdin".into() } else { config.shown_path() };
        if path != STDIN && !config.is_url() && !path.contains(local::WILDCARDS) {
            std::fs::metadata(path).map_err(|error| FileError::new(path, error))?;
        }
        let format = config.read.format.filter(|given| *given != setting).unwrap_or(format);
        // `allow_empty` has no bearing on how text is read.
        let has_settings = given.as_object().into_iter().flatten().any(|(key, _)| key != "allow_empty");
        Ok(Self { format, config, name, has_settings })
    }

    /// For an output that an empty input cannot harm.
    pub fn allow_empty(&mut self) {
        self.config.read.allow_empty = true;
    }

    pub fn is_pipe(&self) -> bool {
        self.config.path == STDIN || local::is_pipe(&self.config.path)
    }

    /// Of stdin, or of one file.
    fn bytes(&self) -> Result<Bytes, Problem> {
        let bytes: Bytes =
            if self.config.path == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(&self.config.path)?) };
        if self.is_pipe() { require_content_of_pipe(bytes, &self.name, &self.config.read) } else { Ok(bytes) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether its text can go straight to the sink's encoder.
    pub fn is_plain_json_lines(&self) -> bool {
        let path = Path::new(&self.config.path);
        let is_one = path == STDIN || path.exists() && !path.is_dir() && !local::needs_care(path);
        self.format == Format::JsonLines && !self.has_settings && is_one
    }

    pub fn text(&self) -> Result<Bytes, SourceError> {
        let open = || -> Result<Bytes, Problem> {
            let bytes = input::decompressed(self.bytes()?, &self.name, CompressionConfig::Auto)?;
            Ok(text_of(format::checked(bytes, Format::JsonLines)?)?)
        };
        open().map_err(|problem| problem.in_file(&self.name))
    }

    /// Looks again at a line that is not valid JSON, for a cause that says more. A pipe cannot be read twice.
    pub fn cause_in_line(&self, number: usize) -> Option<SourceError> {
        if self.config.path == STDIN || !Path::new(&self.config.path).is_file() {
            return None;
        }
        let line = BufReader::new(self.text().ok()?).split(b'\n').nth(number.checked_sub(1)?)?.ok()?;
        Some(format::cause_in_line(&line)?.at(number as u64).in_file(&self.name))
    }

    pub fn records(self) -> Records {
        Records::start(move |feed| match self.config.path.as_str() {
            STDIN => feed::decoding(&self.name, || {
                let body = self.config.unsealed(Body::Stream(self.bytes()?))?;
                format::read(body, &self.name, self.format, &self.config.read, feed).map(drop)
            }),
            _ => self.config.read(None, feed),
        })
    }

    pub fn check_apart_from(&self, output: &str) -> Result<(), Error> {
        let file = |path: &str, standard: fn() -> io::Result<Handle>| {
            let handle = if path == STDOUT {
                standard().ok()
            } else {
                Path::new(path).is_file().then(|| Handle::from_path(path).ok())?
            };
            handle.filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
        };
        if file(&self.config.path, Handle::stdin).is_some_and(|input| Some(input) == file(output, Handle::stdout)) {
            Err(FileError::new(&self.name, "the input and the output are the same file"))?;
        }
        Ok(SourceConfig::File(self.config.clone()).check_apart_from(output)?)
    }
}
