//! Cancels the records and rows whose texts are the same, wherever they stand.

use fixedbitset::FixedBitSet;
use rayon::slice::ParallelSliceMut;

use super::leftovers::Leftovers;
use super::sound::{Checker, pause_after};
use crate::suite::verify::read::{Parser, RecordSide, RowSide, Side, Table, VerifyError, cut_records, cut_rows, skim};

/// The hash of a row that cannot be read. It is as unlikely to be a record's as any other number.
const UNREADABLE: u64 = 0;

pub fn compare<'a>(
    records: &mut RecordSide<'a>,
    rows: &mut RowSide<'a>,
    leftovers: &mut Leftovers<'a>,
) -> Result<(), VerifyError> {
    let table = leftovers.tally.table;
    let (record_hashes, row_hashes) = (hash_records(table, records)?, hash_rows(table, rows)?);
    let total = |hashes: &[u64]| (hashes.len(), hashes.iter().map(|hash| u128::from(*hash)).sum::<u128>());
    if total(&record_hashes) == total(&row_hashes) {
        return Ok(());
    }
    let (left_records, left_rows) = uncancelled(record_hashes, row_hashes);
    let mut parser = Parser::new(table);
    let (mut records, mut rows) = (RecordSide::new(table), RowSide::new(table));
    for index in 0..left_rows.maximum().map_or(0, |last| last + 1) {
        if let Some(row) = rows.next_raw()?.filter(|_| left_rows[index]) {
            leftovers.rows.push(&row)?;
        }
    }
    for index in 0..left_records.maximum().map_or(0, |last| last + 1) {
        if let Some(record) = records.next_raw()?.filter(|_| left_records[index]) {
            leftovers.add_record(&parser.record(record)?, true)?;
        }
    }
    Ok(())
}

fn hash_records(table: &Table<'_>, records: &mut RecordSide<'_>) -> Result<Vec<u64>, VerifyError> {
    let (mut hashes, mut parser, mut checker) = (Vec::new(), Parser::new(table), Checker::new(table));
    let new_check = || {
        let mut checker = Checker::new(table);
        move |[chunk]: [&[u8]; 1]| checker.hash_records(chunk)
    };
    loop {
        let skimmed = skim([&mut records.track], &mut hashes, |[tape]| [cut_records(tape)], new_check);
        for _ in 0..pause_after(skimmed) {
            let Some(record) = records.next_entry(&mut parser)? else { return Ok(hashes) };
            hashes.push(checker.hash_record(&record.raw.text).unwrap_or_default());
        }
    }
}

fn hash_rows(table: &Table<'_>, rows: &mut RowSide<'_>) -> Result<Vec<u64>, VerifyError> {
    let (mut hashes, checker) = (Vec::new(), &Checker::new(table));
    while let Some(shape) = rows.shape() {
        let new_check = || move |[chunk]: [&[u8]; 1]| checker.hash_rows(chunk, shape);
        let skimmed = skim([&mut rows.track], &mut hashes, |[tape]| [cut_rows(tape, shape)], new_check);
        for _ in 0..pause_after(skimmed) {
            let Some(row) = rows.next_raw()? else { break };
            let checked = checker.hash_rows(&row.text, &table.parts[row.place.part].shape);
            hashes.push(checked.hashes.first().copied().unwrap_or(UNREADABLE));
        }
    }
    Ok(hashes)
}

/// The records and the rows that are left once equal hashes have cancelled. Of equal ones, the last are left.
fn uncancelled(record_hashes: Vec<u64>, row_hashes: Vec<u64>) -> (FixedBitSet, FixedBitSet) {
    let left_of = |hashes: &[u64], others: &[u64]| {
        let mut sorted = others.to_vec();
        sorted.par_sort_unstable();
        let index_of_sorted = HashIndex::new(&sorted);
        let (mut taken, mut left) =
            (FixedBitSet::with_capacity(sorted.len()), FixedBitSet::with_capacity(hashes.len()));
        for (index, hash) in hashes.iter().enumerate() {
            // Equal hashes are taken from the front, so those that are taken can be passed in leaps.
            let is_taken = |at: usize| sorted.get(at) == Some(hash) && taken[at];
            let mut at = index_of_sorted.first_not_below(*hash);
            while is_taken(at) {
                at += (0..).map(|power| 1 << power).take_while(|leap| is_taken(at + leap - 1)).last().unwrap_or(1);
            }
            if sorted.get(at) == Some(hash) { taken.insert(at) } else { left.insert(index) }
        }
        left
    };
    (left_of(&record_hashes, &row_hashes), left_of(&row_hashes, &record_hashes))
}

/// Finds a hash among sorted ones by its high bits. A binary search of millions would miss the cache at most steps.
struct HashIndex<'a> {
    sorted: &'a [u64],
    /// Where each bucket starts, and where the last one ends.
    starts: Vec<usize>,
}

impl<'a> HashIndex<'a> {
    const HASHES_PER_BUCKET: usize = 16;

    fn new(sorted: &'a [u64]) -> Self {
        let buckets = sorted.len() / Self::HASHES_PER_BUCKET + 1;
        let start_of = |bucket| sorted.partition_point(|hash| Self::bucket_of(*hash, buckets) < bucket);
        Self { sorted, starts: (0..=buckets).map(start_of).collect() }
    }

    fn bucket_of(hash: u64, buckets: usize) -> usize {
        ((u128::from(hash) * buckets as u128) >> u64::BITS) as usize
    }

    fn first_not_below(&self, hash: u64) -> usize {
        let bucket = Self::bucket_of(hash, self.starts.len() - 1);
        let (start, end) = (self.starts[bucket], self.starts[bucket + 1]);
        start + self.sorted[start..end].partition_point(|other| *other < hash)
    }
}
