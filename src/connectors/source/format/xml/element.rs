//! An element as JSON: attributes are `@name`, a repeated child is an array, and text beside them is `#text`.

use std::io::Read;

use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::events::{Events, Step, Tag};
use crate::connectors::source::Problem;
use crate::connectors::source::weight::MAX_VALUES;

const TEXT: &str = "#text";

/// Reads the rest of the element that `tag` opened.
pub fn record(tag: Tag, events: &mut Events<impl Read>) -> Result<Value, Problem> {
    Ok(match value(tag.attributes, events, &mut 0)? {
        Value::String(text) if text.trim_ascii().is_empty() => Map::new().into(),
        Value::Object(fields) => fields.into(),
        text => Value::from_iter([(TEXT, text)]),
    })
}

/// `values` counts the record's elements and attributes so far.
fn value(
    attributes: Vec<(String, String)>,
    events: &mut Events<impl Read>,
    values: &mut usize,
) -> Result<Value, Problem> {
    *values += 1 + attributes.len();
    if *values > MAX_VALUES {
        return Err(Problem::TooManyValues);
    }
    let is_nil =
        matches!(&attributes[..], [(name, value)] if name.ends_with(":nil") && matches!(&**value, "true" | "1"));
    let mut fields: Map<_, _> = attributes.into_iter().map(|(name, value)| (name, value.into())).collect();
    let mut text = String::new();
    loop {
        match events.next()? {
            Some(Step::Text(piece)) if text.is_empty() => text = piece,
            Some(Step::Text(piece)) => text += &piece,
            Some(Step::Open(child)) => add(fields.entry(child.name), value(child.attributes, events, values)?),
            Some(Step::Close) | None => break,
        }
    }
    if fields.is_empty() {
        return Ok(text.into());
    }
    if !text.trim_ascii().is_empty() {
        fields.insert(TEXT.into(), text.into());
    }
    Ok(if is_nil && fields.len() == 1 { Value::Null } else { fields.into() })
}

fn add(entry: Entry<'_>, value: Value) {
    match entry {
        Entry::Vacant(slot) => drop(slot.insert(value)),
        Entry::Occupied(slot) => match slot.into_mut() {
            Value::Array(items) => items.push(value),
            first => *first = vec![first.take(), value].into(),
        },
    }
}
