//! Inspects a file that is about to be appended to, and refuses one that rows cannot safely follow (APPEND-6).

use std::io::{self, BufRead, Read};

use faucet_core::compression::Compression;

use super::scan::{Scanner, column_at_end};
use super::{AppendProblem, CsvSinkConfig, MAX_COLUMNS, SinkError};
use crate::common::bom::{BOM, split_bom};
use crate::common::charset::Charset;
use crate::common::csv_settings::first_repeated;
use crate::file::Output;

const MAX_FIRST_ROW_BYTES: usize = 64 << 20;
const USUAL_DELIMITERS: [u8; 6] = *b",;\t|\x1f\x01";
const SIGNATURES: [(&[u8], &str); 3] = [(b"\x1f\x8b", "gzip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"PK\x03\x04", "zip")];

/// The form of the text that new rows will follow. The default is that of an empty file.
#[derive(Debug, Default)]
pub(crate) struct Existing {
    /// Whether there is any text, be it only a byte order mark.
    pub has_text: bool,
    /// The cells in the first row that is not blank; 0 if there is none.
    pub width: usize,
    /// That row's.
    pub line_ending: Option<&'static [u8]>,
    /// Whether the last row is whole but has no line ending.
    pub lacks_last_ending: bool,
    first_row: Vec<u8>,
}

/// Why an inspection stopped.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Unfit(#[from] AppendProblem),
}

impl Existing {
    /// Describes the text that `output` found. Unless the file is sealed, it reads all of it, since only that shows
    /// an open quote at its end.
    pub fn of(output: &Output, config: &CsvSinkConfig) -> Result<Self, SinkError> {
        let file = config.file_options();
        let problem = match Self::inspect(output, config) {
            Ok(existing) => return Ok(existing),
            Err(Stop::Unfit(problem)) => problem,
            Err(Stop::Unreadable(error)) if error.raw_os_error().is_some() => {
                return Err(SinkError::io(&file.path)(error));
            }
            // An error that is not the system's is the decompressor's.
            Err(Stop::Unreadable(error)) => {
                let codec = if file.codec == Compression::Gzip { "gzip" } else { "zstd" };
                AppendProblem::BadCompression { codec, cause: error.to_string() }
            }
        };
        Err(SinkError::Append { path: file.path, problem })
    }

    fn inspect(output: &Output, config: &CsvSinkConfig) -> Result<Self, Stop> {
        let mut bytes = output.found()?;
        let mut start = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut start)?;
        check_start(&start, config.encoding)?;
        let (bom, mut text) = split_bom(config.encoding.decode(start.chain(bytes)))?;
        let has_text = !bom.is_empty() || !text.fill_buf()?.is_empty();

        let mut existing = Self { has_text, ..Self::default() };
        let mut scanner = Scanner::new(config.delimiter);
        existing.read_first_row(&mut text, &mut scanner)?;
        if !output.is_sealed() {
            existing.check_other_rows(&mut text, &mut scanner)?;
        }
        if existing.width > MAX_COLUMNS {
            return Err(AppendProblem::HugeHeader.into());
        }
        existing.lacks_last_ending = scanner.cells > 0;
        Ok(existing)
    }

    fn read_first_row(&mut self, text: &mut impl BufRead, scanner: &mut Scanner) -> Result<(), Stop> {
        loop {
            let chunk = text.fill_buf()?;
            if chunk.is_empty() {
                self.width = scanner.cells;
                return Ok(());
            }
            let part = scanner.next_part(chunk);
            self.first_row.extend_from_slice(part.text);
            if self.first_row.len() > MAX_FIRST_ROW_BYTES {
                return Err(AppendProblem::HugeHeader.into());
            }
            let (length, ending, cells) = (part.length(), part.ending, part.cells);
            text.consume(length);
            if let Some(cells) = cells {
                self.width = cells;
                self.line_ending = Some(match ending {
                    Some(b'\n') => b"\n",
                    _ if text.fill_buf()?.starts_with(b"\n") => b"\r\n",
                    _ => b"\r",
                });
                return Ok(());
            }
        }
    }

    /// Fails if the text ends inside a cell or in a short row, or has a row that is longer than the first.
    fn check_other_rows(&self, text: &mut impl BufRead, scanner: &mut Scanner) -> Result<(), Stop> {
        let width = self.width;
        // The number of the row that is being read.
        let mut row = if self.line_ending.is_some() { 2 } else { 1 };
        let mut long_row = None;
        loop {
            let chunk = text.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            let part = scanner.next_part(chunk);
            if let Some(cells) = part.cells {
                if cells > width {
                    long_row.get_or_insert(AppendProblem::LongRow { row, cells, width });
                }
                row += 1;
            }
            let length = part.length();
            text.consume(length);
        }
        // What the scanner still holds is a last row with no line ending.
        let cells = scanner.cells;
        let problem = match long_row {
            _ if scanner.in_quotes => AppendProblem::OpenQuote(row),
            Some(problem) => problem,
            None if cells > width => AppendProblem::LongRow { row, cells, width },
            None if cells > 0 && cells < width => AppendProblem::ShortLastRow { row, cells, width },
            None => return Ok(()),
        };
        Err(problem.into())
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
        if self.width != 1 {
            return None;
        }
        let splits = |delimiter: u8| column_at_end(&self.first_row, delimiter) > 0;
        USUAL_DELIMITERS.into_iter().find(|&delimiter| delimiter != configured && splits(delimiter))
    }
}

/// Fails unless a file that starts with these bytes can be text in `charset` (ENC-3).
fn check_start(start: &[u8], charset: Charset) -> Result<(), AppendProblem> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        return Err(AppendProblem::NotPlain(kind));
    }
    match Charset::of_bom(start) {
        Some(found) if found != charset => Err(AppendProblem::NotPlain(found.name())),
        None if charset.is_utf16() && !start.is_empty() => Err(AppendProblem::NoBom(charset.name())),
        _ => Ok(()),
    }
}
