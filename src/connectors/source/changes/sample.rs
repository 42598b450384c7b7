//! A few records' fingerprints, by which an edited file is told from a new one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use twox_hash::XxHash64;

/// Keeping the lowest fingerprints picks records from all over a file, without knowing its length.
const KEPT: usize = 16;
/// Of a larger batch only this many records are looked at, so that sampling costs next to nothing.
const PER_BATCH: usize = 2 * KEPT;

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Sample {
    first: Option<u64>,
    last: Option<u64>,
    lowest: BTreeSet<u64>,
    /// Whether the last record had a cell that is a number.
    pub has_numbers: bool,
}

impl Sample {
    /// With `columns`, only those fields count.
    pub fn of(records: &[Value], columns: Option<&[String]>) -> Self {
        let chosen = records.iter().step_by(records.len().div_ceil(PER_BATCH).max(1)).chain(records.last());
        let prints: Vec<u64> = chosen.filter_map(|record| fingerprint_of(record, columns)).collect();
        let mut values = records.last().and_then(Value::as_object).into_iter().flat_map(|fields| fields.values());
        Self {
            first: prints.first().copied(),
            last: prints.last().copied(),
            lowest: prints.into_iter().collect(),
            has_numbers: values.any(|value| value.as_str().is_some_and(is_number)),
        }
    }

    /// Adds the sample of the records that come next.
    pub fn extend(&mut self, later: Self) {
        self.first = self.first.or(later.first);
        self.last = later.last.or(self.last);
        self.has_numbers = later.has_numbers;
        self.lowest = self.lowest.union(&later.lowest).copied().take(KEPT).collect();
    }

    /// Whether `record` is a sampled one, even if `columns` have since been added to, moved or partly renamed.
    pub fn has(&self, record: &Value, columns: Option<&[String]>) -> bool {
        let by_place = || {
            let (names, fields) = (columns?, record.as_object()?);
            let is_related = names.iter().any(|name| fields.contains_key(name));
            if is_related { fingerprint(names.iter().map(String::as_str).zip(fields.values())) } else { None }
        };
        let is_known = |print: u64| self.lowest.contains(&print) || [self.first, self.last].contains(&Some(print));
        fingerprint_of(record, columns).is_some_and(is_known) || by_place().is_some_and(is_known)
    }
}

/// Numbers, dates and times, which hardly ever name a column.
pub fn is_number(cell: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_digit() || b"+-.,:/ TZ".contains(&byte);
    cell.bytes().any(|byte| byte.is_ascii_digit()) && cell.bytes().all(is_part)
}

fn fingerprint_of(record: &Value, columns: Option<&[String]>) -> Option<u64> {
    match (record, columns) {
        (_, Some(names)) => fingerprint(names.iter().map(|name| (name.as_str(), &record[name]))),
        (Value::Object(fields), None) => fingerprint(fields.iter().map(|(name, value)| (name.as_str(), value))),
        (other, None) => fingerprint([("", other)].into_iter()),
    }
}

/// The order of the fields, and empty ones, make no difference. A record of only empty values has none.
fn fingerprint<'a>(fields: impl Iterator<Item = (&'a str, &'a Value)>) -> Option<u64> {
    let hash = |(name, value): (&str, &Value)| {
        let seed = XxHash64::oneshot(0, name.as_bytes());
        match value {
            Value::Null => None,
            Value::String(text) if text.is_empty() => None,
            Value::String(text) => Some(XxHash64::oneshot(seed, text.as_bytes())),
            other => Some(XxHash64::oneshot(seed, other.to_string().as_bytes())),
        }
    };
    fields.filter_map(hash).reduce(u64::wrapping_add)
}
