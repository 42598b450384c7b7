//! Hashes of cells and rows. They only propose pairs, except that equal texts need no judge.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::common::decimal::Decimal;
use crate::common::json;
use crate::common::limits::MAX_NESTING;
use crate::suite::verify::read::{Entry, Table};

/// A double tells apart any two numbers of up to this many digits.
const EXACT_DIGITS: usize = 15;

pub fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// 0 for an empty cell, which is the same as none.
#[inline(always)]
pub fn of_text(column: usize, text: &[u8]) -> u64 {
    if text.is_empty() {
        return 0;
    }
    let mut hasher = FixedState::default().build_hasher();
    hasher.write_u64(column as u64);
    hasher.write(text);
    hasher.finish()
}

/// 0 for a cell that holds no value, or none that a record could have given.
pub fn of_cell(table: &Table<'_>, entry: &Entry, column: usize) -> u64 {
    let is_foreign = table.columns[column].is_sinks_own || !table.columns[column].is_used();
    if is_foreign { 0 } else { of_spelling(table, entry.text(column)).map_or(0, |key| hash((column, key))) }
}

/// The same for all the spellings that the judge takes for one value, whatever its sort. `None` for no value.
pub fn of_spelling(table: &Table<'_>, text: &[u8]) -> Option<u64> {
    if text.is_empty() || table.is_null_word(text) {
        return None;
    }
    Some(
        str::from_utf8(text)
            .map_or_else(|_| hash(text), |text| of_value(table.dialect().boolean_word(text), MAX_NESTING)),
    )
}

/// Of the cells in these columns.
pub fn of_row(table: &Table<'_>, entry: &Entry, columns: &[usize]) -> u64 {
    columns.iter().fold(0, |sum, column| sum.wrapping_add(of_cell(table, entry, *column)))
}

fn of_value(text: &str, depth: usize) -> u64 {
    let text = text.trim_ascii();
    let inner = |value: &serde_json::value::RawValue| of_value(value.get(), depth - 1);
    let key = match text.as_bytes().first() {
        Some(b'0'..=b'9' | b'-' | b'+' | b'.') => of_number(text),
        Some(b'"') => json::string(text).map(hash),
        Some(b'[') if depth > 0 => json::items(text).map(|items| hash(Vec::from_iter(items.into_iter().map(inner)))),
        Some(b'{') if depth > 0 => json::fields(text)
            .map(|fields| fields.iter().fold(1, |sum: u64, (key, value)| sum.wrapping_add(hash((key, inner(value)))))),
        _ => None,
    };
    key.unwrap_or_else(|| hash(text))
}

fn of_number(text: &str) -> Option<u64> {
    let double: f64 = text.parse().ok()?;
    // Long integers that share a double are often ids, and must not share a key.
    let is_long_integer = text.len() > EXACT_DIGITS && double.abs() >= 1e15 && double.abs() < 1e20;
    // Adding zero makes -0 the same as 0.
    Some(if is_long_integer { hash(Decimal::parse(text)) } else { hash((double + 0.0).to_bits()) })
}
