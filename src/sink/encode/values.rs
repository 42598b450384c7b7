//! The feed of `serde_json::Value` records.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::{BadRecord, Encoder};
use crate::common::blocks::push;
use crate::common::json_text::write_json;
use crate::sink::RecordProblem;

/// Fewer records than this do not repay waking another thread.
const MIN_SHARE: usize = 128;

/// Not rayon's global pool: a caller's long jobs there would hold up an async thread.
static HELPERS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| helpers(std::thread::available_parallelism().map_or(1, usize::from)));

fn helpers(cores: usize) -> Option<ThreadPool> {
    let count = NonZeroUsize::new(cores.min(4) - 1)?;
    ThreadPoolBuilder::new().num_threads(count.get()).build().ok()
}

/// The pool, and how many of `records` each thread takes, if there are enough to share.
fn sharing<'a>(records: usize, pool: impl FnOnce() -> Option<&'a ThreadPool>) -> Option<(&'a ThreadPool, usize)> {
    let pool = (records >= 2 * MIN_SHARE).then(pool)??;
    Some((pool, records.div_ceil(pool.current_num_threads() + 1).max(MIN_SHARE)))
}

impl Encoder {
    /// Adds a row to `out` for each record. The first has the index `first`.
    pub fn encode_values(&mut self, out: &mut Vec<u8>, records: &[Value], first: usize) -> Result<(), BadRecord> {
        for (at, record) in records.iter().enumerate() {
            prefetch(&records[at..]);
            self.value_row(out, record, first + at).map_err(|problem| BadRecord { index: first + at, problem })?;
        }
        Ok(())
    }

    /// The same, with other threads taking a share. A share that holds anything new or wrong is done again here.
    pub fn encode_values_with_help(
        &mut self,
        out: &mut Vec<u8>,
        records: &[Value],
        first: usize,
    ) -> Result<(), BadRecord> {
        let Some((pool, size)) = sharing(records.len(), || HELPERS.as_ref()) else {
            return self.encode_values(out, records, first);
        };
        let mut shares: Vec<_> = records.chunks(size).skip(1).map(|share| (share, None)).collect();
        pool.in_place_scope(|scope| {
            for (share, done) in &mut shares {
                let mut helper = self.helper();
                scope.spawn(move |_| {
                    let mut rows = Vec::with_capacity(256 << 10);
                    *done = (helper.encode_values(&mut rows, share, 0).is_ok() && helper.skipped.is_empty())
                        .then_some(rows);
                });
            }
            self.encode_values(out, &records[..size], first)
        })?;
        for ((share, done), start) in shares.into_iter().zip((first + size..).step_by(size)) {
            match done {
                Some(rows) => out.extend_from_slice(&rows),
                None => self.encode_values(out, share, start)?,
            }
        }
        Ok(())
    }

    fn value_row(&mut self, out: &mut Vec<u8>, record: &Value, index: usize) -> Result<(), RecordProblem> {
        let fields = match record {
            Value::Object(fields) => fields,
            Value::Null => return Err(RecordProblem::NotAnObject("null")),
            Value::Bool(_) => return Err(RecordProblem::NotAnObject("a boolean")),
            Value::Number(_) => return Err(RecordProblem::NotAnObject("a number")),
            Value::String(_) => return Err(RecordProblem::NotAnObject("a string")),
            Value::Array(_) => return Err(RecordProblem::NotAnObject("an array")),
        };
        self.begin_row(out);
        for (key, value) in fields {
            let Some(column) = self.column_of(key, index)? else { continue };
            let start = self.begin_cell(out, column);
            match value {
                Value::Null => {}
                Value::String(text) => self.dialect.write_text(out, text.as_bytes()),
                Value::Bool(flag) => {
                    push(out, if *flag { *b"true            " } else { *b"false           " }, 5 - usize::from(*flag));
                    self.dialect.protect_scalar(out, start);
                }
                Value::Number(number) => {
                    write_json(out, number);
                    self.dialect.protect_scalar(out, start);
                }
                Value::Array(_) | Value::Object(_) => {
                    self.scratch.clear();
                    write_json(&mut self.scratch, value);
                    self.dialect.write_cell(out, &self.scratch);
                }
            }
            self.end_cell(out, start);
        }
        self.end_row(out)
    }
}

/// Records are scattered over the heap, and waiting for memory costs more than encoding them. This asks
/// early for a later record's fields, and for the texts of one whose fields have arrived.
#[inline(always)]
fn prefetch(records: &[Value]) {
    let fetch = |_address: *const u8| {
        // SAFETY: a prefetch is only a hint, and never faults.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast())
        };
    };
    let fields = |ahead: usize| records.get(ahead).and_then(Value::as_object).into_iter().flatten();
    for (key, value) in fields(4) {
        fetch(std::ptr::from_ref(key).cast());
        fetch(std::ptr::from_ref(value).cast());
    }
    for (key, value) in fields(2) {
        fetch(key.as_ptr());
        fetch(value.as_str().unwrap_or(key).as_ptr());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_batch_is_shared_among_up_to_four_cores() {
        let share = |records, cores| {
            let pool = helpers(cores);
            sharing(records, || pool.as_ref()).map(|(_, size)| size)
        };
        let shares = [(1000, 1), (255, 2), (256, 2), (1000, 2), (1000, 64), (300, 64)]
            .map(|(records, cores)| share(records, cores));
        assert_eq!(shares, [None, None, Some(128), Some(500), Some(250), Some(128)]);
    }
}
