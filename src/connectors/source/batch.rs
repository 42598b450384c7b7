//! Records in whatever form their format gives cheaply. Another thread finishes them.

use serde_json::{Map, Value};

use super::{Problem, SourceError, weight};
use crate::common::json_text::to_json_lines;

pub trait Batch: Send {
    fn count(&self) -> usize;

    /// Roughly how many bytes the records take as values.
    fn weight(&self) -> usize;

    /// Whether its JSON text is made from its values. If not, the text is the cheaper form, and the more exact.
    fn starts_as_values(&self) -> bool {
        false
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError>;

    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        Ok(to_json_lines(&self.into_values()?))
    }
}

impl Batch for Vec<Value> {
    fn count(&self) -> usize {
        self.len()
    }

    fn starts_as_values(&self) -> bool {
        true
    }

    fn weight(&self) -> usize {
        self.iter().map(weight::of_value).sum()
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        Ok(*self)
    }
}

/// The keys that many records share. Copying a map is far cheaper than hashing each key again.
#[derive(Clone, Default)]
pub struct Shape(Map<String, Value>);

impl Shape {
    pub fn new<'a>(keys: impl IntoIterator<Item = &'a str>) -> Result<Self, Problem> {
        let mut map = Map::new();
        for key in keys {
            if map.insert(key.to_owned(), Value::Null).is_some() {
                return Err(Problem::RepeatedName(key.to_owned()));
            }
        }
        Ok(Self(map))
    }

    pub fn keys(&self) -> serde_json::map::Keys<'_> {
        self.0.keys()
    }

    /// Keys that are left over are null.
    #[inline]
    pub fn record(&self, values: impl IntoIterator<Item = Value>) -> Value {
        // `clone` would leave room for up to twice as many fields.
        let mut map = Map::with_capacity(self.0.len());
        map.clone_from(&self.0);
        // Forgetting the null spares a call to its destructor.
        map.values_mut().zip(values).for_each(|(slot, value)| std::mem::forget(std::mem::replace(slot, value)));
        Value::Object(map)
    }
}

/// The records in the text that [`Batch::into_json_lines`] gives.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
