//! JSON as text. Nothing here goes through a float, whichever features serde_json was built with.

use indexmap::IndexMap;
use serde_json::value::RawValue;

use crate::common::decimal::Decimal;

pub type Fields<'a> = IndexMap<String, &'a RawValue>;

pub fn fields(text: &str) -> Option<Fields<'_>> {
    serde_json::from_str(text).ok()
}

pub fn items(text: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(text).ok()
}

pub fn string(text: &str) -> Option<String> {
    text.starts_with('"').then(|| serde_json::from_str(text).ok()).flatten()
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|first: char| first == '-' || first.is_ascii_digit())
        && serde_json::from_str::<&RawValue>(text).is_ok_and(|raw| raw.get() == text)
}

/// Whether two texts are the same JSON value, whatever their spacing, escapes, key order and number spelling.
pub fn same_value(left: &str, right: &str) -> bool {
    same_value_by(left, right, Decimal::is_same)
}

/// The same, where `same_number` compares a number on the left with the text on the right.
pub fn same_value_by(left: &str, right: &str, same_number: fn(&str, &str) -> bool) -> bool {
    let (left, right) = (left.trim_ascii(), right.trim_ascii());
    let same = |left: &RawValue, right: &RawValue| same_value_by(left.get(), right.get(), same_number);
    match left.as_bytes().first() {
        _ if left == right => true,
        Some(b'{') => fields(left).zip(fields(right)).is_some_and(|(left, right)| {
            left.len() == right.len()
                && left.iter().all(|(key, value)| right.get(key).is_some_and(|other| same(value, other)))
        }),
        Some(b'[') => items(left).zip(items(right)).is_some_and(|(left, right)| {
            left.len() == right.len() && left.iter().zip(right).all(|(item, other)| same(item, other))
        }),
        Some(b'"') => string(left).is_some_and(|text| string(right) == Some(text)),
        _ => same_number(left, right),
    }
}

/// Whether rule CELL-4 allows only this spelling of the number.
pub fn has_pinned_spelling(number: &str) -> bool {
    match number.split_once('.') {
        _ if number.contains(['e', 'E']) => false,
        None => number != "-0" && (number.parse::<i64>().is_ok() || number.parse::<u64>().is_ok()),
        Some((whole, fraction)) => {
            let is_tiny = whole.trim_start_matches('-') == "0" && fraction.starts_with("0000");
            !fraction.ends_with('0') && !is_tiny && Decimal::parse(number).is_some_and(|value| value.digits.len() <= 15)
        }
    }
}

/// An object from its keys, and its values as JSON text.
pub fn object<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let fields: Vec<_> = fields.map(|(key, value)| format!("{}:{value}", quoted(key))).collect();
    format!("{{{}}}", fields.join(","))
}
