//! Reads on in a JSON Lines file, up to the end of its last whole record.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};
use std::sync::{Arc, Mutex, MutexGuard};

use faucet_core::compression::CompressionConfig;
use serde::de::IgnoredAny;

use super::outlet::Outlet;
use super::reading::Subject;
use crate::Charset;
use crate::common::mutex::lock;
use crate::connectors::source::csv::Position;
use crate::connectors::source::format::{self, Body};
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Format, ReadOptions, SourceError};

const PIECE_BYTES: u64 = 256 << 10;

/// Shared with the format's reader, which takes its input for good.
#[derive(Clone)]
pub struct JsonLines(Arc<Mutex<WholeLines>>);

struct WholeLines {
    text: Bytes,
    /// Lines that the format's reader has yet to take, and the start of the one after them.
    ready: Cursor<Vec<u8>>,
    unfinished: Vec<u8>,
    /// After `ready`.
    position: Position,
    max_line_bytes: u64,
    has_ended: bool,
    /// Why compressed text stopped in the middle of a member.
    cut: Option<io::Error>,
}

impl JsonLines {
    /// `None` if the text before `position` is no longer the same.
    pub fn open(subject: Subject<'_>, content: Bytes, position: Option<Position>) -> io::Result<Option<Self>> {
        let mut text = input::text(content, Charset::UTF_8)?.0;
        let position = position.unwrap_or(Position { offset: 0, line: 1, crc: 0 });
        if super::look::checksum(text.by_ref().take(position.offset))? != (position.offset, position.crc) {
            return Ok(None);
        }
        Ok(Some(Self(Arc::new(Mutex::new(WholeLines {
            text,
            ready: Cursor::default(),
            unfinished: Vec::new(),
            position,
            max_line_bytes: subject.reading.options.row_limit(),
            has_ended: false,
            cut: None,
        })))))
    }

    pub fn position(&self) -> Position {
        self.lines().position
    }

    /// Sends every whole line.
    pub fn send_lines(&self, subject: Subject<'_>, outlet: &Outlet<'_>) -> Result<(), SourceError> {
        self.send(subject, outlet, self.position().line)
    }

    /// Sends a last line that has no ending if it is whole, and says whether the file has been read to its end.
    pub fn end(
        &self,
        subject: Subject<'_>,
        outlet: &Outlet<'_>,
        is_final: &dyn Fn(bool) -> io::Result<bool>,
    ) -> Result<bool, SourceError> {
        let mut lines = self.lines();
        if let Some(cut) = lines.cut.take() {
            return if is_final(true)? { Err(cut.into()) } else { Ok(false) };
        }
        let last = lines.unfinished.trim_ascii();
        if last.is_empty() {
            return Ok(true);
        }
        // A number may lack digits, but a value that has been closed cannot go on.
        let is_closed = last.ends_with(b"}") && serde_json::from_slice::<IgnoredAny>(last).is_ok();
        if !is_closed && !is_final(false)? {
            return Ok(false);
        }
        let (line, length) = (lines.position.line, lines.unfinished.len());
        lines.pass_on(length);
        drop(lines);
        self.send(subject, outlet, line).map(|()| true)
    }

    fn send(&self, subject: Subject<'_>, outlet: &Outlet<'_>, first_line: u64) -> Result<(), SourceError> {
        // Blank lines stand in for those that were read, so that an error names the right line.
        let text = io::repeat(b'\n').take(first_line.saturating_sub(1)).chain(self.clone());
        let options = ReadOptions { compression: CompressionConfig::None, ..subject.reading.options.clone() };
        format::read(Body::Stream(Box::new(text)), subject.name, Format::JsonLines, &options, outlet).map(drop)
    }

    fn lines(&self) -> MutexGuard<'_, WholeLines> {
        lock(&self.0)
    }
}

impl Read for JsonLines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut lines = self.lines();
        while lines.ready.fill_buf()?.is_empty() && !lines.has_ended {
            lines.read_piece()?;
        }
        lines.ready.read(buffer)
    }
}

impl WholeLines {
    fn read_piece(&mut self) -> io::Result<()> {
        let had = self.unfinished.len();
        self.unfinished.reserve(PIECE_BYTES as usize);
        match self.text.by_ref().take(PIECE_BYTES).read_to_end(&mut self.unfinished) {
            Ok(count) => self.has_ended = (count as u64) < PIECE_BYTES,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => (self.has_ended, self.cut) = (true, Some(error)),
            Err(error) => return Err(error),
        }
        match memchr::memrchr(b'\n', &self.unfinished[had..]) {
            Some(at) => self.pass_on(had + at + 1),
            // The format's reader refuses it.
            None if self.unfinished.len() as u64 > self.max_line_bytes => self.pass_on(self.unfinished.len()),
            None => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, count: usize) {
        let rest = self.unfinished.split_off(count);
        let lines = std::mem::replace(&mut self.unfinished, rest);
        let mut crc = crc32fast::Hasher::new_with_initial(self.position.crc);
        crc.update(&lines);
        self.position = Position {
            offset: self.position.offset + count as u64,
            line: self.position.line + memchr::memchr_iter(b'\n', &lines).count() as u64,
            crc: crc.finalize(),
        };
        self.ready = Cursor::new(lines);
    }
}
