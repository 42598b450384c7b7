//! `{name}` placeholders.

/// Replaces each `{name}` that `value` knows, in one pass, so that a value is never read as a template.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

/// Applies `change` to every string value in `json`.
pub fn map_strings(json: &mut serde_json::Value, change: &mut impl FnMut(&str) -> String) {
    match json {
        serde_json::Value::String(text) => *text = change(text),
        serde_json::Value::Array(items) => items.iter_mut().for_each(|item| map_strings(item, change)),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(|value| map_strings(value, change)),
        _ => {}
    }
}
