//! What is to be compared.

use std::io::{self, Read};

use crate::suite::judge::Dialect;

pub type Bytes = Box<dyn Read + Send>;

/// Text that can be read from its start more than once.
pub struct Input {
    pub name: String,
    pub open: Box<dyn Fn() -> io::Result<Bytes> + Send + Sync>,
}

pub struct Job<'a> {
    /// As JSON Lines.
    pub records: &'a Input,
    /// Whether the records' lines are those of the user's file, and so worth telling.
    pub has_own_lines: bool,
    /// The parts of the output, in order.
    pub outputs: &'a [Input],
    pub dialect: &'a Dialect,
    /// Without one, it is the dialect's, or else the one that the header shows.
    pub delimiter: Option<u8>,
    /// For files that have no header.
    pub columns: Option<&'a [String]>,
    pub is_ordered: bool,
}

/// Why there is no answer. An output that cannot be read is a finding instead.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error("{file}:{line}: the record {cause}")]
    Record { file: String, line: u64, cause: String },
    #[error("{file}: record {number} {cause}")]
    ConvertedRecord { file: String, number: u64, cause: String },
    #[error("{file}: cannot read past line {line}: {source}")]
    Read { file: String, line: u64, source: io::Error },
    /// The reader's own error, which names the file.
    #[error(transparent)]
    Source(io::Error),
    #[error("cannot use a temporary file for the rows that differ: {0}; TMPDIR names the folder")]
    Temporary(#[from] io::Error),
}

impl Input {
    pub fn of_bytes(name: &str, bytes: impl Into<std::sync::Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { name: name.to_owned(), open: Box::new(move || Ok(Box::new(io::Cursor::new(bytes.clone())))) }
    }
}

impl<'a> Job<'a> {
    /// In order, with a header, and with the records' own lines.
    pub fn new(records: &'a Input, outputs: &'a [Input], dialect: &'a Dialect) -> Self {
        Self { records, has_own_lines: true, outputs, dialect, delimiter: None, columns: None, is_ordered: true }
    }

    pub(super) fn bad_record(&self, number: u64, line: u64, cause: String) -> VerifyError {
        let file = self.records.name.clone();
        if self.has_own_lines {
            VerifyError::Record { file, line, cause }
        } else {
            VerifyError::ConvertedRecord { file, number, cause }
        }
    }

    pub(super) fn unreadable_records(&self, line: u64, source: io::Error) -> VerifyError {
        if self.has_own_lines {
            VerifyError::Read { file: self.records.name.clone(), line, source }
        } else {
            VerifyError::Source(source)
        }
    }
}
