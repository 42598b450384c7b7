//! JSON Lines and JSON documents.

mod batch;
mod document;
mod lines;
mod pointer;
mod value;

#[cfg(feature = "avro")]
pub use batch::Lines;
pub use document::read_document;
pub use lines::read_lines;
#[cfg(feature = "cli")]
pub use {batch::cause_in_line, pointer::wrapped_array, value::Parser};
