//! Moves through a file's text by lines and rows, and knows its place.

use serde::{Deserialize, Serialize};

use super::splitter::{Split, Splitter, line_endings};
use super::window::Window;
use crate::connectors::source::Problem;
use crate::connectors::source::input::Bytes;

/// A place between rows. It counts decoded text, so it holds in compressed and UTF-16 files too.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Position {
    pub offset: u64,
    /// The line that starts there, from 1.
    pub line: u64,
    /// The CRC-32 of all the text before it.
    pub crc: u32,
}

pub struct Text {
    pub window: Window,
    pub line: u64,
    /// An LF here would be the rest of a CRLF.
    follows_cr: bool,
    max_row_bytes: u64,
}

/// A place that the text can go back to, as long as nothing more is read.
pub struct Mark {
    offset: u64,
    line: u64,
    follows_cr: bool,
}

impl Text {
    pub fn new(bytes: Bytes, max_row_bytes: u64) -> Self {
        Self { window: Window::new(bytes), line: 1, follows_cr: false, max_row_bytes }
    }

    pub fn position(&self) -> Position {
        Position { offset: self.window.offset(), line: self.line, crc: self.window.hasher().finalize() }
    }

    /// Moves to `position`, and says whether the text before it is still the same.
    pub fn skip_to(&mut self, position: Position) -> Result<bool, Problem> {
        while let Some(wanted @ 1..) = position.offset.checked_sub(self.window.offset()) {
            if self.window.ahead().is_empty() && !self.window.extend() {
                return self.window.failure.take().map_or(Ok(false), |error| Err(error.into()));
            }
            self.pass(wanted.min(self.window.ahead().len() as u64) as usize);
        }
        self.line = position.line;
        Ok(self.position() == position)
    }

    pub fn mark(&self) -> Mark {
        Mark { offset: self.window.offset(), line: self.line, follows_cr: self.follows_cr }
    }

    pub fn back_to(&mut self, mark: Mark) {
        self.window.back_to(mark.offset);
        (self.line, self.follows_cr) = (mark.line, mark.follows_cr);
    }

    /// Parses the row that is ahead, without passing it.
    #[inline]
    pub fn split(&mut self, splitter: &mut Splitter, may_lack_ending: bool) -> Result<Option<Split>, Problem> {
        while !self.window.ahead().is_empty() {
            match splitter.split(self.window.ahead(), may_lack_ending && self.window.has_ended)? {
                Some(split) => return self.check_size(split.length).map(|()| Some(split)),
                None if self.window.has_ended => break,
                None => drop(self.extend_row()?),
            }
        }
        Ok(None)
    }

    /// Reads on until a whole line is ahead, if one is left.
    pub fn fill_line(&mut self) -> Result<(), Problem> {
        while memchr::memchr2(b'\r', b'\n', self.window.ahead()).is_none() && self.extend_row()? {}
        Ok(())
    }

    #[inline]
    pub fn pass_row(&mut self, split: &Split) {
        self.line += split.inner_lines + 1;
        self.pass(split.length + usize::from(split.has_ending));
    }

    /// The next `bytes` are whole lines.
    pub fn pass_lines(&mut self, bytes: usize) {
        self.line += line_endings(&self.window.ahead()[..bytes]);
        self.pass(bytes);
    }

    #[inline]
    pub fn is_at_blank_line(&mut self) -> bool {
        matches!(self.next_byte(), Some(b'\r' | b'\n'))
    }

    pub fn skip_blank_lines(&mut self) {
        while self.is_at_blank_line() {
            self.skip_line();
        }
    }

    /// Says whether the line had an ending.
    pub fn skip_line(&mut self) -> bool {
        while let Some(byte) = self.next_byte() {
            self.pass(1);
            if matches!(byte, b'\r' | b'\n') {
                self.line += 1;
                return true;
            }
        }
        false
    }

    /// For a row that has not ended yet.
    fn extend_row(&mut self) -> Result<bool, Problem> {
        self.check_size(self.window.ahead().len()).map(|()| self.window.extend())
    }

    fn check_size(&self, row_bytes: usize) -> Result<(), Problem> {
        let is_within = row_bytes as u64 <= self.max_row_bytes;
        if is_within { Ok(()) } else { Err(Problem::past_object_limit("this row", self.max_row_bytes)) }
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
}
