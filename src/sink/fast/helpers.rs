//! Shares a large batch of `Value` records among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::values::ValueFeed;
use crate::common::mutex::lock;
use crate::sink::columns::Columns;

/// Fewer records than this do not repay waking another thread.
const MIN_SHARE: usize = 128;
/// With several shares each, a thread that starts late or is interrupted takes fewer, and holds up no other.
const SHARES_EACH: usize = 4;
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

/// What a helper made of one share of the records.
struct Share {
    /// The index of its first record.
    start: usize,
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
        let share_size = (records.len() / (SHARES_EACH * (pool.current_num_threads() + 1))).max(MIN_SHARE);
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
    // The caller takes shares from the front, straight into `out`, and the helpers take them from the back.
    let shares = Mutex::new(records.chunks(share_size).enumerate());
    let (next_own, next_other) = (|| lock(&shares).next(), || lock(&shares).next_back());
    let (dialect, finished) = (feed.dialect(), Mutex::new(Vec::new()));
    let helping = AtomicUsize::new(pool.current_num_threads());
    let help = || {
        let (mut feed, mut size) = (ValueFeed::new(dialect), 16 << 10);
        while let Some((index, records)) = next_other() {
            let mut rows = Vec::with_capacity(size);
            let done = feed.write(columns, &mut rows, records);
            size = rows.capacity();
            lock(&finished).push(Share { start: index * share_size, rows, done });
        }
        helping.fetch_sub(1, Ordering::Relaxed);
    };
    // A share counts only if every record before it was written.
    let mut done = 0;
    pool.in_place_scope(|scope| {
        (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| help()));
        while let Some((index, records)) = next_own() {
            if done == index * share_size {
                done += feed.write(columns, out, records);
            }
        }
        // The last share is nearly done, and to sleep and be woken would take longer than it.
        let patience = Instant::now() + Duration::from_micros(100);
        while helping.load(Ordering::Relaxed) > 0 && Instant::now() < patience {
            std::thread::yield_now();
        }
    });
    let mut finished = lock(&finished);
    finished.sort_by_key(|share| share.start);
    for share in finished.iter() {
        if done == share.start {
            out.extend_from_slice(&share.rows);
            done += share.done;
        }
    }
    done
}
