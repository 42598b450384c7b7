//! The systems around the reference sink: sources, other sinks, and the pipelines that join them.

#[cfg(feature = "cli")]
pub mod convert;
pub mod guard;
#[cfg(feature = "connectors")]
pub mod output;
#[cfg(feature = "cli")]
pub mod pipeline;
#[cfg(feature = "singer")]
pub mod singer;
#[cfg(feature = "connectors")]
pub mod source;
