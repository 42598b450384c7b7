use serde::{Deserialize, Serialize};

/// The `version` key of a stored file, whose newest format is `NEWEST`. It is written as that.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct FormatVersion<const NEWEST: u64 = 1>;

impl<const NEWEST: u64> TryFrom<u64> for FormatVersion<NEWEST> {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        if (1..=NEWEST).contains(&version) {
            Ok(Self)
        } else {
            Err(format!("format version {version} is unknown to this release, whose newest is version {NEWEST}"))
        }
    }
}

impl<const NEWEST: u64> From<FormatVersion<NEWEST>> for u64 {
    fn from(_: FormatVersion<NEWEST>) -> Self {
        NEWEST
    }
}
