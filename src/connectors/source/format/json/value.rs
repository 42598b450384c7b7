//! JSON text into a `Value`. serde_json's own way would drop a repeated key's value and may round a
//! number, both in silence.

use std::hash::BuildHasher;

use jiter::{Jiter, JiterError, Peek};
use serde_json::{Map, Number, Value};

use crate::common::decimal::Decimal;
use crate::common::json_text::JsonFault;
use crate::common::limits::MAX_NESTING;
use crate::connectors::source::Problem;
use crate::connectors::source::batch::Shape;
use crate::connectors::source::weight::MAX_VALUES;

const MAX_INNER: usize = 64;

/// Remembers an object's keys, which the one in the same place of the next record usually repeats.
#[derive(Default)]
pub struct Parser {
    shape: Shape,
    values: Vec<Value>,
    /// Objects in a row that had other keys. Learning a shape does not pay while they keep changing.
    misses: u32,
    /// For the objects inside each field, by its position.
    inner: Vec<Parser>,
}

impl Parser {
    pub fn parse(&mut self, text: &[u8]) -> Result<Value, Problem> {
        // Each value but the first takes at least two bytes, so only a long text can hold too many.
        if text.len() > 2 * MAX_VALUES {
            check_value_count(text)?;
        }
        let mut json = Jiter::new(text);
        let peek = json.peek()?;
        let record = self.value(&mut json, peek, 0)?;
        Ok(json.finish().map(|()| record)?)
    }

    #[inline]
    fn value(&mut self, json: &mut Jiter<'_>, peek: Peek, depth: usize) -> Result<Value, Problem> {
        match peek {
            Peek::Array | Peek::Object if depth == MAX_NESTING => Err(Problem::TooDeep),
            Peek::Array => self.array(json, depth + 1),
            Peek::Object => self.object(json, depth + 1),
            _ => scalar(json, peek),
        }
    }

    fn array(&mut self, json: &mut Jiter<'_>, depth: usize) -> Result<Value, Problem> {
        let (mut items, mut next) = (Vec::new(), json.known_array()?);
        while let Some(peek) = next {
            items.push(self.value(json, peek, depth)?);
            next = json.array_step()?;
        }
        Ok(items.into())
    }

    fn object(&mut self, json: &mut Jiter<'_>, depth: usize) -> Result<Value, Problem> {
        self.values.clear();
        let (mut known, mut key) = (self.shape.keys(), json.known_object()?);
        while key.is_some() && key == known.next().map(String::as_str) {
            self.values.push(field(&mut self.inner, self.values.len(), json, depth)?);
            key = json.next_key()?;
        }
        if key.is_none() && known.next().is_none() {
            self.misses = 0;
            return Ok(self.shape.record(self.values.drain(..)));
        }
        // An array may hold many small objects after a large one.
        let room = if depth == 1 { self.shape.keys().len() } else { self.values.len() };
        let (mut next, mut fields) = (key.map(String::from), Map::with_capacity(room));
        fields.extend(self.shape.keys().cloned().zip(self.values.drain(..)));
        while let Some(key) = next {
            let (position, entry) = (fields.len(), fields.entry(key));
            let serde_json::map::Entry::Vacant(slot) = entry else {
                return Err(Problem::RepeatedName(entry.key().clone()));
            };
            slot.insert(field(&mut self.inner, position, json, depth)?);
            next = json.next_key()?.map(String::from);
        }
        self.misses += 1;
        // Not the first, so that an object that comes only once is not copied.
        if self.misses > 1 && self.misses.is_power_of_two() {
            self.shape = Shape::new(fields.keys().map(String::as_str))?;
        }
        Ok(fields.into())
    }
}

/// The value of the field at `position`.
#[inline]
fn field(parsers: &mut Vec<Parser>, position: usize, json: &mut Jiter<'_>, depth: usize) -> Result<Value, Problem> {
    let peek = json.peek()?;
    if !matches!(peek, Peek::Array | Peek::Object) {
        return scalar(json, peek);
    }
    // The fields of a very wide object share one parser.
    let position = position.min(MAX_INNER);
    if parsers.len() <= position {
        parsers.resize_with(position + 1, Parser::default);
    }
    parsers[position].value(json, peek, depth)
}

/// Checks records that stay text.
#[derive(Default)]
pub struct Checker {
    hasher: foldhash::fast::RandomState,
    /// The hashes of this record's keys, and of the last record's that were found to differ from each other.
    keys: Vec<u64>,
    distinct_keys: Vec<u64>,
}

impl Checker {
    /// Fails unless `text` is one JSON value that repeats no key at its top level. Its encoding is not checked.
    pub fn check(&mut self, text: &[u8]) -> Result<(), Problem> {
        self.keys.clear();
        each_key(text, |key| self.keys.push(self.hasher.hash_one(key)))?;
        if self.keys == self.distinct_keys {
            return Ok(());
        }
        self.distinct_keys.clone_from(&self.keys);
        self.keys.sort_unstable();
        if self.keys.windows(2).any(|pair| pair[0] == pair[1]) {
            self.distinct_keys.clear();
            let mut keys = Vec::new();
            each_key(text, |key| keys.push(key.to_owned()))?;
            Shape::new(keys.iter().map(String::as_str))?;
        }
        Ok(())
    }
}

/// Goes through one whole value. If it is an object, `take` gets its keys.
fn each_key(text: &[u8], mut take: impl FnMut(&str)) -> Result<(), JiterError> {
    let mut json = Jiter::new(text);
    match json.peek()? {
        Peek::Object => {
            let mut next = json.known_object()?;
            while let Some(key) = next {
                take(key);
                match json.peek()? {
                    // The same as skipping it, but faster.
                    Peek::String => json.known_bytes().map(|_| ())?,
                    other => json.known_skip(other)?,
                }
                next = json.next_key()?;
            }
        }
        other => json.known_skip(other)?,
    }
    json.finish()
}

/// What is wrong with `text` before it is even parsed, which says more than the parser's error.
pub fn fault_of_bytes(text: &[u8]) -> Option<Problem> {
    if str::from_utf8(text).is_err() {
        return Some(Problem::NotUtf8("JSON"));
    }
    text.contains(&0).then_some(Problem::Nul("JSON"))
}

/// Counts the commas and opening brackets outside strings: each of them stands before one value.
fn check_value_count(text: &[u8]) -> Result<(), Problem> {
    let (mut values, mut at) = (0, 0);
    while let Some(byte) = text.get(at) {
        match byte {
            b'"' => {
                let mut string = Jiter::new(&text[at..]);
                if string.next_skip().is_err() {
                    // The parser gives the place.
                    break;
                }
                at += string.current_index() - 1;
            }
            b',' | b'[' | b'{' if values == MAX_VALUES => return Err(Problem::TooManyValues),
            b',' | b'[' | b'{' => values += 1,
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

#[inline]
fn scalar(json: &mut Jiter<'_>, peek: Peek) -> Result<Value, Problem> {
    Ok(match peek {
        Peek::String => json.known_str()?.into(),
        Peek::Null => json.known_null().map(|()| Value::Null)?,
        Peek::True | Peek::False => json.known_bool(peek)?.into(),
        _ => number(str::from_utf8(json.next_number_bytes()?).unwrap_or_default())?.into(),
    })
}

fn number(text: &str) -> Result<Number, Problem> {
    // A double holds any 15 digits.
    let is_short = text.len() <= 15 && !text.contains(['e', 'E']);
    let is_exact = |number: &Number| is_short || Decimal::parse(&number.to_string()) == Decimal::parse(text);
    text.parse().ok().filter(is_exact).ok_or_else(|| Problem::Inexact(text.to_owned()))
}

impl From<JiterError> for Problem {
    fn from(error: JiterError) -> Self {
        match JsonFault::new(error, 0) {
            JsonFault::Invalid { cause, column } => {
                Self::Malformed { format: "JSON", cause: format!("{cause} at column {column}") }
            }
            JsonFault::TooDeep => Self::TooDeep,
        }
    }
}
