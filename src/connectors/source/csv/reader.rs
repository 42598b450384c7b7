//! Reads a file's header, and then its rows in batches.

use std::sync::Arc;

use super::delimiter;
use super::doubts::{Doubts, has_nul_run};
use super::header::Header;
use super::opening::{self, Top};
use super::options::CsvOptions;
use super::rows::Rows;
use super::splitter::Splitter;
use super::text::{Position, Text};
use crate::Charset;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError, names, signature, title, weight};

pub struct Reader {
    options: CsvOptions,
    charset: Charset,
    text: Text,
    splitter: Splitter,
    header: Arc<Header>,
    /// The cells in the first row, which `flexible` does not change.
    width: usize,
    doubts: Doubts,
    /// The size of the last batch, as a guess at the next.
    capacity: (usize, usize),
}

impl Reader {
    /// Reads up to the first record.
    pub fn open(bytes: Bytes, name: &str, options: &CsvOptions, max_row_bytes: u64) -> Result<Self, SourceError> {
        let (start, bytes) = input::glance(bytes, signature::SAMPLE_BYTES);
        opening::check_signature(&start, options)?;
        let (text, charset) = input::text_of_records(bytes, options.encoding)?;
        let mut reader = Self {
            options: options.clone(),
            charset,
            text: Text::new(text, max_row_bytes),
            splitter: Splitter::new(options.dialect(b',')),
            header: Arc::default(),
            width: 0,
            doubts: Doubts::new(name, options),
            capacity: (0, 0),
        };
        reader.read_opening(input::named_delimiter(name)).map_err(|problem| problem.at(reader.text.line))?;
        Ok(reader)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.header.shape.keys()
    }

    /// A page of up to `count` rows that have their line ending. None at all means that only [`Self::last_row`] is left.
    pub fn rows(&mut self, count: usize) -> Result<Rows, SourceError> {
        self.doubts.give_notices();
        let (text, ends) = (Vec::with_capacity(self.capacity.0), Vec::with_capacity(self.capacity.1));
        let mut rows = Rows { text, ends, ..self.no_rows() };
        while !weight::is_page_full(rows.count(), rows.weight(), count)
            && self.add_row(&mut rows, false).map_err(|problem| problem.at(self.text.line))?
        {}
        self.capacity = (rows.text.len() * 9 / 8, rows.ends.len());
        self.checked_for_nuls(rows)
    }

    /// The row at the end that has no line ending, if there is one. It fails if the text broke off.
    /// The reader stays before that row, which may yet grow.
    pub fn last_row(&mut self) -> Result<Rows, SourceError> {
        if let Some(error) = self.text.window.failure.take() {
            self.text.window.failure = Some(error.kind().into());
            return Err(Problem::from(error).at(self.text.line));
        }
        let (mut rows, mark) = (self.no_rows(), self.text.mark());
        let result = self.add_row(&mut rows, true).map_err(|problem| problem.at(self.text.line));
        self.text.back_to(mark);
        result.and_then(|_| self.checked_for_nuls(rows))
    }

    pub fn delimiter(&self) -> u8 {
        self.splitter.dialect.delimiter
    }

    /// Whether the text ended where its bytes did, and not in the middle of a compressed member.
    pub fn has_whole_text(&self) -> bool {
        self.text.window.failure.is_none()
    }

    /// Whether [`Self::go_on`] may be called. It may not where the bytes could have ended inside a character.
    pub fn can_go_on(&self) -> bool {
        self.has_whole_text() && (self.charset.is_utf8() || self.text.window.ahead().is_empty())
    }

    /// Continues with the bytes that were added after the end.
    pub fn go_on(&mut self, bytes: Bytes) {
        self.text.window.go_on(input::without_end_mark(self.charset.decode(bytes)));
    }

    /// Whether what stopped the text could mend as the file grows.
    pub fn may_be_unfinished(&self) -> bool {
        self.has_whole_text() || self.text.window.is_cut_off()
    }

    pub fn position(&self) -> Position {
        self.text.position()
    }

    /// Moves to `position`, and says whether the text before it is still the same.
    pub fn skip_to(&mut self, position: Position) -> Result<bool, SourceError> {
        self.doubts.drop_notices();
        Ok(self.text.skip_to(position)?)
    }

    fn no_rows(&self) -> Rows {
        Rows { header: Arc::clone(&self.header), trims: self.options.trims(), charset: self.charset, ..Rows::default() }
    }

    /// `named` is the delimiter that the file's extension stands for.
    fn read_opening(&mut self, named: Option<u8>) -> Result<(), Problem> {
        self.text.window.extend();
        let given = self.options.delimiter;
        let stated = opening::stated_delimiter(self.text.window.ahead());
        let has_sep_line = stated.is_some() && (given.is_none() || given == stated);
        while self.text.line <= self.options.skip_lines.max(has_sep_line.into()) && self.text.skip_line() {}
        self.text.skip_blank_lines();
        self.text.fill_line()?;
        let delimiter = match given.or(stated) {
            Some(delimiter) => delimiter,
            None => delimiter::recognise(self.text.window.ahead(), self.text.window.has_ended, &self.options, named)?,
        };
        self.splitter = Splitter::new(self.options.dialect(delimiter));
        if self.options.has_headers {
            self.skip_empty_rows();
            self.skip_title()?;
        }
        opening::check_spaces(self.text.window.ahead(), self.splitter.dialect, &self.options)?;
        self.read_header()
    }

    /// A row that cannot be parsed is left for the next step, since it may be a title.
    fn skip_empty_rows(&mut self) {
        while let Ok(Some(split)) = self.text.split(&mut self.splitter, self.text.window.failure.is_none())
            && !split.has_quoted_cell
            && self.splitter.text().is_empty()
        {
            self.text.pass_row(&split);
            self.text.skip_blank_lines();
        }
    }

    fn skip_title(&mut self) -> Result<(), Problem> {
        let window = &self.text.window;
        match opening::top(window.ahead(), window.has_ended, self.splitter.dialect, &self.options)? {
            Top::Header => {}
            Top::DoubtfulHeader => {
                self.doubts.add_notice("the first row is the header; if it is a title, set `skip_lines`")
            }
            Top::Title(bytes) => {
                self.text.pass_lines(bytes);
                self.doubts.add_notice(title::notice(format_args!("line {}", self.text.line), "detect_title"));
            }
        }
        Ok(())
    }

    fn read_header(&mut self) -> Result<(), Problem> {
        let may_lack_ending = self.has_whole_text();
        let Some(split) = self.text.split(&mut self.splitter, may_lack_ending)? else { return Ok(()) };
        if self.splitter.cells().any(has_nul_run) {
            self.doubts.accept_nuls(self.text.line)?;
        }
        let cells: Result<Vec<_>, _> = self.splitter.cells().map(str::from_utf8).collect();
        let cells = cells.map_err(|_| Problem::Undecodable(self.charset.name()))?;
        let has_margin = opening::has_margin(&self.text.window.ahead()[split.length..], self.delimiter());
        let renamed = |name: &str, new_name: &str| self.doubts.add_notice(names::repeated_notice(name, new_name));
        self.header = Header::new(&cells, has_margin, &self.options, renamed)?.into();
        self.width = self.header.names.len();
        if self.options.has_headers {
            self.doubts.learn_header(&self.splitter);
            self.text.pass_row(&split);
        }
        Ok(())
    }

    /// Says whether there was a row or a blank line.
    #[inline]
    fn add_row(&mut self, rows: &mut Rows, may_lack_ending: bool) -> Result<bool, Problem> {
        let line = self.text.line;
        if self.text.is_at_blank_line() {
            if !self.doubts.skips_blank_line(self.width)? {
                rows.push_empty(line);
            }
            return Ok(self.text.skip_line());
        }
        let Some(split) = self.text.split(&mut self.splitter, may_lack_ending)? else { return Ok(false) };
        let (cells, text) = (self.splitter.ends().len(), self.splitter.text());
        let is_blank =
            || cells == 1 && !split.has_quoted_cell && text.trim_ascii().iter().all(|byte| *byte == input::CTRL_Z);
        let is_skipped = cells != self.width && self.options.ignore_blank_lines != Some(false) && is_blank()
            || !split.has_quoted_cell && text.is_empty() && self.doubts.skips_empty_row(line)
            || self.doubts.skips_as_header(&self.splitter, line)?;
        if !is_skipped {
            if cells != self.width {
                self.accept_uneven_row(rows)?;
            }
            rows.push(&self.splitter, line, |column, name| self.doubts.note_unnamed(column, name, line));
        }
        self.text.pass_row(&split);
        Ok(true)
    }

    fn accept_uneven_row(&mut self, rows: &mut Rows) -> Result<(), Problem> {
        let cells = self.splitter.ends().len();
        if !self.options.flexible {
            if has_nul_run(self.splitter.text()) {
                self.doubts.accept_nuls(self.text.line)?;
            }
            return Err(Problem::Ragged { cells, width: self.width, delimiter: self.delimiter().into() });
        }
        if cells > self.header.names.len() {
            self.header = self.header.widened(cells)?.into();
            rows.header = Arc::clone(&self.header);
        }
        Ok(())
    }

    /// One search of the whole batch is far cheaper than one for each row.
    fn checked_for_nuls(&mut self, rows: Rows) -> Result<Rows, SourceError> {
        if has_nul_run(&rows.text)
            && let Some(line) = rows.first_line_with(has_nul_run)
        {
            self.doubts.accept_nuls(line).map_err(|problem| problem.at(line))?;
        }
        Ok(rows)
    }
}
