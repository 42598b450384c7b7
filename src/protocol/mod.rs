//! The implementation's side of the process protocol (`docs/protocol.md`).
//!
//! This module uses nothing else of the crate, so the packages under `adapters/` include it by path.
//! That way their sinks are built with their own serde_json features.

mod host;
mod log;
mod reading;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use self::host::{Finish, Host, Served, WithFinish, not_open};
pub use self::log::Log;
pub use self::reading::Reading;

pub const VERSION: u64 = 1;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Reply {
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<u64>,
    /// Absent once a source has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub records: Option<Vec<Box<RawValue>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bookmark: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<serde_json::Value>,
}
