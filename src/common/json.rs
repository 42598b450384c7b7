//! JSON as text. Nothing here goes through a float, whichever features serde_json was built with.

use std::ops::Range;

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

/// Where the numbers stand in valid JSON text.
pub fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at, mut in_string) = (text.as_bytes(), 0, false);
    std::iter::from_fn(move || {
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'"' => in_string = !in_string,
                b'\\' => at += 1,
                b'-' | b'0'..=b'9' if !in_string => {
                    let start = at - 1;
                    while matches!(bytes.get(at), Some(b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')) {
                        at += 1;
                    }
                    return Some(start..at);
                }
                _ => {}
            }
        }
        None
    })
}

/// Whether two texts are the same JSON value, whatever their spacing, escapes, key order and number spelling.
pub fn same_value(left: &str, right: &str) -> bool {
    let (left, right) = (left.trim_ascii(), right.trim_ascii());
    match left.as_bytes().first() {
        _ if left == right => true,
        Some(b'{') => fields(left).zip(fields(right)).is_some_and(|(left, right)| {
            left.len() == right.len()
                && left
                    .iter()
                    .all(|(key, value)| right.get(key).is_some_and(|other| same_value(value.get(), other.get())))
        }),
        Some(b'[') => items(left).zip(items(right)).is_some_and(|(left, right)| {
            left.len() == right.len() && left.iter().zip(right).all(|(item, other)| same_value(item.get(), other.get()))
        }),
        Some(b'"') => string(left).is_some_and(|text| string(right) == Some(text)),
        _ => Decimal::parse(left).is_some_and(|number| Decimal::parse(right) == Some(number)),
    }
}

/// Whether a 64-bit integer holds the number, or a double does that prints as the same value.
pub fn fits_machine_number(number: &str) -> bool {
    let fits_double = || number.parse::<f64>().is_ok_and(|double| same_value(number, &format!("{double:e}")));
    number.parse::<i64>().is_ok() || number.parse::<u64>().is_ok() || fits_double()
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
