//! Makes a whole mark of what a bookmark of version 1 knew, by reading the file again without giving its records.

use std::time::Duration;

use super::csv_rows;
use super::cursor::{Cursor, dry_run};
use super::ledger::{Mark, Version1};
use super::look::Look;
use super::outlet::quietly;
use super::reading::Subject;
use super::sample::Sample;
use crate::connectors::source::SourceError;
use crate::connectors::source::batch::{Batch, lines};

const ROWS_AT_ONCE: usize = 1000;

/// If `look` is no longer what was read, `mark` stays one of version 1, and learns only how many records that was.
pub fn upgrade(subject: Subject<'_>, look: &Look, mark: &mut Mark) -> Result<(), SourceError> {
    match mark.version_1 {
        None => {}
        Some(Version1::Position) => {
            let is_intact = Cursor::open(subject, look, &mut mark.clone())?.is_some();
            let counted = quietly(|| sample_rows(subject, look, mark));
            if is_intact {
                counted?;
                mark.version_1 = None;
            }
        }
        Some(Version1::Stamp(stamp)) => {
            let mut as_it_was = look.clone();
            as_it_was.status.stamp.bytes = stamp.bytes.min(look.length());
            // Without a path, it counts as finished, as it did then.
            as_it_was.path = None;
            let mut whole = Mark::default();
            let read = dry_run(subject, &as_it_was, &mut whole, &Mark::default(), Duration::ZERO);
            // A download's length was unknown if the server did not state it.
            let is_same_size = look.length() == stamp.bytes || look.path.is_none() && stamp.bytes == 0;
            if is_same_size && look.status.stamp.modified == stamp.modified {
                let is_read = read.is_ok() && look.length() == stamp.bytes;
                *mark = Mark { status: look.status, ..if is_read { whole } else { mark.clone() } };
            } else {
                mark.records = whole.records;
            }
        }
    }
    Ok(())
}

/// Counts and samples the rows that start before the mark's line.
fn sample_rows(subject: Subject<'_>, look: &Look, mark: &mut Mark) -> Result<(), SourceError> {
    (mark.records, mark.sample) = (0, Sample::default());
    let Some(position) = mark.position else { return Ok(()) };
    let Some(mut reader) = csv_rows::begin(subject, look, mark)? else { return Ok(()) };
    mark.records = mark.last_row.as_ref().map_or(0, |row| row.is_sent.into());
    while reader.position().line < position.line {
        let lines_left = usize::try_from(position.line - reader.position().line).unwrap_or(usize::MAX);
        let rows = reader.rows(ROWS_AT_ONCE.min(lines_left))?;
        let count = rows.lines().filter(|line| *line < position.line).count();
        if count == 0 {
            break;
        }
        let text = Box::new(rows).into_json_lines()?;
        let lines: Vec<&[u8]> = lines(&text).collect();
        let sample = Sample::of(Sample::places(count, mark.records <= 1).map(|place| lines[place]), mark.columns());
        mark.records += count as u64;
        mark.sample.extend(sample);
    }
    Ok(())
}
