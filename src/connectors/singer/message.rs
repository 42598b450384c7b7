//! The Singer messages that the bridge sends, and the one answer that it reads.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) enum Message<'a> {
    Schema {
        stream: &'a str,
        schema: &'a Map<String, Value>,
        key_properties: &'a [String],
    },
    Record {
        stream: &'a str,
        record: &'a Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        version: Option<u64>,
    },
    State {
        value: Value,
    },
    ActivateVersion {
        stream: &'a str,
        version: u64,
    },
}

impl Message<'_> {
    pub fn write_line(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }
}

/// A STATE that the target is asked to echo.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub stream: String,
    /// Differs from every earlier one, so that a state kept from another run confirms nothing.
    pub token: String,
}

impl Checkpoint {
    /// Shaped as a bookmark, since some targets track state stream by stream.
    pub fn message(&self) -> Message<'static> {
        let value = json!({ "bookmarks": { &self.stream: { "checkpoint": self.token } } });
        Message::State { value }
    }

    pub fn is_echoed_by(&self, line: &[u8]) -> bool {
        serde_json::from_slice::<Value>(line)
            .is_ok_and(|state| state["bookmarks"][&self.stream]["checkpoint"] == *self.token)
    }
}
