//! Records are scattered over the heap, and waiting for memory costs more than encoding them. Asking for the parts of
//! many records at once lets those waits overlap.

use serde_json::Value;

/// How many records ahead the asking starts. Each level of nesting takes two steps.
const DISTANCE: usize = 6;
const LINE_BYTES: usize = 64;
/// Past this, the processor sees for itself that a text is being read in order.
const MAX_TEXT_BYTES: usize = 1024;

#[derive(Default)]
pub struct Prefetcher<'a> {
    /// The containers that were asked for two steps ago, one step ago, and in this step.
    asked: [Vec<&'a Value>; 3],
    step: usize,
}

impl<'a> Prefetcher<'a> {
    /// To be called before the first of `records` is encoded.
    #[inline(always)]
    pub fn step(&mut self, records: &'a [Value]) {
        let Ok([arrived, asked]) = self.asked.get_disjoint_mut([self.step % 3, (self.step + 2) % 3]) else { return };
        self.step += 1;
        if let Some(record) = records.get(DISTANCE) {
            ask_for(record, asked);
        }
        for container in arrived.iter() {
            match container {
                Value::Array(items) => items.iter().for_each(|item| ask_for(item, asked)),
                Value::Object(fields) => {
                    for (key, value) in fields {
                        fetch(key.as_ptr());
                        ask_for(value, asked);
                    }
                }
                _ => {}
            }
        }
        arrived.clear();
    }
}

/// Asks for what `value` points to. A container joins the queue, to be looked into once it has arrived.
#[inline(always)]
fn ask_for<'a>(value: &'a Value, queue: &mut Vec<&'a Value>) {
    match value {
        Value::String(text) => fetch_bytes(text.as_ptr(), text.len().min(MAX_TEXT_BYTES)),
        Value::Array(items) => {
            fetch_bytes(items.as_ptr().cast(), size_of_val(&items[..]).min(MAX_TEXT_BYTES));
            queue.push(value);
        }
        Value::Object(fields) => {
            // The fields lie side by side, and each takes less than two lines.
            for key in fields.keys() {
                fetch_bytes(std::ptr::from_ref(key).cast(), 2 * LINE_BYTES);
            }
            queue.push(value);
        }
        _ => {}
    }
}

#[inline(always)]
fn fetch_bytes(start: *const u8, length: usize) {
    fetch(start);
    let mut at = LINE_BYTES;
    while at < length {
        fetch(start.wrapping_add(at));
        at += LINE_BYTES;
    }
}

#[inline(always)]
fn fetch(_address: *const u8) {
    // SAFETY: a prefetch is only a hint, and never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast())
    };
}
