//! Says what became of the records that have no row so far, and where the rows that have no record come from.
//!
//! Each round pairs off by one key, and the surest keys come first.

use foldhash::HashMap;

use super::keys;
use super::pairs::{Pair, is_header, settle_extra};
use super::pile::{Index, Pile};
use crate::suite::judge::matching::Sort;
use crate::suite::verify::read::{Entry, Parser, RecordSide, Side, Table, VerifyError};
use crate::suite::verify::report::{Fault, Tally};

/// How many records a row is held against: as many as keep a round within about this many comparisons.
const COMPARISONS: usize = 1 << 15;
const CANDIDATES: std::ops::RangeInclusive<usize> = 8..=256;
/// Columns are tried as keys until this many have each explained only one row in twenty, or fewer.
const MAX_POOR_ROUNDS: usize = 3;
/// About how many cells are sampled to find the column that tells rows apart best.
const SAMPLED_CELLS: usize = 1 << 17;
/// A column in which at least this many values, and one in twenty, have changed is left out of keys.
const LEAST_CHANGES: u64 = 4;

pub struct Leftovers<'a> {
    pub tally: Tally<'a>,
    pub rows: Pile,
    records: Pile,
    parser: Parser<'a>,
    /// How many records there are at the least.
    last_record: u64,
    /// By column: whether the records that wait have only texts and nulls there.
    has_only_text: Vec<bool>,
    /// The columns that were left out when repeats were last looked for.
    sought_repeats_without: Option<Vec<bool>>,
}

/// `None` leaves an entry out of a round.
type Key<'k> = &'k dyn Fn(&Entry) -> Option<u64>;

impl<'a> Leftovers<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self {
            tally: Tally::new(table),
            rows: Pile::new(),
            records: Pile::new(),
            parser: Parser::new(table),
            last_record: 0,
            has_only_text: vec![true; table.columns.len()],
            sought_repeats_without: None,
        }
    }

    pub fn add_record(&mut self, record: &Entry, is_last_row_past: bool) -> Result<(), VerifyError> {
        self.last_record = record.place().number;
        if is_last_row_past && self.rows.count == 0 && self.records.count == 0 {
            self.tally.add(Fault::Missing, Some(record), None);
            return Ok(());
        }
        for (column, has_only_text) in self.has_only_text.iter_mut().enumerate() {
            *has_only_text &= record.cell(column).is_none_or(|want| matches!(want.sort, Sort::Text | Sort::Null));
        }
        Ok(self.records.push(&record.raw)?)
    }

    pub fn explain(mut self) -> Result<Tally<'a>, VerifyError> {
        self.pair_whole_rows()?;
        self.pair_in_place(|pair| pair.doubts().count() <= 1 || pair.row.flaw.is_some() || pair.is_shifted())?;
        // Most rows are left where a column is damaged throughout, and that has to be learnt first.
        if self.rows.count as u64 <= self.last_record / 2 {
            self.find_repeats()?;
        }
        self.pair_in_place(|pair| pair.doubts().count() <= 3 * pair.support())?;
        self.pair_by_columns()?;
        self.find_repeats()?;
        let (mut records, mut rows) = (self.records.read()?, self.rows.read()?);
        while let Some(raw) = records.next()? {
            self.tally.add(Fault::Missing, Some(&self.parser.record(raw)?), None);
        }
        while let Some(raw) = rows.next()? {
            settle_extra(&self.parser.row(raw), &mut self.tally);
        }
        Ok(self.tally)
    }

    fn damaged_columns(&self) -> Vec<bool> {
        let least = LEAST_CHANGES.max(self.last_record / 20);
        self.tally.changes().into_iter().map(|count| count >= least).collect()
    }

    fn pair_whole_rows(&mut self) -> Result<(), VerifyError> {
        let (table, is_damaged) = (self.tally.table, self.damaged_columns());
        // A text has only one spelling, so `007` and `7` need not compete for one row.
        let is_text = |column: &usize| {
            self.has_only_text[*column] && table.columns[*column].is_used() && !table.columns[*column].is_sinks_own
        };
        let (texts, others): (Vec<usize>, Vec<usize>) = sound_columns(&is_damaged).into_iter().partition(is_text);
        let key = |entry: &Entry| {
            let texts = texts.iter().filter(|column| !table.is_null_word(entry.text(**column)));
            let exact = texts.map(|column| keys::of_text(*column, entry.text(*column)));
            Some(exact.fold(keys::of_row(table, entry, &others), u64::wrapping_add))
        };
        self.pair_off([&key, &key], |pair| pair.is_certain(&is_damaged))
    }

    fn pair_in_place(&mut self, is_plausible: impl Fn(&Pair<'_>) -> bool) -> Result<(), VerifyError> {
        let table = self.tally.table;
        if !table.job.is_ordered {
            return Ok(());
        }
        let due = |row: &Entry| Some(row.place().due).filter(|_| !is_header(table, row));
        self.pair_off([&|record| Some(record.place().number), &due], is_plausible)
    }

    fn pair_by_columns(&mut self) -> Result<(), VerifyError> {
        let table = self.tally.table;
        let (mut is_tried, mut poor_rounds) = (vec![false; table.columns.len()], 0);
        while poor_rounds < MAX_POOR_ROUNDS
            && let Some(column) = self.most_telling_column(&is_tried)?
        {
            is_tried[column] = true;
            let rows_before = self.rows.count;
            let key = |entry: &Entry| Some(keys::of_cell(table, entry, column)).filter(|key| *key != 0);
            self.pair_off([&key, &key], |pair| pair.is_likely())?;
            self.find_repeats()?;
            poor_rounds += usize::from(rows_before - self.rows.count <= rows_before / 20);
        }
        if self.records.count <= self.candidates() {
            self.pair_off([&|_| Some(0), &|_| Some(0)], |pair| pair.is_likely() || pair.doubts().next().is_none())?;
        }
        Ok(())
    }

    fn candidates(&self) -> usize {
        (COMPARISONS / self.rows.count.max(1)).clamp(*CANDIDATES.start(), *CANDIDATES.end())
    }

    /// Gives each row the record with its key that is most like it, among those that `accepts` allows.
    fn pair_off(
        &mut self,
        [record_key, row_key]: [Key<'_>; 2],
        accepts: impl Fn(&Pair<'_>) -> bool,
    ) -> Result<(), VerifyError> {
        if self.records.count == 0 || self.rows.count == 0 {
            return Ok(());
        }
        let (table, candidates) = (self.tally.table, self.candidates());
        let mut entries = Vec::with_capacity(self.records.count);
        let (mut records, mut rows) = (self.records.read()?, self.rows.read()?);
        while let (offset, Some(raw)) = (records.offset, records.next()?) {
            // Any key will do for a record that has none, as long as no row has it.
            entries.push((record_key(&self.parser.record(raw)?).unwrap_or(keys::hash(offset)), offset));
        }
        let (mut index, mut left_rows) = (Index::new(entries), Pile::new());
        while let Some(raw) = rows.next()? {
            let row = self.parser.row(raw);
            let mut best: Option<(_, usize, Entry)> = None;
            for (position, offset) in row_key(&row).into_iter().flat_map(|key| index.find(key)).take(candidates) {
                let record = self.parser.record(records.at(offset)?)?;
                let pair = Pair::new(table, &record, &row);
                let rank = (pair.doubts().count(), pair.changes.len(), pair.respelled_numbers());
                if accepts(&pair) && best.as_ref().is_none_or(|(best, ..)| rank < *best) {
                    best = Some((rank, position, record));
                }
                if matches!(best, Some(((0, 0, 0), ..))) {
                    break;
                }
            }
            let Some((_, position, record)) = best else {
                left_rows.push(&row.raw)?;
                continue;
            };
            index.take(position);
            let pair = Pair::new(table, &record, &row);
            pair.settle(&mut self.tally);
            if table.job.is_ordered && row.flaw.is_none() && row.place().due != record.place().number {
                self.tally.add(Fault::Moved, Some(&record), Some(&row));
            }
        }
        self.records = index.rest(&mut records)?;
        self.rows = left_rows;
        Ok(())
    }

    /// Reads the records again, for those that the rows which are left are copies of.
    fn find_repeats(&mut self) -> Result<(), VerifyError> {
        let (table, is_damaged) = (self.tally.table, self.damaged_columns());
        if self.sought_repeats_without.replace(is_damaged.clone()).as_ref() == Some(&is_damaged) {
            return Ok(());
        }
        let columns = sound_columns(&is_damaged);
        let (mut entries, mut sought) = (Vec::with_capacity(self.rows.count), 0);
        let mut rows = self.rows.read()?;
        while let (offset, Some(raw)) = (rows.offset, rows.next()?) {
            let row = self.parser.row(raw);
            sought += usize::from(row.flaw.is_none());
            entries.push((keys::of_row(table, &row, &columns), offset));
        }
        if sought == 0 {
            return Ok(());
        }
        let (mut index, mut records) = (Index::new(entries), RecordSide::new(table));
        let mut lost = self.records.read()?;
        let mut next_lost = lost.next()?;
        while sought > 0
            && let Some(record) = records.next_entry(&mut self.parser)?
        {
            if next_lost.as_ref().is_some_and(|lost| lost.place.number == record.place().number) {
                next_lost = lost.next()?;
                continue;
            }
            let (key, mut misses) = (keys::of_row(table, &record, &columns), 0);
            while misses < *CANDIDATES.start() {
                let Some((position, offset)) = index.find(key).nth(misses) else { break };
                let row = self.parser.row(rows.at(offset)?);
                if Pair::new(table, &record, &row).is_certain(&is_damaged) {
                    self.tally.add(Fault::Repeated, Some(&record), Some(&row));
                    index.take(position);
                    sought -= 1;
                } else {
                    misses += 1;
                }
            }
        }
        self.rows = index.rest(&mut rows)?;
        Ok(())
    }

    /// The column with the most distinct values that stand on both sides.
    fn most_telling_column(&mut self, is_tried: &[bool]) -> Result<Option<usize>, VerifyError> {
        if self.records.count == 0 || self.rows.count == 0 {
            return Ok(None);
        }
        let table = self.tally.table;
        let columns: Vec<usize> = (0..is_tried.len()).filter(|column| !is_tried[*column]).collect();
        // Sampling by key takes the same values from both sides.
        let highest = u64::MAX / (self.records.count * columns.len()).div_ceil(SAMPLED_CELLS).max(1) as u64;
        let (mut column_of, mut shared) = (HashMap::default(), vec![0_u64; is_tried.len()]);
        let (mut records, mut rows) = (self.records.read()?, self.rows.read()?);
        while let Some(raw) = records.next()? {
            let record = self.parser.record(raw)?;
            let cells = columns.iter().map(|column| (keys::of_cell(table, &record, *column), *column));
            column_of.extend(cells.filter(|(key, _)| (1..=highest).contains(key)));
        }
        while let Some(raw) = rows.next()? {
            let row = self.parser.row(raw);
            for key in columns.iter().map(|column| keys::of_cell(table, &row, *column)).filter(|key| *key <= highest) {
                if let Some(column) = column_of.remove(&key) {
                    shared[column] += 1;
                }
            }
        }
        Ok(columns.into_iter().filter(|column| shared[*column] > 0).max_by_key(|column| shared[*column]))
    }
}

fn sound_columns(is_damaged: &[bool]) -> Vec<usize> {
    (0..is_damaged.len()).filter(|column| !is_damaged[*column]).collect()
}
