//! Schemas as writers really make them. The library refuses a name that Avro's specification does not allow, such
//! as the empty one that Polars gives its records, or a column's name with a space in it.

use apache_avro::Schema;
use apache_avro::schema::RecordField;
use serde_json::{Map, Value};

use crate::connectors::source::Problem;

/// Where a field keeps its own name, if the library is given another.
const OWN_NAME: &str = "sinkspec.name";

pub fn of_file(text: &[u8]) -> Result<Schema, Problem> {
    let mut schema = serde_json::from_slice(text).map_err(|_| Problem::malformed("Avro")("it has no sound schema"))?;
    // A writer's aliases and defaults are never used, and its defaults often do not fit their types.
    make_legal(&mut schema, &|field| field.retain(|key, _| key != "default" && key != "aliases"));
    Schema::parse_str(&schema.to_string()).map_err(Problem::malformed("Avro"))
}

/// From the setting `avro.schema`.
pub fn given(schema: &Value) -> Result<Schema, Problem> {
    let mut schema = schema.clone();
    make_legal(&mut schema, &|_| {});
    Schema::parse_str(&schema.to_string())
        .map_err(|error| Problem::Config(format!("`avro.schema` is invalid: {error}")))
}

pub fn name_of(field: &RecordField) -> &str {
    field.custom_attributes.get(OWN_NAME).and_then(Value::as_str).unwrap_or(&field.name)
}

fn make_legal(schema: &mut Value, edit_field: &impl Fn(&mut Map<String, Value>)) {
    match schema {
        Value::String(type_name) => *type_name = legal_type_name(type_name),
        Value::Array(variants) => variants.iter_mut().for_each(|variant| make_legal(variant, edit_field)),
        Value::Object(keys) => {
            // The library would respell such text, or refuse it.
            if keys.get("type").is_some_and(|kind| kind == "string") {
                keys.remove("logicalType");
            }
            for (key, value) in keys {
                match (key.as_str(), value) {
                    ("namespace", Value::String(namespace)) if namespace.is_empty() => {}
                    ("name" | "namespace" | "type" | "items" | "values", inner) => make_legal(inner, edit_field),
                    ("fields", Value::Array(fields)) => {
                        for (index, field) in fields.iter_mut().filter_map(Value::as_object_mut).enumerate() {
                            edit_field(field);
                            make_field_name_legal(field, index);
                            field.get_mut("type").into_iter().for_each(|kind| make_legal(kind, edit_field));
                        }
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

fn make_field_name_legal(field: &mut Map<String, Value>, index: usize) {
    if let Some(Value::String(name)) = field.get("name")
        && *name != legal_word(name)
    {
        field.insert(OWN_NAME.into(), name.clone().into());
        field.insert("name".into(), format!("_sinkspec_field_{index}").into());
    }
}

fn legal_type_name(name: &str) -> String {
    name.trim_start_matches('.').split('.').map(legal_word).collect::<Vec<_>>().join(".")
}

/// A legal word stays as it is.
fn legal_word(word: &str) -> String {
    let mut legal = String::from(if word.chars().next().is_none_or(|first| first.is_ascii_digit()) { "_" } else { "" });
    for character in word.chars() {
        if character.is_ascii_alphanumeric() || character == '_' {
            legal.push(character);
        } else {
            legal += &format!("_{:x}_", u32::from(character));
        }
    }
    legal
}
