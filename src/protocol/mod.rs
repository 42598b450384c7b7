//! The implementation's side of the process protocol (`docs/protocol.md`).
//!
//! This module uses nothing else of the crate but `common/decimal.rs`, so the packages under `adapters/` include
//! both by path.
//! That way their sinks are built with their own serde_json features.

mod host;
mod log;
mod reading;
mod reply;

pub use self::host::{Finish, Host, Served, WithFinish, exact_value, not_open};
pub use self::log::Log;
pub use self::reading::Reading;
pub use self::reply::{Reply, VERSION};
