//! JSON Lines: a record on each line that is not blank.

use std::io::{BufRead, BufReader, Read};

use super::batch::Lines;
use crate::Charset;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError};

pub fn read_lines(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let mut text = BufReader::with_capacity(32 << 10, input::text_of_records(bytes, Charset::UTF_8)?.0);
    let (mut lines, limit) = (Lines::default(), job.options.row_limit());
    for line in 1.. {
        let start = lines.text.len();
        let read = text.by_ref().take(limit.saturating_add(2)).read_until(b'\n', &mut lines.text);
        let read = read.map_err(|error| Problem::from(error).at(line))?;
        if read == 0 {
            break;
        }
        let record = lines.text[start..].trim_ascii_end();
        let length = record.len();
        if length as u64 > limit || read as u64 > limit && !lines.text.ends_with(b"\n") {
            return Err(Problem::past_object_limit("this line", limit).at(line));
        }
        if let Some(found) = document_on(record.trim_ascii_start()) {
            return Err(Problem::OtherFormat { found, format: "json_array" }.at(line));
        }
        lines.text.truncate(start + length);
        if length > 0 {
            lines.end_record(Some(line), job)?;
        }
    }
    Ok(job.send(lines)?)
}

/// What a line holds or opens, if that is a whole document and not one record.
#[inline]
fn document_on(line: &[u8]) -> Option<&'static str> {
    match line {
        b"{" => Some("JSON that is spread over lines"),
        [b'[', items @ ..] if matches!(items.trim_ascii_start(), [] | [b']'] | [b'{', ..]) => Some("a JSON array"),
        _ => None,
    }
}
