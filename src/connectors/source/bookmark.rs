//! What the sources' stored bookmarks share.

use std::fs::Metadata;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Problem;

const VERSION: u64 = 2;

/// Records between bookmarks. Each costs a flush.
pub fn default_checkpoint_records() -> u64 {
    100_000
}

/// `stored` if it is of version 1, which each source upgrades in its own way.
pub fn of_version_1(stored: Option<&Value>) -> Option<&Value> {
    stored.filter(|stored| stored["version"] == 1)
}

pub fn parse<T: DeserializeOwned>(stored: &Value) -> Result<T, Problem> {
    if !stored["version"].as_u64().is_some_and(|version| (1..=VERSION).contains(&version)) {
        return Err(Problem::Bookmark("another program or a newer release wrote it".into()));
    }
    T::deserialize(stored).map_err(|error| Problem::Bookmark(error.to_string()))
}

pub fn stored(bookmark: &impl Serialize) -> Value {
    let mut stored = serde_json::json!(bookmark);
    stored["version"] = VERSION.into();
    stored
}

/// faucet-core allows few characters in a state key. This keeps those of `shown`, and a checksum of `exact`.
pub fn key_part(shown: &str, exact: &str) -> String {
    let plain = shown.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    format!("{}-{:08x}", &plain[plain.len().saturating_sub(60)..], crc32fast::hash(exact.as_bytes()))
}

/// Differs once a file has changed.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Stamp {
    pub bytes: u64,
    /// Since 1970.
    pub modified: Duration,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { bytes: metadata.len(), modified: modified.unwrap_or_default() }
    }

    /// How far its time is from now. A time far in the future is a wrong clock, not a file being written.
    pub fn age(self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().abs_diff(self.modified)
    }
}
