//! Inspects a file that is about to be appended to, once a run.

use std::io::{self, BufRead, Read};

use faucet_core::compression::Compression;

use super::scan::Scanner;
use super::{AppendProblem, CsvSinkConfig, MAX_COLUMNS, SinkError};
use crate::common::bom::{BOM, split_bom};
use crate::common::charset::Charset;
use crate::common::csv_settings::first_repeated;
use crate::file::Output;

const MAX_FIRST_ROW_BYTES: usize = 64 << 20;
const SIGNATURES: [(&[u8], &str); 3] = [(b"\x1f\x8b", "gzip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"PK\x03\x04", "zip")];

/// The form of the text that new rows will follow. The default is that of an empty file.
#[derive(Debug, Default)]
pub(crate) struct Existing {
    /// Whether there is any text, be it only a byte order mark.
    pub has_text: bool,
    /// The cells in the first row that is not blank; 0 if there is none.
    pub width: usize,
    pub line_ending: Option<&'static [u8]>,
    pub lacks_last_ending: bool,
    first_row: Vec<u8>,
}

impl Existing {
    /// Describes the text that `output` found.
    pub fn of(output: &Output, config: &CsvSinkConfig) -> Result<Self, SinkError> {
        let file = config.file_options();
        let problem = match output.found().and_then(|bytes| Self::inspect(bytes, config)) {
            Ok(Ok(existing)) => return Ok(existing),
            Ok(Err(problem)) => problem,
            Err(error) if error.raw_os_error().is_some() => return Err(SinkError::io(&file.path)(error)),
            Err(error) => {
                let codec = if file.codec == Compression::Gzip { "gzip" } else { "zstd" };
                AppendProblem::BadCompression { codec, cause: error.to_string() }
            }
        };
        Err(SinkError::Append { path: file.path, problem })
    }

    /// Reads `bytes` to their end. The outer error is the reader's.
    fn inspect(mut bytes: impl Read + Send, config: &CsvSinkConfig) -> io::Result<Result<Self, AppendProblem>> {
        let mut start = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut start)?;
        if let Some(problem) = foreign_start(&start, config.encoding) {
            return Ok(Err(problem));
        }
        let (bom, mut text) = split_bom(config.encoding.decode(start.chain(bytes)))?;
        let mut found = Self { has_text: !bom.is_empty(), ..Self::default() };
        let mut scanner = Scanner::new(config.delimiter);
        let (mut rows, mut first_long_row) = (0, None);
        loop {
            let chunk = text.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            found.has_text = true;
            if rows == 1 && found.line_ending.is_none() {
                found.line_ending = Some(if chunk[0] == b'\n' { b"\r\n" } else { b"\r" });
            }
            let row_end = scanner.row_end(chunk);
            let (end, cells) = row_end.unwrap_or((chunk.len(), 0));
            if rows == 0 {
                found.first_row.extend_from_slice(&chunk[..end]);
                found.width = cells;
                found.line_ending = (cells > 0 && chunk[end] == b'\n').then_some(b"\n");
                if found.first_row.len() > MAX_FIRST_ROW_BYTES {
                    return Ok(Err(AppendProblem::HugeHeader));
                }
            }
            rows += u64::from(cells > 0);
            if cells > found.width {
                first_long_row.get_or_insert((rows, cells));
            }
            text.consume(end + usize::from(row_end.is_some()));
        }
        Ok(found.conclude(&scanner, rows, first_long_row))
    }

    fn conclude(mut self, last: &Scanner, rows: u64, long_row: Option<(u64, usize)>) -> Result<Self, AppendProblem> {
        if last.in_quotes {
            return Err(AppendProblem::OpenQuote(rows + 1));
        }
        match rows {
            0 => self.width = last.cells,
            _ => self.line_ending = self.line_ending.or(Some(b"\r")),
        }
        self.lacks_last_ending = last.cells > 0;
        let width = self.width;
        if let Some((row, cells)) = long_row.or((last.cells > width).then_some((rows + 1, last.cells))) {
            return Err(AppendProblem::LongRow { row, cells, width });
        }
        if self.lacks_last_ending && last.cells < width {
            return Err(AppendProblem::ShortLastRow { row: rows + 1, cells: last.cells, width });
        }
        if width > MAX_COLUMNS { Err(AppendProblem::HugeHeader) } else { Ok(self) }
    }

    /// The first row, read as column names.
    pub(super) fn header(&self, delimiter: u8) -> Result<Vec<String>, AppendProblem> {
        // The reader drops one byte order mark, and the file's own is already gone.
        let text = [BOM, &self.first_row].concat();
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&text[..]);
        let names = reader.headers().map_err(|_| AppendProblem::NotUtf8)?;
        let names: Vec<String> = names.iter().map(str::to_owned).collect();
        match first_repeated(&names) {
            Some(name) => Err(AppendProblem::RepeatedColumn(name.clone())),
            None => Ok(names),
        }
    }

    /// A usual delimiter that would split a first row which the configured one leaves as one cell.
    pub(super) fn other_delimiter(&self, configured: u8) -> Option<u8> {
        let splits = |delimiter: u8| {
            let mut scanner = Scanner::new(delimiter);
            scanner.row_end(&self.first_row);
            scanner.cells > 1
        };
        let usual = *b",;\t|\x1f\x01";
        usual.into_iter().find(|&delimiter| self.width == 1 && delimiter != configured && splits(delimiter))
    }
}

/// Why a file that starts with these bytes is not text in `charset`.
fn foreign_start(start: &[u8], charset: Charset) -> Option<AppendProblem> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        return Some(AppendProblem::NotPlain(kind));
    }
    match Charset::of_bom(start) {
        Some(found) => (found != charset).then(|| AppendProblem::NotPlain(found.name())),
        None => (charset.is_utf16() && !start.is_empty()).then(|| AppendProblem::NoBom(charset.name())),
    }
}
