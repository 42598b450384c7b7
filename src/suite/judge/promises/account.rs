//! What one output may hold.

use std::ops::Range;

use crate::suite::scenario::{Batch, Config};

pub struct Account<'a> {
    /// Of the last run.
    pub config: &'a Config,
    /// The output may be any of these: the old file stays possible until a replace is confirmed.
    pub(super) histories: Vec<History>,
    pub(super) writes: Vec<Write<'a>>,
    /// An index into `writes`.
    pub(super) last_run_from: usize,
    pub(super) is_closed: bool,
}

#[derive(Default)]
pub struct History {
    /// The bytes that it starts from: one file, or a rolling sink's parts.
    pub base: Vec<Vec<u8>>,
    /// The writes before this one went to an older file.
    pub first_write: usize,
    /// The writes in these ranges went to a file that may never have replaced this one.
    pub replaced_by: Vec<Range<usize>>,
    /// The writes before this one must all be there, if this file is.
    pub whole_until: usize,
}

pub struct Write<'a> {
    pub batches: &'a [Batch],
    pub is_accepted: bool,
    pub is_flushed: bool,
    pub late_fields: LateFields<'a>,
}

/// What may become of a write's late fields.
pub enum LateFields<'a> {
    MustStay,
    MayGo,
    /// They may go if one of the run's warnings, which are these, names one.
    MayGoIfNamed(Vec<&'a str>),
}

impl Write<'_> {
    pub fn has_records(&self) -> bool {
        self.batches.iter().any(|batch| !batch.is_empty())
    }
}

impl<'a> Account<'a> {
    /// The records that the last run was sent and did not rightly refuse.
    pub fn last_records(&self) -> impl Iterator<Item = &str> {
        self.writes[self.last_run_from..].iter().flat_map(|write| write.batches).flatten().map(String::as_str)
    }

    /// The writes that went to this history's file, and whether each one's rows must be there.
    pub(super) fn writes_of(&self, history: &History) -> impl Iterator<Item = (&Write<'a>, bool)> {
        let is_own = |index: &usize| !history.replaced_by.iter().any(|range| range.contains(index));
        (history.first_write..self.writes.len()).filter(is_own).map(|index| {
            let write = &self.writes[index];
            (write, write.is_accepted && (write.is_flushed || index < history.whole_until))
        })
    }
}
