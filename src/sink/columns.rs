//! Which column each key belongs to, and what becomes of a key that has none.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::cells::{looks_like_formula, unguarded};
use super::{CsvSinkConfig, MAX_COLUMNS, OnUnknownField, RecordProblem};

#[derive(Clone, Debug)]
pub(super) struct Columns {
    /// The keys, exactly (COL-5), in the order in which they were first seen (COL-2).
    pub names: IndexSet<String, RandomState>,
    /// How many of them are settled. The rest belong to the batch under way.
    accepted: usize,
    widens: bool,
    guards_formulas: bool,
    /// The keys that the batch under way has left out.
    pub late_keys: IndexSet<String, RandomState>,
    /// The index of its first record that had one.
    pub first_late_record: Option<usize>,
}

impl Columns {
    pub fn new(names: Vec<String>, config: &CsvSinkConfig) -> Self {
        Self {
            accepted: names.len(),
            names: names.into_iter().collect(),
            widens: config.on_unknown_field == OnUnknownField::Widen,
            guards_formulas: config.spreadsheet,
            late_keys: IndexSet::default(),
            first_late_record: None,
        }
    }

    /// The column for a `key` of the batch's record with that `index`, or `None` if the field is left out.
    pub fn place(&mut self, key: &str, index: usize) -> Result<Option<usize>, RecordProblem> {
        if let Some(column) = self.names.get_index_of(key) {
            return Ok(Some(column));
        }
        // The first batch gives the columns (COL-1), and under `widen` any batch adds to them (LATE-4).
        if self.accepted == 0 || self.widens {
            return self.add(key).map(Some);
        }
        // LATE-1. The table then warns of the batch, or refuses it.
        self.first_late_record.get_or_insert(index);
        if !self.late_keys.contains(key) {
            self.late_keys.insert(key.to_owned());
        }
        Ok(None)
    }

    fn add(&mut self, key: &str) -> Result<usize, RecordProblem> {
        if self.names.len() == MAX_COLUMNS {
            return Err(RecordProblem::TooManyColumns);
        }
        if self.guards_formulas {
            // `=a` is written as `'=a` (SHEET-2), so the two cannot both be columns.
            let twin = if looks_like_formula(key.as_bytes()) { &format!("'{key}") } else { unguarded(key) };
            if self.names.contains(twin) {
                return Err(RecordProblem::ClashingName(key.to_owned()));
            }
        }
        self.names.insert(key.to_owned());
        Ok(self.names.len() - 1)
    }

    /// Settles the columns that the batch added.
    pub fn accept(&mut self) {
        self.accepted = self.names.len();
    }

    /// Forgets the batch's late keys, and its columns unless they were accepted (BATCH-5).
    pub fn end_batch(&mut self) {
        self.names.truncate(self.accepted);
        self.late_keys.clear();
        self.first_late_record = None;
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
