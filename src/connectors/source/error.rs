use std::{fmt, io};

use faucet_core::FaucetError;

use super::weight::MAX_VALUES;
use crate::common::limits::{MAX_COLUMNS, MAX_NESTING};

/// Why a source stopped, and where.
#[derive(Debug)]
#[non_exhaustive]
pub struct SourceError {
    /// A path, or a URL without its credentials and query. Empty if no file is to blame.
    pub file: String,
    /// From 1.
    pub line: Option<u64>,
    pub problem: Problem,
}

/// What is wrong. Each message names the setting that helps, if one does.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error("{0}")]
    Config(String),
    #[error("{0}")]
    Io(io::Error),
    #[error("the stored bookmark cannot be used: {0}; remove it to read everything again")]
    Bookmark(String),
    #[error("{what} is larger than `{setting}`, which is {limit}")]
    TooLarge { what: &'static str, setting: &'static str, limit: u64 },
    #[error("this build cannot read it; build sinkspec with the cargo feature `{0}`")]
    NotBuiltIn(&'static str),
    #[error("its extension names no format; set `format`")]
    UnknownFormat,
    #[error("this is not valid {format}: {cause}")]
    Malformed { format: &'static str, cause: String },
    #[error("some bytes are not valid {0}; if it is in another encoding, such as windows-1252, set `encoding`")]
    Undecodable(&'static str),
    #[error("it looks like UTF-16 with no byte order mark; set `encoding` to utf-16le or utf-16be")]
    UnmarkedUtf16,
    #[error("both {0:?} and {1:?} could be its delimiter; set `delimiter`")]
    AmbiguousDelimiter(char, char),
    #[error(
        "this line has one cell, and {0:?} splits those below; set `skip_lines` if it is a title, or else `delimiter`"
    )]
    Title(char),
    #[error(
        "this row is {cells} wide and the first is {width}; set `skip_lines` if a title stands above the header, `delimiter` if it is not {delimiter:?}, or `flexible` to take uneven rows"
    )]
    Ragged { cells: usize, width: usize, delimiter: char },
    #[error("this row could be a title or the header; set `{skip}` to pass over it, or `{detect}` to false")]
    TitleOrHeader { skip: &'static str, detect: &'static str },
    #[error("a space follows every delimiter; set `trim` to true to remove such spaces, or to false to keep them")]
    SpacedCells,
    #[error("this row repeats the header{}", second_header_advice(*.is_in_order, .setting))]
    SecondHeader { is_in_order: bool, setting: &'static str },
    #[error(
        "in one column, a blank line could be an empty value; set `ignore_blank_lines` to false if it is, or to true to skip it, or `skip_lines` if it follows a title"
    )]
    BlankOrEmpty,
    #[error("a run of NUL bytes stands here, as a crash or a broken copy leaves; if they are data, set `delimiter`")]
    NulRun,
    #[error("it has NUL bytes, which {0} cannot hold; a crash or a broken copy leaves them")]
    Nul(&'static str),
    #[error("some bytes are not valid UTF-8, as {0} must be; if it is in another encoding, save it again as UTF-8")]
    NotUtf8(&'static str),
    #[error("it holds {found}; set `format` to {format}")]
    OtherFormat { found: &'static str, format: &'static str },
    #[error("it holds a table; set `format` to csv for its rows, or to raw_text for one record with the whole text")]
    TableAsText,
    #[error("it is {found}, which cannot be read; {advice}")]
    Foreign { found: &'static str, advice: &'static str },
    #[error(
        "it is one object with an array at {0}; set `json.pointer` to {0} if the records are there, or to empty text if the object is the record"
    )]
    Wrapper(String),
    #[error("it is unclear which elements are the records, of {}; set `xml.record_element`", .0.join(", "))]
    UnclearElements(Vec<String>),
    #[error("the sheets {} have data; set `excel.sheet` to one of them, or to * for all", quoted(.0))]
    SeveralSheets(Vec<String>),
    #[error("only hidden sheets have data: {}; set `excel.sheet` to the one to read", quoted(.0))]
    OnlyHiddenSheets(Vec<String>),
    #[error(
        "the formula in cell {cell} of sheet {sheet:?} has no saved value; open the workbook in a spreadsheet program, and save it"
    )]
    Uncalculated { sheet: String, cell: String },
    #[error("the column {name:?} cannot be read: {cause}")]
    Column { name: String, cause: String },
    #[error("the name {0:?} stands twice, so one value would be lost")]
    RepeatedName(String),
    #[error("the header names {0:?} twice, so one value would be lost; set `columns` to give other names")]
    RepeatedColumn(String),
    #[error("there is no {kind} {name:?}, only {}", .known.join(", "))]
    NoSuch { kind: &'static str, name: String, known: Vec<String> },
    #[error("a quoted cell opens here and never closes; if quotes are plain text in this file, set `quote`")]
    OpenQuote,
    #[error("text follows the closing quote of a cell; if quotes are plain text in this file, set `quote`")]
    StrayQuote,
    #[error("a row has more than the limit of {MAX_COLUMNS} columns")]
    TooManyColumns,
    #[error("a record nests deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("a record holds more than the limit of {MAX_VALUES} values")]
    TooManyValues,
    #[error("the number {0} would be rounded; turn on serde_json's feature `arbitrary_precision` to keep it")]
    Inexact(String),
    /// A run with nothing to read would replace its output with nothing.
    #[error("there is nothing to read: {0}")]
    NothingToRead(&'static str),
    #[error("there is nothing to read: {0}; set `allow_empty` to take that for no records")]
    Empty(&'static str),
    #[error(
        "{0}; set `on_rewrite` to `read_all` if all its rows are new, or to `read_rest` to skip as many as were read; to read every file again, remove the bookmark and the output"
    )]
    Rewritten(&'static str),
    #[error(
        "its last row has grown since it was read, so the output has a cut value; set `on_rewrite` to `read_all` to get that row again in full, or to `read_rest` to go on after it"
    )]
    LastRowGrew,
    #[error(
        "it has replaced a file with another header, and this row could be a header or data; set `on_rewrite` to `read_all` if it is a header, or to `read_rest` if it is data"
    )]
    UnclearHeader,
    #[error(
        "it cannot be cleared away safely, since this system does not say whether a writer still has it open; set `closed_after_secs` to more than its writer's longest pause, or to 0 if files are renamed into place"
    )]
    UnknownWriter,
    #[error("cannot decrypt it: {0}")]
    Sealed(&'static str),
    /// A server refused, stalled or broke off.
    #[error("{0}")]
    Remote(String),
    #[error("nobody takes the records any more")]
    Abandoned,
}

fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}

fn second_header_advice(is_in_order: bool, setting: &str) -> String {
    if is_in_order {
        format!(", as when tables are joined; set `{setting}` to true to skip such rows, or to false if they are data")
    } else {
        format!("'s names in another order; split the table here, or set `{setting}` to false if the row is data")
    }
}

impl Problem {
    /// The file source's setting that is most likely to help.
    #[cfg(feature = "cli")]
    pub(crate) fn setting(&self) -> Option<&'static str> {
        Some(match self {
            Self::UnknownFormat | Self::OtherFormat { .. } | Self::TableAsText => "format",
            Self::Undecodable(_) | Self::UnmarkedUtf16 => "csv.encoding",
            Self::AmbiguousDelimiter(..) | Self::NulRun => "csv.delimiter",
            Self::Title(_) | Self::Ragged { .. } | Self::TitleOrHeader { skip: "skip_lines", .. } => "csv.skip_lines",
            Self::SecondHeader { setting: "ignore_repeated_headers", .. } => "csv.ignore_repeated_headers",
            Self::Empty(_) => "allow_empty",
            Self::SpacedCells => "csv.trim",
            Self::BlankOrEmpty => "csv.ignore_blank_lines",
            Self::OpenQuote | Self::StrayQuote => "csv.quote",
            Self::Wrapper(_) => "json.pointer",
            Self::UnclearElements(_) => "xml.record_element",
            Self::SeveralSheets(_) | Self::OnlyHiddenSheets(_) => "excel.sheet",
            Self::TitleOrHeader { skip: setting, .. }
            | Self::SecondHeader { setting, .. }
            | Self::TooLarge { setting, .. } => setting,
            _ => return None,
        })
    }

    pub(crate) fn at(self, line: u64) -> SourceError {
        // Where a connection broke says nothing of the file.
        SourceError { line: Some(line).filter(|_| !matches!(self, Self::Remote(_))), ..self.into() }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> SourceError {
        SourceError::from(self).in_file(file)
    }

    pub(super) fn malformed<E: fmt::Display>(format: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::Malformed { format, cause: cause.to_string() }
    }

    pub(super) fn past_object_limit(what: &'static str, limit: u64) -> Self {
        Self::TooLarge { what, setting: "max_object_bytes", limit }
    }
}

impl SourceError {
    /// Names the file, unless one is named already.
    pub(crate) fn in_file(self, file: impl fmt::Display) -> Self {
        if self.file.is_empty() { Self { file: file.to_string(), ..self } } else { self }
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => write!(out, "{}", self.problem),
            (file, None) => write!(out, "{file}: {}", self.problem),
            (file, Some(line)) => write!(out, "{file}, line {line}: {}", self.problem),
        }
    }
}

impl std::error::Error for SourceError {}

impl From<io::Error> for Problem {
    /// A reader in this module carries its problem inside an `io::Error`.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<Problem> for SourceError {
    fn from(problem: Problem) -> Self {
        Self { file: String::new(), line: None, problem }
    }
}

impl From<io::Error> for SourceError {
    fn from(error: io::Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<SourceError> for FaucetError {
    fn from(error: SourceError) -> Self {
        match error.problem {
            Problem::Config(_) => Self::Config(error.to_string()),
            _ => Self::Source(error.to_string()),
        }
    }
}
