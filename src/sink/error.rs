//! Every way in which the sink refuses a call.

use std::io;
use std::path::{Path, PathBuf};

use faucet_core::FaucetError;

use crate::common::csv_settings::NotADelimiter;
use crate::common::limits::{MAX_COLUMNS, MAX_NESTING};
use crate::file::OutputError;

/// Why the sink refused a call.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SinkError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The batch left no trace, and the sink takes later ones. `record` counts from 1 and is a line
    /// number for JSON text.
    #[error("cannot write to {}: record {record} of the batch {problem}", path.display())]
    Record { path: PathBuf, record: usize, problem: RecordProblem },
    #[error("cannot write to {}: no record of the first batch has a field, so there is no column", .0.display())]
    NoColumns(PathBuf),
    /// The batch left no trace, and the sink takes later ones.
    #[error("cannot write to {}: the field {field:?} holds {character:?}, which {encoding} lacks", path.display())]
    Unencodable { path: PathBuf, field: String, character: char, encoding: &'static str },
    /// The existing file is untouched.
    #[error("cannot append to {}: {problem}", path.display())]
    Append { path: PathBuf, problem: AppendProblem },
    #[error("cannot write to {}: another writer has it open", .0.display())]
    Locked(PathBuf),
    #[error("cannot write to {}: it is not a regular file", .0.display())]
    NotAFile(PathBuf),
    #[error("cannot write to {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    /// An earlier I/O error lost accepted rows, so nothing can succeed any more.
    #[error("the rows since the last flush were not written: {0}")]
    Failed(String),
    #[error("cannot write to {}: the run has finished", .0.display())]
    Finished(PathBuf),
}

impl SinkError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

impl From<OutputError> for SinkError {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::EmptyPath => ConfigError::EmptyPath.into(),
            OutputError::Locked(path) => Self::Locked(path),
            OutputError::NotAFile(path) => Self::NotAFile(path),
            OutputError::Io { path, source } => Self::Io { path, source },
            OutputError::Failed(cause) => Self::Failed(cause),
            OutputError::Closed(path) => Self::Finished(path),
        }
    }
}

impl From<SinkError> for FaucetError {
    fn from(error: SinkError) -> Self {
        match error {
            SinkError::Config(_) => Self::Config(error.to_string()),
            _ => Self::Sink(error.to_string()),
        }
    }
}

/// A setting that cannot be honoured.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    #[error("`path` is empty")]
    EmptyPath,
    #[error("{:?} cannot be the delimiter, since CSV gives it another meaning", char::from(*.0))]
    ReservedDelimiter(u8),
    #[error("{}", NotADelimiter(.0.clone()))]
    UnreadableDelimiter(String),
    #[error("with the encoding {0}, the delimiter must be an ASCII character")]
    WideDelimiter(&'static str),
    #[error("{0:?} is not a file's name, with no placeholders but ${{topic}}, ${{partition}} and ${{timestamp}}")]
    NamePattern(String),
    #[error("`columns` has {0} names, and needs from 1 to {MAX_COLUMNS}")]
    ColumnCount(usize),
    #[error("`columns` names {0:?} twice")]
    RepeatedColumn(String),
}

/// What is wrong with one record.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordProblem {
    #[error("is {0}, not a JSON object")]
    NotAnObject(&'static str),
    #[error("is not valid JSON: {cause} at column {column}")]
    InvalidJson { cause: String, column: usize },
    #[error("has fields that are not columns: {}; on_unknown_field `widen` would add them", listed(.0))]
    LateFields(Vec<String>),
    #[error("has the key {0:?} twice, so one value would be lost")]
    RepeatedKey(String),
    #[error("has the field {0:?}, which a spreadsheet would show under another column's name")]
    ClashingName(String),
    #[error("would take the file past the limit of {MAX_COLUMNS} columns")]
    TooManyColumns,
    #[error("nests deeper than the limit of {MAX_NESTING}")]
    TooDeep,
}

/// Why rows cannot safely be added to an existing file. Rows count from 1, the header included.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AppendProblem {
    #[error("its header seems to use the delimiter {:?}, not {:?}", char::from(*found), char::from(*configured))]
    OtherDelimiter { found: u8, configured: u8 },
    #[error("its header names the column {0:?} twice")]
    RepeatedColumn(String),
    #[error("its header lacks {0:?}, which `columns` names")]
    MissingColumn(String),
    #[error("its header is not text in the configured encoding")]
    NotUtf8,
    #[error("its first row is past the limit of {MAX_COLUMNS} columns or 64 MiB")]
    HugeHeader,
    #[error("it ends inside a quoted cell that opens in row {0}")]
    OpenQuote(u64),
    #[error("its last row, row {row}, has {cells} of {width} cells and no line ending, so it may have been cut")]
    ShortLastRow { row: u64, cells: usize, width: usize },
    #[error(
        "row {row} has {cells} cells and the first row has {width}: is there a title above the header, or another delimiter?"
    )]
    LongRow { row: u64, cells: usize, width: usize },
    #[error("its rows have {width} cells, the new ones have {cells}, and there is no header to match them by")]
    OtherWidth { cells: usize, width: usize },
    #[error("it does not start as a {0} file does, with a byte order mark")]
    NoBom(&'static str),
    #[error("it holds {0} data, not plain text in the configured encoding")]
    NotPlain(&'static str),
    #[error("it is not whole and valid {codec}: {cause}")]
    BadCompression { codec: &'static str, cause: String },
}

/// Quoted names with commas between.
pub(super) fn listed(names: &[String]) -> String {
    names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}
