//! Reads users' YAML files, with errors that name the file, the line and the cause.

mod document;
mod error;
mod text;
mod values;
mod version;
mod writer;

pub(crate) use self::document::Document;
pub use self::error::FileError;
pub(crate) use self::error::suggestion;
pub(crate) use self::text::{open_text, read_text};
#[cfg(feature = "cli")]
pub(crate) use self::values::Mistake;
pub(crate) use self::values::from_json;
pub use self::version::FormatVersion;
