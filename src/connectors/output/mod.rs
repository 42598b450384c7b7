//! Sinks that are built on the reference sink: rolling CSV, and JSON Lines.

#[cfg(feature = "cli")]
mod empty_table;
mod json_lines;
mod part_names;
pub(crate) mod place;
mod records;
mod rolling;
mod rolling_config;

#[cfg(feature = "cli")]
pub(crate) use empty_table::with_header;
#[cfg(feature = "cli")]
pub(crate) use json_lines::JsonLinesFile;
pub use json_lines::{JsonLinesSink, JsonLinesSinkConfig};
#[cfg(feature = "cli")]
pub(crate) use part_names::{PartNames, file_name_of};
pub use rolling::RollingSink;
pub use rolling_config::RollingConfig;
