//! Judges how many descriptors a sink held as its flushes went by.

use crate::suite::judge::finding::Finding;
use crate::suite::judge::kind::Kind;
use crate::suite::judge::verdict::Verdict;
use crate::suite::observation::Observation;

/// Fewer flushes than this cannot tell a leak from the few files that a sink keeps open.
const MIN_FLUSHES: usize = 8;

/// A sink leaks if, once it has had a quarter of the flushes to settle, it gains a descriptor with every second one.
pub fn leak(observation: &Observation) -> Option<Finding> {
    let counts: Vec<usize> = observation.steps.iter().filter_map(|step| step.descriptors).collect();
    if counts.len() < MIN_FLUSHES {
        return None;
    }
    let settled = &counts[counts.len() / 4..];
    let (first, last, flushes) = (settled[0], settled[settled.len() - 1], settled.len() - 1);
    let message = format!("in {flushes} flushes, the sink's open descriptors on its files went from {first} to {last}");
    (2 * last.saturating_sub(first) >= flushes).then(|| Finding::new(Verdict::Fail, Kind::LeakedDescriptors, message))
}
