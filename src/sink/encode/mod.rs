//! One row encoder with two feeds: `serde_json::Value` records, and JSON text with no `Value` between.

pub(crate) mod blocks;
mod cell;
mod json_lines;
mod leads;
mod row;
mod values;

pub(crate) use cell::Dialect;
pub(super) use cell::unguarded;
#[cfg(feature = "connectors")]
pub(crate) use json_lines::problem as json_problem;
pub(crate) use row::{Encoder, Late};
#[cfg(feature = "connectors")]
pub(crate) use values::{to_json_lines, write_json};

use super::RecordProblem;

/// The most columns that a file may have. Excel stops at 16,384.
pub const MAX_COLUMNS: usize = 32_768;
/// The deepest that a record given as JSON text may nest.
pub const MAX_NESTING: usize = 128;

/// A record that could not be encoded, and its place in the feed, from 0.
#[derive(Debug)]
pub(crate) struct BadRecord {
    pub index: usize,
    pub problem: RecordProblem,
}
