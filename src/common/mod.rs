//! What both the implementations and the suite use.

pub mod charset;
#[cfg(any(feature = "connectors", feature = "suite"))]
pub mod decimal;
#[cfg(feature = "suite")]
pub mod escape;
#[cfg(feature = "suite")]
pub mod json;
#[cfg(feature = "suite")]
pub mod template;
#[cfg(feature = "suite")]
pub mod yaml;
