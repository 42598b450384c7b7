//! A JSON Schema that grows to fit the records seen so far.
//!
//! `faucet_core::schema` will not do: it orders properties at random, and a target takes its
//! column order from them.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

/// The types that one place in the records has held.
#[derive(Default)]
pub(crate) struct Shape {
    boolean: bool,
    integer: bool,
    number: bool,
    string: bool,
    items: Option<Box<Shape>>,
    properties: Option<IndexMap<String, Shape>>,
}

impl Shape {
    /// Makes room for `value`, and says whether that changed the schema.
    pub fn widen(&mut self, value: &Value) -> bool {
        let newly = |seen: &mut bool| !std::mem::replace(seen, true);
        match value {
            Value::Null => false,
            Value::Bool(_) => newly(&mut self.boolean),
            Value::Number(n) if n.is_i64() || n.is_u64() => !self.number && newly(&mut self.integer),
            Value::Number(_) => newly(&mut self.number),
            Value::String(_) => newly(&mut self.string),
            Value::Array(values) => {
                let mut widened = self.items.is_none();
                let items = self.items.get_or_insert_default();
                for value in values {
                    widened |= items.widen(value);
                }
                widened
            }
            Value::Object(fields) => {
                let mut widened = self.properties.is_none();
                let properties = self.properties.get_or_insert_default();
                for (name, value) in fields {
                    if !properties.contains_key(name) {
                        properties.insert(name.clone(), Shape::default());
                        widened = true;
                    }
                    widened |= properties[name].widen(value);
                }
                widened
            }
        }
    }

    pub fn has_properties(&self) -> bool {
        self.properties.as_ref().is_some_and(|properties| !properties.is_empty())
    }

    /// The schema of a stream whose records have this shape.
    pub fn stream_schema(&self) -> Map<String, Value> {
        Map::from_iter([("type".into(), "object".into()), ("properties".into(), self.property_schemas())])
    }

    fn property_schemas(&self) -> Value {
        let properties = self.properties.iter().flatten();
        Value::Object(properties.map(|(name, shape)| (name.clone(), shape.schema())).collect())
    }

    fn schema(&self) -> Value {
        // Always nullable: a later record may lack the field, and a target may not be able to
        // relax a column that it has made.
        let types = [
            ("boolean", self.boolean),
            ("integer", self.integer && !self.number),
            ("number", self.number),
            ("string", self.string),
            ("array", self.items.is_some()),
            ("object", self.properties.is_some()),
            ("null", true),
        ];
        let seen = types.into_iter().filter_map(|(name, seen)| seen.then_some(name));
        let mut schema = json!({ "type": Vec::from_iter(seen) });
        if let Some(items) = &self.items {
            schema["items"] = items.schema();
        }
        if self.properties.is_some() {
            schema["properties"] = self.property_schemas();
        }
        schema
    }
}
