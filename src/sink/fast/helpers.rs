//! Shares a large batch of `Value` records among threads.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::values::ValueFeed;
use crate::sink::columns::Columns;

/// Fewer records than this do not repay waking another thread.
const MIN_SHARE: usize = 128;
/// With the caller's own.
const MAX_THREADS: usize = 4;

/// Not rayon's global pool: a caller's long jobs there would hold up an async thread.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if cores == 1 {
        return None;
    }
    ThreadPoolBuilder::new().num_threads(cores.min(MAX_THREADS) - 1).build().ok()
});

/// The records that one helper takes, and what it made of them.
struct Share<'a> {
    records: &'a [Value],
    rows: Vec<u8>,
    done: usize,
}

/// Does what [`ValueFeed::write`] does, with other threads taking a share if there are enough records.
pub(in crate::sink) fn write_with_helpers(
    feed: &mut ValueFeed,
    columns: &Columns,
    out: &mut Vec<u8>,
    records: &[Value],
) -> usize {
    // With no columns yet, the feed stops at once.
    if records.len() >= 2 * MIN_SHARE
        && !columns.is_empty()
        && let Some(pool) = &*HELPERS
    {
        let share_size = records.len().div_ceil(pool.current_num_threads() + 1).max(MIN_SHARE);
        return write_in_shares(pool, share_size, feed, columns, out, records);
    }
    feed.write(columns, out, records)
}

pub(super) fn write_in_shares(
    pool: &ThreadPool,
    share_size: usize,
    feed: &mut ValueFeed,
    columns: &Columns,
    out: &mut Vec<u8>,
    records: &[Value],
) -> usize {
    let (own, others) = records.split_at(share_size.min(records.len()));
    let mut shares: Vec<_> = others
        .chunks(share_size)
        .map(|records| Share { records, rows: Vec::with_capacity(256 << 10), done: 0 })
        .collect();
    let dialect = feed.dialect();
    let mut done = pool.in_place_scope(|scope| {
        for share in &mut shares {
            scope.spawn(move |_| share.done = ValueFeed::new(dialect).write(columns, &mut share.rows, share.records));
        }
        feed.write(columns, out, own)
    });
    // A share counts only if every record before it was written.
    for (index, share) in shares.iter().enumerate() {
        if done == (index + 1) * share_size {
            out.extend_from_slice(&share.rows);
            done += share.done;
        }
    }
    done
}
