//! An element as JSON: attributes are `@name`, a repeated child is an array, and text beside them is `#text`.
//! Where text and children are mixed, `#content` lists them in their order.

use std::io::Read;

use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::events::{Events, Step, Tag};
use crate::connectors::source::Problem;
use crate::connectors::source::weight::MAX_VALUES;

const TEXT: &str = "#text";
const CONTENT: &str = "#content";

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
    let (mut text, mut children) = (String::new(), Vec::new());
    loop {
        match events.next()? {
            Some(Step::Text(piece)) if text.is_empty() => text = piece,
            Some(Step::Text(piece)) => text += &piece,
            Some(Step::Open(tag)) => children.push(Child {
                name: tag.name,
                after: text.len(),
                value: value(tag.attributes, events, values)?,
            }),
            Some(Step::Close) | None => break,
        }
    }
    if attributes.is_empty() && children.is_empty() {
        return Ok(text.into());
    }
    let mut fields = Map::with_capacity(attributes.len() + children.len().min(64));
    fields.extend(attributes.into_iter().map(|(name, value)| (name, value.into())));
    if text.trim_ascii().is_empty() {
        for child in children {
            add(fields.entry(child.name), child.value);
        }
    } else if children.is_empty() {
        fields.insert(TEXT.into(), text.into());
    } else {
        fields.insert(CONTENT.into(), in_order(&text, children).into());
    }
    Ok(if is_nil && fields.len() == 1 { Value::Null } else { fields.into() })
}

struct Child {
    name: String,
    /// How much of its parent's text stands before it.
    after: usize,
    value: Value,
}

fn in_order(text: &str, children: Vec<Child>) -> Vec<Value> {
    let (mut content, mut start) = (Vec::new(), 0);
    for child in children {
        content.push(text[start..child.after].into());
        content.push(Value::from_iter([(child.name, child.value)]));
        start = child.after;
    }
    content.push(text[start..].into());
    content.retain(|item| item != "");
    content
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
