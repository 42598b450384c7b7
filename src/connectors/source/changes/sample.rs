//! A few records' fingerprints, by which an edited file is told from a new one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use twox_hash::XxHash64;

/// Keeping the lowest fingerprints picks records from all over a file, without knowing its length.
const KEPT: usize = 16;
/// A longer record is not parsed for its fingerprint, which is then that of its text.
const MAX_PARSED_BYTES: usize = 64 << 10;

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
    /// Which of a batch's `count` records to look at. Only a file's start and small batches are sampled closely, so
    /// that sampling costs next to nothing.
    pub fn places(count: usize, is_first: bool) -> impl Iterator<Item = usize> {
        let step = if is_first || count <= KEPT { count.div_ceil(KEPT) } else { count };
        (0..count.saturating_sub(1)).step_by(step.max(1)).chain(count.checked_sub(1))
    }

    /// Of records as JSON text. With `columns`, only those fields count.
    pub fn of(lines: impl Iterator<Item = impl AsRef<[u8]>>, columns: Option<&[String]>) -> Self {
        let mut sample = Self::default();
        for line in lines {
            let print = match parsed(line.as_ref()) {
                Ok(record) => {
                    let mut values = record.as_object().into_iter().flat_map(|fields| fields.values());
                    sample.has_numbers = values.any(|value| value.as_str().is_some_and(is_number));
                    fingerprint_of(&record, columns)
                }
                Err(of_text) => Some(of_text),
            };
            sample.first = sample.first.or(print);
            sample.last = print.or(sample.last);
            sample.lowest.extend(print);
        }
        sample
    }

    /// Adds the sample of the records that come next.
    pub fn extend(&mut self, later: Self) {
        self.first = self.first.or(later.first);
        self.last = later.last.or(self.last);
        self.has_numbers = later.has_numbers;
        self.lowest = self.lowest.union(&later.lowest).copied().take(KEPT).collect();
    }

    /// Whether `line` is a sampled record, even if `columns` have since been added to, moved or partly renamed.
    pub fn has(&self, line: &[u8], columns: Option<&[String]>) -> bool {
        let is_known = |print: u64| self.lowest.contains(&print) || [self.first, self.last].contains(&Some(print));
        let record = match parsed(line) {
            Ok(record) => record,
            Err(of_text) => return is_known(of_text),
        };
        let by_place = || {
            let (names, fields) = (columns?, record.as_object()?);
            let is_related = names.iter().any(|name| fields.contains_key(name));
            if is_related { fingerprint(names.iter().map(String::as_str).zip(fields.values())) } else { None }
        };
        fingerprint_of(&record, columns).is_some_and(is_known) || by_place().is_some_and(is_known)
    }
}

/// Numbers, dates and times, which hardly ever name a column.
pub fn is_number(cell: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_digit() || b"+-.,:/ TZ".contains(&byte);
    cell.bytes().any(|byte| byte.is_ascii_digit()) && cell.bytes().all(is_part)
}

/// The record, or else the fingerprint of its text.
fn parsed(line: &[u8]) -> Result<Value, u64> {
    let record = if line.len() <= MAX_PARSED_BYTES { serde_json::from_slice(line).ok() } else { None };
    record.ok_or_else(|| XxHash64::oneshot(0, line))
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
