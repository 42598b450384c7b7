//! A [`faucet_core::Sink`] that runs a Singer target and feeds it records.
//!
//! Its rules are in `spec/singer-bridge.md`.

mod announcer;
mod backlog;
mod config;
mod config_file;
mod error;
mod message;
mod output;
mod platform;
mod run;
mod schema;
mod scrub;
mod sink;
mod target;

pub use config::{FlushOn, InheritEnv, SingerSinkConfig, TargetCommand, WriteMode};
pub use error::SingerError;
#[cfg(feature = "suite")]
pub(crate) use schema::Shape;
pub use sink::SingerSink;
