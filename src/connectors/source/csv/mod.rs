//! The CSV reader that every source shares. It reads a file right, or says why it cannot.

mod delimiter;
mod header;
mod options;
mod reader;
mod rows;
mod splitter;
mod window;

pub use options::CsvOptions;
pub(super) use reader::{Position, Reader};
pub(super) use rows::Rows;
