use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type Features = BTreeSet<Feature>;

macro_rules! features {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// An optional behaviour. A scenario that needs one is played only to sinks that declare it.
        #[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, Ord, PartialEq, PartialOrd, Serialize)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }
    };
}

features! {
    Delimiter "delimiter" "A delimiter other than the comma",
    NoHeaders "no_headers" "`write_headers: false`",
    Append "append" "`append: true`",
    Flush "flush" "A flush in mid-run, and writes after it",
    Warn "warn" "Drops a late field, with a warning",
    Error "error" "Refuses a batch that has a late field",
    Widen "widen" "Makes a late field a new column",
    Gzip "gzip" "gzip output",
    Zstd "zstd" "zstd output",
    ExactNumbers "exact_numbers" "Keeps numbers that neither a 64-bit integer nor a double holds",
    Concurrent "concurrent" "Several batches at once on one sink",
    AtomicReplace "atomic_replace" "The old file stays whole until the new one replaces it",
    CrashRecovery "crash_recovery" "The next run clears what a crash or a full disk left",
    Locking "locking" "Refuses a second writer on the same path",
    Columns "columns" "The `columns` key",
    Spreadsheet "spreadsheet" "The `spreadsheet` key",
    ConfigValidation "config_validation" "Reads its own config: refuses unknown keys and bad values, takes a delimiter as text",
    SingerBridge "singer_bridge" "The `singer` key: it is a bridge to Singer targets",
}
