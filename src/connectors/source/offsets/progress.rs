//! The CSV source's bookmark. It is a stored format: see `docs/csv-source.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::connectors::source::csv::Position;

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Progress {
    pub files: BTreeMap<String, FileProgress>,
}

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct FileProgress {
    /// Past the last row that had its line ending. `None` before the first.
    pub position: Option<Position>,
    pub last_row: Option<LastRow>,
    /// Whether the source is about to delete or move the file, or has.
    pub is_done: bool,
}

/// A row that had no line ending, and so may have been unfinished.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct LastRow {
    pub record: Value,
    pub is_sent: bool,
}

/// One name for a file, however the config spells its path.
pub fn key(path: &str) -> String {
    let parts = std::path::Path::new(path).components().filter(|part| *part != std::path::Component::CurDir);
    parts.collect::<std::path::PathBuf>().display().to_string()
}

impl LastRow {
    /// Whether `record` can be this row with more text at its end. If not, the file was replaced.
    pub fn may_grow_into(&self, record: &Value) -> bool {
        let mut fields = self.record.as_object().into_iter().flatten();
        fields.all(|(name, value)| match (value.as_str(), record[name].as_str()) {
            (Some(before), Some(now)) => now.starts_with(before),
            _ => record.get(name).is_some(),
        })
    }
}
