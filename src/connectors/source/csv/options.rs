use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::splitter::Dialect;
use crate::Charset;
use crate::common::csv_settings::{DelimiterSchema, OnUnknownField, delimiter};
use crate::connectors::source::Problem;

/// How to read CSV text.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CsvOptions {
    /// One ASCII character, `\t`, or a byte value. By default a comma, semicolon, tab or pipe is recognised.
    /// With one given, whatever a sink could have written is read as it stands.
    #[serde(deserialize_with = "some_delimiter")]
    #[schemars(with = "DelimiterSchema")]
    pub delimiter: Option<u8>,
    /// The character that encloses a cell, or empty text if there is none. The default is `"`.
    pub quote: String,
    /// Whether the first row names the columns. If not, they are `field_0`, `field_1` and so on. The default is true.
    pub has_headers: bool,
    /// Names to use instead of the header's.
    pub columns: Option<Vec<String>>,
    /// The encoding of a file with no byte order mark. The default is UTF-8.
    pub encoding: Charset,
    /// Remove white space around names and values. By default it stays, but a space after every delimiter is refused.
    pub trim: Option<bool>,
    /// If false, a blank line is a record of empty values. By default it is skipped, or refused if the table has
    /// only one column.
    pub ignore_blank_lines: Option<bool>,
    /// Skip rows that hold only delimiters, as spreadsheets leave. By default they are records, with a warning.
    pub ignore_empty_rows: Option<bool>,
    /// Skip a row that repeats the header, or if false, read it as a record. By default it is refused.
    pub ignore_repeated_headers: Option<bool>,
    /// Skip a title that is set off from the table, and refuse a first row that may be one. The default is true.
    pub detect_title: bool,
    /// How many lines, such as a title, stand above the table.
    pub skip_lines: u64,
    /// Take uneven rows: a short one lacks its last fields, and a long one gains `field_N`.
    pub flexible: bool,
    /// Accepted so that one block can serve a reader and a writer. It has no effect.
    pub on_unknown_field: OnUnknownField,
}

impl Default for CsvOptions {
    fn default() -> Self {
        Self {
            delimiter: None,
            quote: '"'.into(),
            has_headers: true,
            columns: None,
            encoding: Charset::UTF_8,
            trim: None,
            ignore_blank_lines: None,
            ignore_empty_rows: None,
            ignore_repeated_headers: None,
            detect_title: true,
            skip_lines: 0,
            flexible: false,
            on_unknown_field: OnUnknownField::default(),
        }
    }
}

impl CsvOptions {
    pub(super) fn dialect(&self, delimiter: u8) -> Dialect {
        Dialect { delimiter, quote: self.quote_byte(), allows_padding: self.trims() }
    }

    pub(super) fn trims(&self) -> bool {
        self.trim == Some(true)
    }

    /// Whether the file is taken as it stands wherever a sink could have written it so.
    pub(super) fn is_literal(&self) -> bool {
        self.delimiter.is_some()
    }

    pub(super) fn may_have_title(&self) -> bool {
        self.detect_title && self.has_headers && self.skip_lines == 0
    }

    fn quote_byte(&self) -> Option<u8> {
        self.quote.bytes().next()
    }

    pub(in crate::connectors::source) fn validate(&self) -> Result<(), Problem> {
        let is_line_ending = |byte| matches!(byte, Some(b'\r' | b'\n'));
        let cause = match self.delimiter {
            _ if self.quote.len() > 1 || is_line_ending(self.quote_byte()) => {
                "`quote` is one ASCII character, or empty"
            }
            byte @ Some(_) if is_line_ending(byte) || byte == self.quote_byte() => {
                "`delimiter` cannot be a line ending or the quote"
            }
            _ if self.columns.as_ref().is_some_and(Vec::is_empty) => "`columns` is empty",
            _ => return Ok(()),
        };
        Err(Problem::Config(cause.into()))
    }
}

fn some_delimiter<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    delimiter(deserializer).map(Some)
}
