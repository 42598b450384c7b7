//! A batch of records that stay JSON text until someone wants them as values.

use serde_json::Value;

use super::value::{self, Checker, Parser};
use crate::connectors::source::batch::Batch;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::{Problem, SourceError, weight};

/// Short records are weighed together, which is faster.
const WEIGHED_TOGETHER: usize = 4096;

#[derive(Default)]
pub struct Lines {
    /// One record a line, with no blank line.
    pub text: Vec<u8>,
    /// Where each line's LF is, and which line of the file it was, if it was one.
    ends: Vec<(usize, Option<u64>)>,
    /// How many records of the file came before these.
    preceding: u64,
    /// The weight of the text up to `weighed`.
    weight: usize,
    weighed: usize,
}

impl Lines {
    fn each(&self, mut take: impl FnMut(&[u8]) -> Result<(), Problem>) -> Result<(), SourceError> {
        let mut start = 0;
        for (&(end, line), number) in self.ends.iter().zip(self.preceding + 1..) {
            let text = &self.text[start..end];
            take(text).map_err(|problem| match line {
                Some(line) => cause_in_line(text).unwrap_or(problem).at(line),
                None => Problem::malformed("JSON")(format!("in record {number}, {problem}")).into(),
            })?;
            start = end + 1;
        }
        Ok(())
    }

    /// Takes the text so far as one more record, and sends a full batch.
    pub fn end_record(&mut self, line: Option<u64>, job: &mut Job<'_>) -> Result<(), Problem> {
        self.ends.push((self.text.len(), line));
        self.text.push(b'\n');
        if self.text.len() - self.weighed >= WEIGHED_TOGETHER {
            (self.weight, self.weighed) = (self.weight(), self.text.len());
        }
        if !job.is_page_full(self.count(), self.weight) {
            return Ok(());
        }
        let (text, preceding) = (Vec::with_capacity(self.text.len() * 9 / 8), self.preceding + self.count() as u64);
        let next = Self { text, preceding, ends: Vec::with_capacity(self.count()), ..Self::default() };
        job.send(std::mem::replace(self, next))
    }
}

/// For a line that the parser refused, a cause that says more than its error.
pub fn cause_in_line(line: &[u8]) -> Option<Problem> {
    if memchr::memmem::find(line, b"}\r{").is_some() {
        return Some(Problem::OtherFormat { found: "records on lines that end in CR alone", format: "json_array" });
    }
    value::fault_of_bytes(line)
}

impl Batch for Lines {
    fn count(&self) -> usize {
        self.ends.len()
    }

    fn weight(&self) -> usize {
        self.weight + weight::of_json(&self.text[self.weighed..])
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let (mut parser, mut records) = (Parser::default(), Vec::with_capacity(self.count()));
        self.each(|line| parser.parse(line).map(|record| records.push(record)))?;
        Ok(records)
    }

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        let mut checker = Checker::default();
        if simdutf8::basic::from_utf8(&self.text).is_err() {
            self.each(|line| value::fault_of_bytes(line).map_or(Ok(()), Err))?;
        }
        self.each(|line| checker.check(line))?;
        Ok(self.text)
    }
}
