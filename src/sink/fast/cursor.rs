//! A place in one line of JSON, from which the parsers read.

use jiter::{Jiter, JiterError};
use serde::de::{Deserializer, Visitor};

use crate::common::json_text::JsonFault;
use crate::sink::RecordProblem;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// From the line's start to the end of all the text, since it is read in blocks.
    text: &'a str,
    pub line: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// At the start of the line that takes the first `length` bytes of `text`.
    pub fn new(text: &'a str, length: usize) -> Self {
        Self { text, line: &text.as_bytes()[..length], at: 0 }
    }

    /// The rest of the line, and the lines after it.
    #[inline(always)]
    pub fn ahead(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Lets the parser read from here, and moves past what it read.
    #[inline(always)]
    pub fn parse<T>(&mut self, read: impl FnOnce(&mut Jiter<'a>) -> Result<T, JiterError>) -> Result<T, RecordProblem> {
        let mut json = Jiter::new(&self.line[self.at..]);
        let value = read(&mut json).map_err(|error| JsonFault::new(error, self.at))?;
        self.at += json.current_index();
        Ok(value)
    }

    /// Passes the text of the string that starts here to `take`. serde_json is faster at escapes than jiter.
    pub fn parse_string(&mut self, take: impl FnOnce(&str)) -> Result<(), RecordProblem> {
        let mut json = serde_json::Deserializer::from_str(&self.text[self.at..self.line.len()]);
        if let Err(error) = json.deserialize_str(TakeString(take)) {
            // jiter's errors give the place.
            self.parse(|json| json.next_str().map(drop))?;
            return Err(RecordProblem::InvalidJson { cause: error.to_string(), column: self.at });
        }
        self.at += json.into_iter::<()>().byte_offset();
        Ok(())
    }
}

impl From<JsonFault> for RecordProblem {
    fn from(fault: JsonFault) -> Self {
        match fault {
            JsonFault::TooDeep => Self::TooDeep,
            JsonFault::Invalid { cause, column } => Self::InvalidJson { cause, column },
        }
    }
}

struct TakeString<F>(F);

impl<F: FnOnce(&str)> Visitor<'_> for TakeString<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0(text);
        Ok(())
    }
}
