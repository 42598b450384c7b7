//! A place in a file of any format, and reading on from it.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::time::Duration;

use faucet_core::compression::Compression;

use super::csv_rows;
use super::json_lines::JsonLines;
use super::ledger::Mark;
use super::look::{Look, checksum};
use super::outlet::{DryRun, Outlet, quietly};
use super::reading::Subject;
use crate::connectors::source::csv::{Position, Reader};
use crate::connectors::source::feed::decoding;
use crate::connectors::source::{Format, Problem, SourceError, format};

pub enum Cursor {
    Csv(Box<Reader>),
    JsonLines(JsonLines),
    /// Before a file of a format that can only be read whole.
    Start,
    End,
    /// Too little has been written to read any of it.
    Waiting,
}

impl Cursor {
    /// At `mark`, or `None` if what came before that is no longer in the file.
    pub fn open(subject: Subject<'_>, look: &Look, mark: &mut Mark) -> Result<Option<Self>, SourceError> {
        let is_read_whole = !subject.has_lines() || subject.reading.source.is_sealed();
        if is_read_whole && (look.length() == 0 || !look.has_settled(Duration::ZERO)?) {
            return Ok(Some(Self::Waiting));
        }
        let Some(position) = mark.position else { return Self::begin(subject, look, mark).map(Some) };
        match Self::resume(subject, look, mark, position) {
            // Only a failure of the system says nothing about the text.
            Err(SourceError { problem: Problem::Io(error), .. }) if error.raw_os_error().is_some() => Err(error.into()),
            Err(error @ SourceError { problem: Problem::Sealed(_), .. }) => Err(error),
            Err(_) => Ok(None),
            resumed => resumed,
        }
    }

    fn begin(subject: Subject<'_>, look: &Look, mark: &mut Mark) -> Result<Self, SourceError> {
        if !subject.has_lines() {
            return Ok(Self::Start);
        }
        if mark.heading.is_some() {
            // It had only its header, and may have been truncated since.
            mark.predecessor = mark.successor(false).predecessor;
        }
        if mark.predecessor.is_some() {
            mark.start.nuls = leading_nuls(subject, look)?;
        }
        let opened = if subject.format == Format::Csv {
            csv_rows::begin(subject, look, mark).map(|reader| reader.map(|reader| Self::Csv(reader.into())))
        } else {
            let lines = |content| JsonLines::open(subject, content, None).map_err(Problem::from);
            let lines = subject.content(look, mark.start.nuls).and_then(lines);
            lines.map(|lines| lines.map(Self::JsonLines)).map_err(SourceError::from)
        };
        match opened {
            Err(error) if may_mend(&error, look)? && !look.has_settled(subject.reading.settling_time)? => {
                Ok(Self::Waiting)
            }
            opened => Ok(opened?.unwrap_or(Self::Waiting)),
        }
    }

    fn resume(subject: Subject<'_>, look: &Look, mark: &Mark, position: Position) -> Result<Option<Self>, SourceError> {
        Ok(match subject.format {
            Format::Csv => {
                let mut reader = quietly(|| csv_rows::open(subject, look, mark))?;
                reader.skip_to(position)?.then(|| Self::Csv(reader.into()))
            }
            Format::JsonLines => {
                JsonLines::open(subject, subject.content(look, mark.start.nuls)?, Some(position))?.map(Self::JsonLines)
            }
            _ => (end_of(subject, look)? == position).then_some(Self::End),
        })
    }

    /// Sends whole records, in CSV no more than `limit`, and says whether more may follow.
    pub fn send(
        &mut self,
        subject: Subject<'_>,
        look: &Look,
        mark: &mut Mark,
        outlet: &Outlet<'_>,
        limit: usize,
    ) -> Result<bool, SourceError> {
        let mut has_more = false;
        match self {
            Self::Csv(reader) => has_more = csv_rows::send_rows(subject, reader, mark, outlet, limit)?,
            Self::JsonLines(lines) => lines.send_lines(subject, outlet)?,
            Self::Start => {
                let end = end_of(subject, look)?;
                let body = subject.reading.source.unseal(look.body()?)?;
                decoding(subject.name, || {
                    format::read(body, subject.name, subject.format, &subject.reading.options, outlet)
                })?;
                if look.again()?.status.stamp != look.status.stamp {
                    return Err(io::Error::other("it changed while it was being read; run again").into());
                }
                mark.position = Some(end);
            }
            Self::End | Self::Waiting => {}
        }
        if mark.position.is_some() {
            mark.predecessor = None;
        }
        Ok(has_more)
    }

    /// Deals with what follows the last line ending, and says whether the file has been read to its end.
    pub fn end(
        &mut self,
        subject: Subject<'_>,
        look: &Look,
        mark: &mut Mark,
        outlet: &Outlet<'_>,
        settling_time: Duration,
    ) -> Result<bool, SourceError> {
        // A compressed or sealed file says itself where it ends, unless it is cut off.
        let has_own_end = subject.reading.source.is_sealed() || subject.codec(look)? != Compression::None;
        let is_final = |is_cut_off: bool| {
            look.has_settled(if has_own_end && !is_cut_off { Duration::ZERO } else { settling_time })
        };
        match self {
            Self::Csv(reader) => {
                let has_ended = csv_rows::end(subject, reader, mark, outlet, &is_final)?;
                let has_no_row = mark.position.is_none() && mark.last_row.is_none();
                let has_whole_header = if has_own_end { has_ended } else { look.ends_a_line()? };
                if has_no_row && (!has_whole_header || reader.names().next().is_none()) {
                    mark.heading = None;
                    return Ok(has_ended && (look.length() == 0 || is_final(false)?));
                }
                Ok(has_ended)
            }
            Self::JsonLines(lines) => {
                let has_ended = lines.end(subject, outlet, &is_final)?;
                if lines.position().offset > 0 {
                    (mark.position, mark.predecessor) = (Some(lines.position()), None);
                }
                Ok(has_ended)
            }
            Self::Start | Self::End => Ok(true),
            Self::Waiting => Ok(look.length() == 0),
        }
    }
}

/// Reads a file from `mark` to its end without giving anything, and moves `mark` there.
/// Says whether it has one of the records of `earlier`, and then stops early.
pub fn dry_run(
    subject: Subject<'_>,
    look: &Look,
    mark: &mut Mark,
    earlier: &Mark,
    settling_time: Duration,
) -> Result<bool, SourceError> {
    let (feed, none_skipped) = (DryRun::new(earlier), Cell::new(0));
    let result = quietly(|| {
        let Some(mut cursor) = Cursor::open(subject, look, mark)? else { return Ok(()) };
        let outlet = Outlet::new(&feed, mark, &none_skipped);
        let read = cursor.send(subject, look, mark, &outlet, usize::MAX);
        let read = read.and_then(|_| cursor.end(subject, look, mark, &outlet, settling_time));
        outlet.close(mark);
        read.map(drop)
    });
    match feed.failure.take() {
        Some(error) => Err(error),
        None if feed.has_repeat.get() => Ok(true),
        None => result.map(|()| false),
    }
}

/// Whether the error may only mean that the file's first line is not all there yet.
fn may_mend(error: &SourceError, look: &Look) -> io::Result<bool> {
    Ok(match &error.problem {
        Problem::Io(error) => error.kind() == ErrorKind::UnexpectedEof,
        Problem::OpenQuote => error.line == Some(1),
        Problem::Undecodable(_) => !look.some_bytes(0, 64 << 10)?.contains(&b'\n'),
        _ => false,
    })
}

/// It is taken of the content, so that compressing a file does not make it another.
fn end_of(subject: Subject<'_>, look: &Look) -> Result<Position, Problem> {
    let limited = |bytes| crate::connectors::source::input::limited(bytes, subject.reading.options.file_limit());
    let content = subject.content(look, 0)?;
    let (offset, crc) = checksum(if subject.codec(look)? == Compression::None { content } else { limited(content) })?;
    Ok(Position { offset, line: 1, crc })
}

fn leading_nuls(subject: Subject<'_>, look: &Look) -> io::Result<u64> {
    let (mut bytes, mut count) = (BufReader::new(look.bytes_from(0)), 0);
    while let piece = bytes.fill_buf()?
        && let nuls @ 1.. = piece.iter().take_while(|byte| **byte == 0).count()
    {
        bytes.consume(nuls);
        count += nuls as u64;
    }
    // In UTF-16, half of the first character may be a NUL too.
    Ok(if subject.reading.options.csv.encoding.is_utf16() { count - count % 2 } else { count })
}
