//! JSON Lines and JSON arrays. Records stay text until someone wants them as values.

use std::io::{BufRead, BufReader, Read};

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Job;
use super::json_value::Parser;
use super::record_limit::RecordLimit;
use crate::Charset;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError, weight};

const BUFFER_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Lines {
    /// One record a line, with no blank line.
    pub text: Vec<u8>,
    /// Where each line's LF is, and which line of the file it was, if it was one.
    ends: Vec<(usize, Option<u64>)>,
    /// How many records of the file came before these.
    preceding: u64,
    weight: usize,
}

impl Lines {
    fn each(&self, mut take: impl FnMut(&[u8]) -> Result<(), Problem>) -> Result<(), SourceError> {
        let mut start = 0;
        for (&(end, line), number) in self.ends.iter().zip(self.preceding + 1..) {
            take(&self.text[start..end]).map_err(|problem| match line {
                Some(line) => problem.at(line),
                None => Problem::malformed("JSON")(format!("in record {number}, {problem}")).into(),
            })?;
            start = end + 1;
        }
        Ok(())
    }

    /// Takes the text so far as one more record, and sends a full batch.
    pub fn end_record(&mut self, line: Option<u64>, job: &mut Job<'_>) -> Result<(), Problem> {
        let start = self.ends.last().map_or(0, |(end, _)| end + 1);
        self.weight += weight::of_json(&self.text[start..]);
        self.ends.push((self.text.len(), line));
        self.text.push(b'\n');
        if !job.is_page_full(self.count(), self.weight) {
            return Ok(());
        }
        let (text, preceding) = (Vec::with_capacity(self.text.len() * 9 / 8), self.preceding + self.count() as u64);
        job.send(std::mem::replace(self, Self { text, preceding, weight: 0, ends: Vec::with_capacity(self.count()) }))
    }
}

impl Batch for Lines {
    fn count(&self) -> usize {
        self.ends.len()
    }

    fn weight(&self) -> usize {
        self.weight
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let (mut parser, mut records) = (Parser::default(), Vec::with_capacity(self.count()));
        self.each(|line| parser.parse(line).map(|record| records.push(record)))?;
        Ok(records)
    }

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        self.each(super::json_value::check)?;
        Ok(self.text)
    }
}

pub fn read_lines(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let mut text = BufReader::with_capacity(BUFFER_BYTES, input::text(bytes, Charset::UTF_8)?.0);
    let (mut lines, limit) = (Lines::default(), job.options.row_limit());
    for line in 1.. {
        let start = lines.text.len();
        let read = text.by_ref().take(limit.saturating_add(2)).read_until(b'\n', &mut lines.text);
        let (read, length) =
            (read.map_err(|error| Problem::from(error).at(line))?, lines.text[start..].trim_ascii_end().len());
        if length as u64 > limit || read as u64 > limit && !lines.text.ends_with(b"\n") {
            return Err(Problem::past_object_limit("this line", limit).at(line));
        }
        lines.text.truncate(start + length);
        match (read, length) {
            (0, _) => break,
            (_, 0) => {}
            _ => lines.end_record(Some(line), job)?,
        }
    }
    Ok(job.send(lines)?)
}

pub fn read_array(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let limit = RecordLimit::new(job.options.row_limit());
    let mut text = BufReader::with_capacity(BUFFER_BYTES, limit.watch(input::text(bytes, Charset::UTF_8)?.0));
    let is_array = text.fill_buf()?.trim_ascii_start().starts_with(b"[");
    let mut json = serde_json::Deserializer::from_reader(text);
    let mut records = Records { job, limit, lines: Lines::default(), failure: None };
    let result = if is_array {
        json.deserialize_seq(&mut records).and_then(|()| json.end())
    } else {
        json.into_iter::<Box<RawValue>>().try_for_each(|record| records.add(&record?))
    };
    match (result, records.failure) {
        (_, Some(problem)) => Err(problem.into()),
        (Err(error), _) if error.is_io() => Err(std::io::Error::from(error).into()),
        (Err(error), _) => Err(Problem::malformed("JSON")(error).into()),
        (Ok(()), _) if !is_array && records.lines.preceding == 0 && records.lines.ends.is_empty() => {
            Err(Problem::malformed("JSON")("the file is empty").into())
        }
        (Ok(()), _) => Ok(records.job.send(records.lines)?),
    }
}

struct Records<'a, 'b> {
    job: &'a mut Job<'b>,
    limit: RecordLimit,
    lines: Lines,
    /// Kept apart, since serde's errors are only text.
    failure: Option<Problem>,
}

impl Records<'_, '_> {
    fn add<E: de::Error>(&mut self, record: &RawValue) -> Result<(), E> {
        let (mut in_string, mut is_escaped, text) = (false, false, record.get().as_bytes());
        let mut is_kept = |byte: &&u8| {
            in_string ^= **byte == b'"' && !is_escaped;
            is_escaped = **byte == b'\\' && !is_escaped;
            in_string || !byte.is_ascii_whitespace()
        };
        match memchr::memchr2(b'\n', b'\r', text) {
            Some(_) => self.lines.text.extend(text.iter().filter(&mut is_kept)),
            None => self.lines.text.extend_from_slice(text),
        }
        self.limit.start_record();
        self.failure = self.lines.end_record(None, self.job).err();
        if self.failure.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

impl<'de> Visitor<'de> for &mut Records<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an array of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(record) = items.next_element::<Box<RawValue>>()? {
            self.add(&record)?;
        }
        Ok(())
    }
}
