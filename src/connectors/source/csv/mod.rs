//! The CSV reader that every source shares. It reads a file right, or says why it cannot.

mod delimiter;
mod doubts;
mod header;
mod json;
mod opening;
mod options;
mod padding;
mod reader;
mod rows;
mod sample;
mod splitter;
mod text;
mod window;

pub(super) use delimiter::is_table;
pub use options::CsvOptions;
pub(super) use reader::Reader;
pub(super) use rows::Rows;
pub(super) use text::Position;
