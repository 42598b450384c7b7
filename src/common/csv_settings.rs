//! The settings that CSV readers and writers spell in the same way.

use std::collections::HashSet;
use std::fmt;

use schemars::JsonSchema;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

/// What happens to a field whose key is not yet a column.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum OnUnknownField {
    /// Add a column, and pad the earlier rows.
    #[default]
    Widen,
    /// Drop the field, with one warning that names it.
    Warn,
    /// Refuse the batch.
    Error,
}

#[derive(Debug, thiserror::Error)]
#[error(r"{0:?} is not a delimiter: give one ASCII character, \t, or a byte value from 0 to 255")]
pub struct NotADelimiter(pub String);

/// Reads a byte value in digits, one ASCII character, or `\t` (DELIM-3).
pub fn delimiter_of_text(text: &str) -> Result<u8, NotADelimiter> {
    let unreadable = || NotADelimiter(text.to_owned());
    match text.as_bytes() {
        digits if digits.iter().all(u8::is_ascii_digit) => text.parse().map_err(|_| unreadable()),
        [byte] => Ok(*byte),
        br"\t" => Ok(b'\t'),
        _ => Err(unreadable()),
    }
}

/// Deserialises a delimiter from a number or from text.
pub fn delimiter<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    struct ByteOrText;

    impl Visitor<'_> for ByteOrText {
        type Value = u8;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str(r"a delimiter: a byte value, one ASCII character or \t")
        }

        fn visit_u64<E: de::Error>(self, value: u64) -> Result<u8, E> {
            self.visit_str(&value.to_string())
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<u8, E> {
            delimiter_of_text(text).map_err(E::custom)
        }
    }

    deserializer.deserialize_any(ByteOrText)
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum DelimiterSchema {
    Byte(u8),
    Text(String),
}

/// The first name that stands in the list a second time.
pub fn first_repeated(names: &[String]) -> Option<&String> {
    let mut seen = HashSet::new();
    names.iter().find(|name| !seen.insert(*name))
}
