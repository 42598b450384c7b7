//! Reads a file's rows in batches, and knows its place in the file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::header::Header;
use super::splitter::{Split, Splitter, line_endings};
use super::window::Window;
use super::{CsvOptions, Rows, delimiter};
use crate::Charset;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError, weight};

/// A place between rows. It counts decoded text, so it holds in compressed and UTF-16 files too.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Position {
    pub offset: u64,
    /// The line that starts there, from 1.
    pub line: u64,
    /// The CRC-32 of all the text before it.
    pub crc: u32,
}

pub struct Reader {
    name: String,
    options: CsvOptions,
    max_row_bytes: u64,
    charset: Charset,
    window: Window,
    splitter: Splitter,
    header: Arc<Header>,
    /// The cells in the first row, which `flexible` does not change.
    width: usize,
    line: u64,
    /// An LF here would be the rest of a CRLF.
    follows_cr: bool,
    /// The size of the last batch, as a guess at the next.
    capacity: (usize, usize),
    has_warned: bool,
}

impl Reader {
    /// Reads up to the first record.
    pub fn open(bytes: Bytes, name: &str, options: &CsvOptions, max_row_bytes: u64) -> Result<Self, SourceError> {
        let (text, charset) = input::text(bytes, options.encoding)?;
        let mut reader = Self {
            name: name.to_owned(),
            has_warned: false,
            options: options.clone(),
            max_row_bytes,
            charset,
            window: Window::new(text),
            splitter: Splitter::new(b',', None),
            header: Arc::default(),
            width: 0,
            line: 1,
            follows_cr: false,
            capacity: (0, 0),
        };
        reader.read_opening().map_err(|problem| problem.at(reader.line))?;
        Ok(reader)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.header.shape.keys()
    }

    /// A page of up to `count` rows that have their line ending. None at all means that only [`Self::last_row`] is left.
    pub fn rows(&mut self, count: usize) -> Result<Rows, SourceError> {
        let (text, ends) = (Vec::with_capacity(self.capacity.0), Vec::with_capacity(self.capacity.1));
        let mut rows = Rows { text, ends, ..self.no_rows() };
        while !weight::is_page_full(rows.count(), rows.weight(), count)
            && self.add_row(&mut rows, false).map_err(|problem| problem.at(self.line))?
        {}
        self.capacity = (rows.text.len() * 9 / 8, rows.ends.len());
        Ok(rows)
    }

    /// The row at the end that has no line ending, if there is one. It fails if the text broke off.
    /// The reader stays before that row, which may yet grow.
    pub fn last_row(&mut self) -> Result<Rows, SourceError> {
        if let Some(error) = self.window.failure.take() {
            self.window.failure = Some(error.kind().into());
            return Err(Problem::from(error).at(self.line));
        }
        let mut rows = self.no_rows();
        let (offset, line, follows_cr) = (self.window.offset(), self.line, self.follows_cr);
        let result = self.add_row(&mut rows, true).map_err(|problem| problem.at(self.line));
        self.window.back_to(offset);
        (self.line, self.follows_cr) = (line, follows_cr);
        result.map(|_| rows)
    }

    pub fn delimiter(&self) -> u8 {
        self.splitter.delimiter
    }

    /// Whether the text ended where its bytes did, and not in the middle of a compressed member.
    pub fn has_whole_text(&self) -> bool {
        self.window.failure.is_none()
    }

    /// Whether [`Self::go_on`] may be called. It may not where the bytes could have ended inside a character.
    pub fn can_go_on(&self) -> bool {
        self.has_whole_text() && (self.charset.is_utf8() || self.window.ahead().is_empty())
    }

    /// Continues with the bytes that were added after the end.
    pub fn go_on(&mut self, bytes: Bytes) {
        self.window.go_on(self.charset.decode(bytes));
    }

    /// Whether what stopped the text could mend as the file grows.
    pub fn may_be_unfinished(&self) -> bool {
        self.window.failure.is_none() || self.window.is_cut_off()
    }

    pub fn position(&self) -> Position {
        Position { offset: self.window.offset(), line: self.line, crc: self.window.hasher().finalize() }
    }

    /// Moves to `position`, and says whether the text before it is still the same.
    pub fn skip_to(&mut self, position: Position) -> Result<bool, SourceError> {
        while let Some(wanted @ 1..) = position.offset.checked_sub(self.window.offset()) {
            if self.window.ahead().is_empty() && !self.window.extend() {
                return self.window.failure.take().map_or(Ok(false), |error| Err(error.into()));
            }
            self.pass(wanted.min(self.window.ahead().len() as u64) as usize);
        }
        self.line = position.line;
        Ok(self.position() == position)
    }

    fn no_rows(&self) -> Rows {
        Rows { header: Arc::clone(&self.header), trims: self.options.trim, charset: self.charset, ..Rows::default() }
    }

    fn read_opening(&mut self) -> Result<(), Problem> {
        self.window.extend();
        if let [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] = self.window.ahead() {
            return Err(Problem::UnmarkedUtf16);
        }
        // Excel's own way to state the delimiter.
        let stated = match self.window.ahead() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
            _ => None,
        };
        while self.line <= self.options.skip_lines.max(stated.is_some().into()) && self.skip_line() {}
        while self.skip_blank_line() {}
        while memchr::memchr2(b'\r', b'\n', self.window.ahead()).is_none() && self.extend()? {}
        let (quote, named) = (self.options.quote_byte(), input::named_delimiter(&self.name));
        let recognised = || delimiter::recognise(self.window.ahead(), self.window.has_ended, quote, named);
        self.splitter = Splitter::new(self.options.delimiter.or(stated).map_or_else(recognised, Ok)?, quote);
        self.read_header()
    }

    fn read_header(&mut self) -> Result<(), Problem> {
        while let Some(split) = self.split(self.window.failure.is_none())? {
            let cells: Result<Vec<_>, _> = self.splitter.cells().map(str::from_utf8).collect();
            let cells = cells.map_err(|_| Problem::Undecodable(self.charset.name()))?;
            let is_empty = self.options.has_headers && !split.has_quote && self.splitter.text().is_empty();
            if !is_empty {
                self.header = Header::new(&cells, &self.options)?.into();
                self.width = self.header.width;
            }
            if self.options.has_headers {
                self.pass_row(&split);
            }
            if !is_empty {
                break;
            }
            while self.skip_blank_line() {}
        }
        Ok(())
    }

    /// Says whether there was a row or a blank line.
    #[inline]
    fn add_row(&mut self, rows: &mut Rows, may_lack_ending: bool) -> Result<bool, Problem> {
        let line = self.line;
        if self.skip_blank_line() {
            if !self.options.ignore_blank_lines {
                rows.ends.extend(self.header.leads.iter().map(|_| rows.text.len()));
                rows.rows.push((rows.ends.len(), line));
            }
            return Ok(true);
        }
        let Some(split) = self.split(may_lack_ending)? else { return Ok(false) };
        let (cells, base) = (self.splitter.ends().len(), rows.text.len());
        let is_spaces = || cells == 1 && !split.has_quote && self.splitter.text().trim_ascii().is_empty();
        let is_blank = cells != self.width && self.options.ignore_blank_lines && is_spaces();
        let is_empty = !split.has_quote && self.splitter.text().is_empty();
        if is_blank || is_empty && self.ignores_empty_row() {
            self.pass_row(&split);
            return Ok(true);
        }
        if cells != self.width && !self.options.flexible {
            return Err(Problem::Ragged { cells, width: self.width, delimiter: self.splitter.delimiter.into() });
        }
        if cells > self.header.width {
            self.header = self.header.widened(cells)?.into();
            rows.header = Arc::clone(&self.header);
        }
        if self.header.unnamed.is_empty() {
            rows.ends.extend(self.splitter.ends().iter().map(|end| base + end));
        } else {
            self.add_named_ends(rows)?;
        }
        if self.header.has_loose_end && cells == self.header.width && self.splitter.cells().last() == Some(b"") {
            rows.ends.pop();
        }
        rows.text.extend_from_slice(self.splitter.text());
        rows.rows.push((rows.ends.len(), line));
        self.pass_row(&split);
        Ok(true)
    }

    /// A sink writes a record of empty values just so, and only the user knows which this is.
    fn ignores_empty_row(&mut self) -> bool {
        if self.options.ignore_empty_rows.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            let (name, line) = (&self.name, self.line);
            tracing::warn!(
                "{name}, line {line}: a row of only delimiters is read as a record; `ignore_empty_rows` skips such rows"
            );
        }
        self.options.ignore_empty_rows == Some(true)
    }

    fn add_named_ends(&self, rows: &mut Rows) -> Result<(), Problem> {
        for (index, (cell, end)) in self.splitter.cells().zip(self.splitter.ends()).enumerate() {
            if self.header.unnamed.binary_search(&index).is_err() {
                rows.ends.push(rows.text.len() + end);
            } else if !cell.is_empty() {
                return Err(Problem::Unnamed { column: index + 1, setting: "`skip_lines`, or else `columns`" });
            }
        }
        Ok(())
    }

    #[inline]
    fn split(&mut self, may_lack_ending: bool) -> Result<Option<Split>, Problem> {
        while !self.window.ahead().is_empty() {
            match self.splitter.split(self.window.ahead(), may_lack_ending && self.window.has_ended)? {
                Some(split) => return self.check_size(split.length).map(|()| Some(split)),
                None if self.window.has_ended => break,
                None => drop(self.extend()?),
            }
        }
        Ok(None)
    }

    /// For a row that has not ended yet.
    fn extend(&mut self) -> Result<bool, Problem> {
        self.check_size(self.window.ahead().len()).map(|()| self.window.extend())
    }

    fn check_size(&self, row_bytes: usize) -> Result<(), Problem> {
        let is_within = row_bytes as u64 <= self.max_row_bytes;
        if is_within { Ok(()) } else { Err(Problem::past_object_limit("this row", self.max_row_bytes)) }
    }

    #[inline]
    fn pass_row(&mut self, split: &Split) {
        if split.has_quote {
            self.line += line_endings(&self.window.ahead()[..split.length]);
        }
        self.line += 1;
        self.pass(split.length + usize::from(split.has_ending));
    }

    #[inline]
    fn pass(&mut self, count: usize) {
        self.follows_cr = self.window.ahead()[..count].ends_with(b"\r");
        self.window.consume(count);
    }

    #[inline]
    fn next_byte(&mut self) -> Option<u8> {
        loop {
            match self.window.ahead().first().copied() {
                Some(b'\n') if self.follows_cr => self.pass(1),
                None if self.window.extend() => {}
                byte => return byte,
            }
        }
    }

    #[inline]
    fn skip_blank_line(&mut self) -> bool {
        matches!(self.next_byte(), Some(b'\r' | b'\n')) && self.skip_line()
    }

    fn skip_line(&mut self) -> bool {
        while let Some(byte) = self.next_byte() {
            self.pass(1);
            if matches!(byte, b'\r' | b'\n') {
                self.line += 1;
                return true;
            }
        }
        false
    }
}
