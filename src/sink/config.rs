//! The settings of a run.

use faucet_core::compression::CompressionConfig;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ConfigError, MAX_COLUMNS};
use crate::common::charset::Charset;
use crate::common::csv_settings::{DelimiterSchema, OnUnknownField, delimiter, delimiter_of_text, first_repeated};
use crate::file::FileOptions;

/// The settings of a [`CsvSink`](crate::CsvSink).
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CsvSinkConfig {
    /// The file to write. Missing parent folders are created.
    pub path: String,
    /// The byte between cells: a byte value, one ASCII character or `\t`. The default is a comma.
    #[serde(default = "comma", deserialize_with = "delimiter")]
    #[schemars(with = "DelimiterSchema")]
    pub delimiter: u8,
    /// Whether the file starts with the column names. The default is true.
    #[serde(default = "yes")]
    pub write_headers: bool,
    /// Add to an existing file instead of replacing it. The default is false.
    #[serde(default)]
    pub append: bool,
    /// What a late field does. The default is `widen`.
    #[serde(default)]
    pub on_unknown_field: OnUnknownField,
    /// The default, `auto`, goes by the path's suffix: `.gz` or `.zst`.
    #[serde(default)]
    pub compression: CompressionConfig,
    /// Accepted so that pipelines can set it on any sink. It has no effect.
    #[serde(default = "default_batch_size")]
    pub batch_size: usize,
    /// The columns, in order. By default they are the keys of the first batch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<String>>,
    /// Write a byte order mark and CRLF, and keep text that looks like a formula as text.
    #[serde(default)]
    pub spreadsheet: bool,
    /// The file's encoding. The default is UTF-8. A character that it lacks fails the batch.
    #[serde(default, skip_serializing_if = "Charset::is_utf8")]
    pub encoding: Charset,
}

impl CsvSinkConfig {
    /// The default settings for writing to `path`.
    pub fn new(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            delimiter: comma(),
            write_headers: true,
            append: false,
            on_unknown_field: OnUnknownField::default(),
            compression: CompressionConfig::default(),
            batch_size: default_batch_size(),
            columns: None,
            spreadsheet: false,
            encoding: Charset::UTF_8,
        }
    }

    pub fn delimiter(self, delimiter: u8) -> Self {
        Self { delimiter, ..self }
    }

    pub fn write_headers(self, write_headers: bool) -> Self {
        Self { write_headers, ..self }
    }

    pub fn append(self, append: bool) -> Self {
        Self { append, ..self }
    }

    pub fn on_unknown_field(self, on_unknown_field: OnUnknownField) -> Self {
        Self { on_unknown_field, ..self }
    }

    pub fn compression(self, compression: CompressionConfig) -> Self {
        Self { compression, ..self }
    }

    pub fn with_batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    pub fn columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    pub fn spreadsheet(self, spreadsheet: bool) -> Self {
        Self { spreadsheet, ..self }
    }

    pub fn encoding(self, encoding: Charset) -> Self {
        Self { encoding, ..self }
    }

    /// Fails if the settings cannot be honoured. The sink calls this before it touches a file.
    pub fn validate(&self) -> Result<(), ConfigError> {
        if self.path.is_empty() {
            return Err(ConfigError::EmptyPath);
        }
        if matches!(self.delimiter, b'"' | b'\r' | b'\n') {
            return Err(ConfigError::ReservedDelimiter(self.delimiter));
        }
        if !self.delimiter.is_ascii() && !self.encoding.is_utf8() {
            return Err(ConfigError::WideDelimiter(self.encoding.name()));
        }
        let Some(columns) = &self.columns else { return Ok(()) };
        if columns.is_empty() || columns.len() > MAX_COLUMNS {
            return Err(ConfigError::ColumnCount(columns.len()));
        }
        match first_repeated(columns) {
            Some(name) => Err(ConfigError::RepeatedColumn(name.clone())),
            None => Ok(()),
        }
    }

    pub(crate) fn file_options(&self) -> FileOptions {
        let syntax = format!("csv {}", self.delimiter);
        FileOptions { charset: self.encoding, syntax, ..FileOptions::new(&self.path, self.append, self.compression) }
    }
}

/// Reads a delimiter given as text: a byte value in digits, one ASCII character, or `\t`.
pub fn parse_delimiter(text: &str) -> Result<u8, ConfigError> {
    delimiter_of_text(text).map_err(|error| ConfigError::UnreadableDelimiter(error.0))
}

fn comma() -> u8 {
    b','
}

fn yes() -> bool {
    true
}

fn default_batch_size() -> usize {
    faucet_core::DEFAULT_BATCH_SIZE
}
