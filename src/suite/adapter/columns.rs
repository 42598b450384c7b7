//! What a tool that needs its columns beforehand is told of a run's records.

use indexmap::IndexSet;

use crate::common::json;
use crate::connectors::singer::Shape;
use crate::suite::scenario::Config;

/// Linux takes no longer argument or variable.
const MAX_ARGUMENT_BYTES: usize = 120 << 10;

/// The configured columns, then every other key in the order in which it first appears.
pub fn names<'a>(config: &Config, records: impl Iterator<Item = &'a str>) -> IndexSet<String> {
    let keys = records.filter_map(json::fields).flat_map(json::Fields::into_keys);
    config.columns().unwrap_or_default().into_iter().chain(keys).collect()
}

/// One line of standard CSV, with no line ending.
pub fn as_csv(names: &IndexSet<String>) -> String {
    let cell = |name: &String| {
        let needs_quotes = name.is_empty() || name.contains([',', '"', '\r', '\n']);
        if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.clone() }
    };
    names.iter().map(cell).collect::<Vec<_>>().join(",")
}

pub fn as_json(names: &IndexSet<String>) -> String {
    format!("[{}]", names.iter().map(|name| json::quoted(name)).collect::<Vec<_>>().join(","))
}

pub fn fit_in_an_argument(names: &IndexSet<String>) -> bool {
    as_json(names).len() <= MAX_ARGUMENT_BYTES && !names.iter().any(|name| name.contains('\0'))
}

/// A JSON Schema that every record fits, as a Singer target is sent.
pub fn schema<'a>(records: impl Iterator<Item = &'a str>) -> String {
    let mut shape = Shape::default();
    for record in records.filter_map(|record| serde_json::from_str(record).ok()) {
        shape.widen(&record);
    }
    serde_json::Value::Object(shape.stream_schema()).to_string()
}
