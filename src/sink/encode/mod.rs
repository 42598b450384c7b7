//! One row encoder with two feeds: `serde_json::Value` records, and JSON text with no `Value` between.

mod cell;
mod json_lines;
mod leads;
mod row;
mod values;

pub(crate) use cell::Dialect;
pub(super) use cell::unguarded;
pub(crate) use row::{Encoder, Late};

use super::RecordProblem;

/// A record that could not be encoded, and its place in the feed, from 0.
#[derive(Debug)]
pub(crate) struct BadRecord {
    pub index: usize,
    pub problem: RecordProblem,
}
