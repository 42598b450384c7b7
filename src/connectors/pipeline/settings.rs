//! A config from settings as people write them. The config's own JSON Schema says what each should be.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::common::yaml::{self, Mistake};

pub fn schema<T: JsonSchema>() -> Value {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// A null is left out. Text stands for a number, a boolean or a list, and a number for text.
pub fn parse<T: DeserializeOwned + JsonSchema>(mut settings: Value) -> Result<T, Mistake> {
    let schema = schema::<T>();
    fit(&mut settings, &schema, "config")?;
    let read = |settings: &Value| yaml::from_json::<T>(&settings.to_string());
    read(&settings).map_err(|mistake| {
        if !mistake.place.is_empty() {
            return mistake;
        }
        narrowed(&settings, &schema, &|settings| read(&settings).err()).unwrap_or(mistake)
    })
}

/// serde gives no place inside a flattened struct. This finds one by trying each optional key alone.
fn narrowed(settings: &Value, schema: &Value, mistake_in: &dyn Fn(Value) -> Option<Mistake>) -> Option<Mistake> {
    let is_required = |key: &str| schema["required"].as_array().is_some_and(|keys| keys.iter().any(|one| one == key));
    let (required, optional): (Map<_, _>, Map<_, _>) =
        settings.as_object()?.clone().into_iter().partition(|(key, _)| is_required(key));
    if mistake_in(required.clone().into()).is_some() {
        return None;
    }
    optional.iter().find_map(|(key, value)| {
        let mistake_with = |value: Value| {
            let mut alone = required.clone();
            alone.insert(key.clone(), value);
            mistake_in(alone.into())
        };
        let cause = mistake_with(value.clone())?.cause;
        Some(narrowed(value, &schema["properties"][key], &mistake_with).unwrap_or(Mistake::new(cause)).under(key))
    })
}

fn fit(value: &mut Value, schema: &Value, name: &str) -> Result<(), Mistake> {
    let kind = schema["type"].as_str().or(schema["type"][0].as_str());
    let text = value.as_str().map(|text| text.trim().to_lowercase()).unwrap_or_default();
    let (fitted, wanted) = match (kind, &mut *value) {
        (Some("object"), Value::Object(_)) => return fit_fields(value, schema),
        (Some("object"), _) => (None, "a mapping of keys to values"),
        (Some("array"), Value::Array(items)) => {
            return items.iter_mut().try_for_each(|item| fit(item, &schema["items"], name));
        }
        (Some("array"), Value::String(list)) => (Some(list.split(',').map(str::trim).collect()), ""),
        (Some("array"), _) => (None, "a list"),
        (Some("boolean"), Value::Bool(_)) => return Ok(()),
        (Some("boolean"), _) => {
            let words = [(["true", "yes", "on"], true), (["false", "no", "off"], false)];
            (words.iter().find(|(words, _)| words.contains(&&*text)).map(|(_, flag)| (*flag).into()), "true or false")
        }
        (Some("integer"), _) => {
            let number = value.as_u64().or(text.replace('_', "").parse().ok());
            let most = schema["maximum"].as_u64().unwrap_or(u64::MAX);
            (number.filter(|number| *number <= most).map(Value::from), "a whole number in its range, in digits")
        }
        (Some("number"), Value::String(_)) => (text.parse().ok().map(Value::Number), "a number"),
        // The spelling of an exponent is not kept.
        (Some("string"), Value::Number(number)) if !number.to_string().contains('e') => {
            (Some(number.to_string().into()), "")
        }
        (_, Value::String(_)) if offers(schema, &text) => (Some(text.into()), ""),
        (Some("string"), other) if !other.is_string() => (None, "text; put it in quotes"),
        _ => return Ok(()),
    };
    *value = fitted.ok_or_else(|| Mistake::new(format!("`{name}` must be {wanted}")))?;
    Ok(())
}

fn fit_fields(value: &mut Value, schema: &Value) -> Result<(), Mistake> {
    let (Some(fields), known) = (value.as_object_mut(), schema["properties"].as_object()) else { return Ok(()) };
    fields.retain(|key, value| !value.is_null() || schema["properties"].get(key).is_none());
    fields.iter_mut().try_for_each(|(key, value)| {
        let fitted = match known.map(|known| (known.get(key), known)) {
            None => fit(value, &schema["additionalProperties"], key),
            Some((Some(schema), _)) => fit(value, schema, key),
            Some((None, known)) => Err(Mistake::new(format!(
                "unknown key `{key}`{}",
                yaml::suggestion(key, known.keys().map(String::as_str))
            ))),
        };
        fitted.map_err(|mistake| mistake.under(key))
    })
}

/// Whether `word` is one of the schema's fixed choices.
fn offers(schema: &Value, word: &str) -> bool {
    let list = |key| schema[key].as_array().into_iter().flatten();
    schema["const"] == word
        || list("enum").any(|choice| choice == word)
        || list("oneOf").chain(list("anyOf")).any(|choice| offers(choice, word))
}
