//! A JSON document: an array of records, one that `json.pointer` leads to, or records one after another.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::batch::Lines;
use super::{pointer, value};
use crate::Charset;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::format::record_limit::RecordLimit;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError};

type Parser<R> = serde_json::Deserializer<serde_json::de::IoRead<R>>;

pub fn read_document(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let (first, text) = first_symbol(input::text_of_records(bytes, Charset::UTF_8)?.0)?;
    let limit = RecordLimit::new(job.options.row_limit());
    let text = limit.watch(Checked { text, unfinished: Vec::new(), line: 1 });
    let mut json = serde_json::Deserializer::from_reader(BufReader::with_capacity(256 << 10, text));
    let pointer = job.options.json.pointer.as_deref();
    let mut records = Records { job, limit, lines: Lines::default(), failure: None };
    let result = match (first, pointer::steps(pointer.unwrap_or_default()).as_slice()) {
        (None, _) => return Err(Problem::malformed("JSON")("the file is empty").into()),
        (Some(b'['), []) => json.deserialize_seq(&mut records).and_then(|()| json.end()),
        (_, []) => records.add_each_value(json, pointer.is_none()),
        (_, steps) => records.add_from_each_value(json, steps),
    };
    match (result, records.failure) {
        (_, Some(problem)) => Err(problem.into()),
        (Err(error), _) if error.is_io() => Err(io::Error::from(error).downcast().unwrap_or_else(SourceError::from)),
        (Err(error), _) => Err(Problem::malformed("JSON")(error).into()),
        (Ok(()), _) => Ok(records.job.send(records.lines)?),
    }
}

/// The first byte that is not white space, and the text again with the same lines.
fn first_symbol(text: Bytes) -> io::Result<(Option<u8>, Bytes)> {
    let (mut text, mut lines) = (BufReader::new(text), 0);
    loop {
        let ahead = text.fill_buf()?;
        let (first, length) = (ahead.trim_ascii_start().first().copied(), ahead.len());
        if first.is_some() || length == 0 {
            return Ok((first, Box::new(io::repeat(b'\n').take(lines).chain(text))));
        }
        lines += memchr::memchr_iter(b'\n', ahead).count() as u64;
        text.consume(length);
    }
}

/// Fails at bytes that no JSON has, which the parser would report as some fault of syntax.
struct Checked {
    text: Bytes,
    /// The start of a character that the last read cut in two.
    unfinished: Vec<u8>,
    line: u64,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let mut text = std::mem::take(&mut self.unfinished);
        text.extend_from_slice(&buffer[..count]);
        if let Err(error) = simdutf8::compat::from_utf8(&text)
            && error.error_len().is_none()
        {
            self.unfinished = text.split_off(error.valid_up_to());
        }
        if value::fault_of_bytes(&text).is_some() {
            let mut lines = text.split(|byte| *byte == b'\n').zip(self.line..);
            let fault = lines.find_map(|(text, line)| Some(value::fault_of_bytes(text)?.at(line)));
            return Err(io::Error::other(fault.unwrap_or(Problem::NotUtf8("JSON").into())));
        }
        self.line += memchr::memchr_iter(b'\n', &text).count() as u64;
        Ok(count)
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
    fn add_each_value(&mut self, json: Parser<impl Read>, may_be_wrapper: bool) -> serde_json::Result<()> {
        let mut values = json.into_iter::<Box<RawValue>>().peekable();
        let Some(first) = values.next().transpose()? else { return Ok(()) };
        self.limit.start_record();
        if may_be_wrapper
            && values.peek().is_none()
            && let Some(pointer) = pointer::wrapped_array(first.get().as_bytes())
        {
            return Err(self.stop(Problem::Wrapper(pointer)));
        }
        self.add(&first)?;
        values.try_for_each(|record| self.add(&record?))
    }

    fn add_from_each_value(&mut self, mut json: Parser<impl Read>, steps: &[String]) -> serde_json::Result<()> {
        loop {
            Descent { steps, records: self }.deserialize(&mut json)?;
            match json.end() {
                Err(more_follows) if more_follows.is_syntax() => {}
                end => return end,
            }
        }
    }

    fn add<E: de::Error>(&mut self, record: &RawValue) -> Result<(), E> {
        let text = record.get().as_bytes();
        match memchr::memchr2(b'\n', b'\r', text) {
            Some(_) => append_without_spaces(&mut self.lines.text, text),
            None => self.lines.text.extend_from_slice(text),
        }
        self.limit.start_record();
        self.lines.end_record(None, self.job).map_err(|problem| self.stop(problem))
    }

    fn stop<E: de::Error>(&mut self, problem: Problem) -> E {
        self.failure = Some(problem);
        E::custom("stopped")
    }
}

fn append_without_spaces(out: &mut Vec<u8>, json: &[u8]) {
    let (mut in_string, mut is_escaped) = (false, false);
    out.extend(json.iter().filter(|byte| {
        in_string ^= **byte == b'"' && !is_escaped;
        is_escaped = **byte == b'\\' && !is_escaped;
        in_string || !byte.is_ascii_whitespace()
    }));
}

impl<'de> Visitor<'de> for &mut Records<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array of records where `json.pointer` leads")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(record) = items.next_element::<Box<RawValue>>()? {
            self.add(&record)?;
        }
        Ok(())
    }
}

/// Follows the rest of a pointer into a value, and passes over all else.
struct Descent<'r, 'a, 'b> {
    steps: &'r [String],
    records: &'r mut Records<'a, 'b>,
}

impl<'a, 'b> Descent<'_, 'a, 'b> {
    fn further(&mut self) -> Descent<'_, 'a, 'b> {
        Descent { steps: &self.steps[1..], records: self.records }
    }

    fn missing<E: de::Error>(self, known: Vec<String>) -> E {
        self.records.stop(Problem::NoSuch { kind: "`json.pointer` step", name: self.steps[0].clone(), known })
    }
}

impl<'de> DeserializeSeed<'de> for Descent<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.steps.is_empty() { json.deserialize_seq(self.records) } else { json.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Descent<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or array that `json.pointer` can lead into")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let (mut is_found, mut others) = (false, Vec::new());
        while let Some(key) = fields.next_key::<String>()? {
            if key == self.steps[0] {
                fields.next_value_seed(self.further())?;
                is_found = true;
            } else {
                fields.next_value::<IgnoredAny>()?;
                others.push(key);
                others.truncate(10);
            }
        }
        if is_found { Ok(()) } else { Err(self.missing(others)) }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let (wanted, mut count) = (self.steps[0].parse::<usize>().ok(), 0);
        while if wanted == Some(count) {
            items.next_element_seed(self.further())?.is_some()
        } else {
            items.next_element::<IgnoredAny>()?.is_some()
        } {
            count += 1;
        }
        if wanted.is_some_and(|index| index < count) {
            return Ok(());
        }
        Err(self.missing(vec![format!("an array of {count} items")]))
    }
}
