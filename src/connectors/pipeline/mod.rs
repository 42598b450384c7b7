//! Pipelines: a source and a sink from a file. `file` loads a `plan`, and `run` carries it out.

mod delivery;
mod error;
mod file;
mod held_parts;
mod overlap;
mod pages;
mod paths;
mod plan;
mod run;
pub mod settings;
mod singer;
mod sinks;
mod sources;
mod spellings;
mod state;
mod stdout;
mod target;
pub mod variables;

pub use self::delivery::End;
pub use self::file::{Options, load, of_value};
pub use self::plan::Plan;
pub use self::sinks::SinkConfig;
pub use self::sources::SourceConfig;
pub use self::target::{Target, values_of};
