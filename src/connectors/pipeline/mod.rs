//! Pipelines: a source and a sink from a file, run on `faucet_core::Pipeline`.

mod file;
mod guard;
mod run;
pub mod settings;
mod singer;
mod sinks;
mod sources;
mod spellings;
pub mod variables;

pub use self::file::{Options, load, of_value};
pub use self::run::Plan;
pub use self::sinks::{SinkConfig, Target};
pub use self::sources::SourceConfig;
