//! What both the implementations and the suite use.

pub mod blocks;
pub mod bom;
pub mod charset;
mod charset_subsets;
pub mod csv_settings;
#[cfg(any(feature = "connectors", feature = "suite"))]
#[cfg_attr(not(feature = "suite"), allow(dead_code, reason = "the sources use only a part of it"))]
pub mod decimal;
#[cfg(feature = "suite")]
pub mod escape;
#[cfg(feature = "suite")]
pub mod json;
pub mod json_text;
pub mod limits;
pub mod mutex;
#[cfg(feature = "singer")]
pub mod secrets;
#[cfg(feature = "suite")]
pub mod template;
#[cfg(feature = "suite")]
pub mod yaml;
