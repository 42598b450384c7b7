//! Finding columns and late fields, and placing values under them.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::config::Config;
use crate::catalog::Mistake::*;
use crate::switch::{mistake, on};

pub type Record = Map<String, Value>;

/// What two keys must share to be one column.
fn identity(key: &str) -> String {
    match mistake() {
        Some(KeysIgnoreCase) => key.to_lowercase(),
        Some(KeysIgnoreSpacing) => key.trim().into(),
        Some(KeysComparedByPrefix) => key[..key.floor_char_boundary(63)].into(),
        _ => key.into(),
    }
}

fn new_keys<'a>(known: &[String], fields: impl Iterator<Item = (&'a String, &'a Value)>) -> Vec<String> {
    let mut seen: HashSet<String> = known.iter().map(|name| identity(name)).collect();
    let mut new: Vec<String> = Vec::new();
    for (key, _) in fields {
        // Most keys are among the first few, and hashing is slow in an unoptimised build.
        let is_early = known.iter().chain(&new).take(8).any(|name| name == key);
        if !(is_early || key.is_empty() && on(DropsEmptyKey)) && seen.insert(identity(key)) {
            new.push(key.clone());
        }
    }
    new
}

/// The columns that a first batch gives.
pub fn first(records: &[&Record], config: &Config) -> Vec<String> {
    let mut sample = records.to_vec();
    match mistake() {
        Some(UnionOfFirstRecord) => sample.truncate(1),
        Some(UnionOfFirst100) => sample.truncate(100),
        Some(UnionOfFirst1024) => sample.truncate(1024),
        Some(BatchSizeLimitsUnion) if config.batch_size > 0 => sample.truncate(config.batch_size),
        Some(UnionOfWidestRecord) => sample = sample.into_iter().rev().max_by_key(|r| r.len()).into_iter().collect(),
        _ => {}
    }
    let mut found =
        new_keys(&[], sample.into_iter().flatten().filter(|(_, value)| !(on(UnionSkipsNulls) && value.is_null())));
    match (&config.columns, mistake()) {
        (Some(given), Some(GivenColumnsPruned)) => {
            return given.iter().filter(|n| found.contains(n)).cloned().collect();
        }
        (Some(given), Some(GivenColumnsExtended)) => return [given.clone(), late(given, records)].concat(),
        (Some(given), _) => return given.clone(),
        (None, Some(SortsColumns)) => found.sort(),
        (None, Some(IntegerKeysFirst)) => found.sort_by_key(|name| name.parse().unwrap_or(u32::MAX)),
        (None, _) => {}
    }
    found
}

pub fn late(columns: &[String], records: &[&Record]) -> Vec<String> {
    let examined = records.iter().enumerate().filter(|(index, record)| match mistake() {
        Some(LateCheckFirstRecord) => *index == 0,
        Some(LateCheckByCount) => record.len() > columns.len(),
        _ => true,
    });
    let fields = examined.flat_map(|(_, record)| record.iter());
    let mut late = new_keys(columns, fields.filter(|(_, value)| !(on(LateNullIgnored) && value.is_null())));
    if on(WidenSortsNewColumns) {
        late.sort();
    }
    late
}

/// The record's value for each column.
pub fn place<'a>(record: &'a Record, columns: &[String]) -> Vec<Option<&'a Value>> {
    let is_full = record.len() == columns.len();
    if is_full && (on(PlacesByPosition) || on(TrustsFirstKey) && record.keys().next() == columns.first()) {
        return record.values().map(Some).collect();
    }
    let look_up = |name: &String| match (mistake(), name) {
        (Some(KeysIgnoreCase | KeysIgnoreSpacing | KeysComparedByPrefix), _) => {
            record.iter().find(|(key, _)| identity(key) == identity(name)).map(|(_, value)| value)
        }
        (Some(DottedKeyIsPath), _) if name.contains('.') => {
            name.split_once('.').and_then(|(outer, inner)| record.get(outer)?.get(inner))
        }
        _ => record.get(name),
    };
    let mut values: Vec<_> = columns.iter().map(look_up).collect();
    if on(WarnAppendsCell) {
        values.extend(record.iter().filter(|(key, _)| !columns.contains(key)).map(|(_, value)| Some(value)));
    }
    values
}
