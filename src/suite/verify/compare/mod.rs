//! Pairs records with rows.
//!
//! `sound` runs through what is right on every core. In order, `ordered` takes over at a difference and finds the
//! place again. In any order, `unordered` cancels what is the same on both sides. What is left goes to piles on
//! disk, which `leftovers` sorts into moved, changed, repeated, lost and extra rows.

mod ahead;
mod keys;
mod leftovers;
mod ordered;
mod pairs;
mod pile;
mod sound;
mod unordered;
mod window;

use self::leftovers::Leftovers;
use super::read::{Job, RecordSide, RowSide, Table, VerifyError};
use super::report::{Verification, conclude};

pub fn verify(job: &Job<'_>) -> Result<Verification, VerifyError> {
    let table = Table::read(job);
    let mut leftovers = Leftovers::new(&table);
    let (mut records, mut rows) = (RecordSide::new(&table), RowSide::new(&table));
    if job.is_ordered {
        ordered::compare(&mut records, &mut rows, &mut leftovers)?;
    } else {
        unordered::compare(&mut records, &mut rows, &mut leftovers)?;
    }
    Ok(conclude(leftovers.explain()?, records.track.count(), rows.track.count(), &rows.failures))
}
