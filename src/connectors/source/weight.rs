//! Estimates of the memory that records take as `Value`s. They bound a page in bytes.
//!
//! Text alone is a poor measure: a cell of one digit takes a hundred times that in a record.

use serde_json::Value;

/// A page ends once it weighs this much, even if it has fewer than `batch_size` records.
pub const FULL_PAGE: usize = 16 << 20;
/// The most that one record may hold of values, at any depth, where it has to be taken apart.
pub const MAX_VALUES: usize = 250_000;

/// A map's slot, and the smallest blocks of the heap for a key and a value.
const VALUE_BYTES: usize = 180;
/// The first block of an array or object.
const CONTAINER_BYTES: usize = 320;

/// The text counts four times: as it was read, as values, as rows, and as room left in growing buffers.
pub fn of(text_bytes: usize, values: usize) -> usize {
    text_bytes.saturating_mul(4).saturating_add(values.saturating_mul(VALUE_BYTES))
}

/// Without parsing it, so punctuation inside a string counts too.
pub fn of_json(text: &[u8]) -> usize {
    // Counting one byte at a time is far faster than counting two together.
    let count = |byte| memchr::memchr_iter(byte, text).count();
    let (commas, containers) = (count(b','), count(b'{') + count(b'['));
    of(text.len(), commas + containers + 1) + containers * CONTAINER_BYTES
}

pub fn of_value(value: &Value) -> usize {
    match value {
        Value::String(text) => of(text.len(), 1),
        Value::Array(items) => CONTAINER_BYTES + items.iter().map(of_value).sum::<usize>(),
        Value::Object(fields) => {
            CONTAINER_BYTES + fields.iter().map(|(key, value)| of(key.len(), 0) + of_value(value)).sum::<usize>()
        }
        _ => VALUE_BYTES,
    }
}

/// Whether a page must end. With no limit on its records, the user has asked for one page a file.
pub fn is_page_full(records: usize, weight: usize, most_records: usize) -> bool {
    records >= most_records || (weight >= FULL_PAGE && most_records != usize::MAX)
}
