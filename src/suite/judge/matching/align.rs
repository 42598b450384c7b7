//! Walks two streams of rows side by side, and finds its place again after a difference.

use std::collections::VecDeque;
use std::ops::ControlFlow;

/// How far it looks ahead for a row that matches, once a wide look has found none.
const NEAR: usize = 4;

pub enum Difference<W, F> {
    Changed(W, F),
    Missing(W),
    Extra(F),
}

/// A stream that can be looked into.
struct Ahead<I: Iterator> {
    rest: std::iter::Fuse<I>,
    seen: VecDeque<I::Item>,
}

impl<I: Iterator> Ahead<I> {
    /// Makes `seen` hold the item at `index`, if there is one.
    fn reach(&mut self, index: usize) {
        let lacking = (index + 1).saturating_sub(self.seen.len());
        self.seen.extend(self.rest.by_ref().take(lacking));
    }
}

/// Tells `report` each difference, in order, until it says to stop. At most `window` rows of each side are held.
///
/// A wanted row that `is_optional` is passed over when it is not the next found one.
pub fn align<W, F>(
    wanted: impl Iterator<Item = W>,
    found: impl Iterator<Item = F>,
    window: usize,
    is_optional: impl Fn(&W) -> bool,
    mut matches: impl FnMut(&W, &F) -> bool,
    mut report: impl FnMut(Difference<W, F>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut wanted = Ahead { rest: wanted.fuse(), seen: VecDeque::new() };
    let mut found = Ahead { rest: found.fuse(), seen: VecDeque::new() };
    let mut misses_in_a_row = 0_usize;
    loop {
        wanted.reach(0);
        found.reach(0);
        let (skipped_wanted, skipped_found) = match (wanted.seen.front(), found.seen.front()) {
            (None, None) => return ControlFlow::Continue(()),
            (Some(due), Some(row)) if matches(due, row) => {
                wanted.seen.pop_front();
                found.seen.pop_front();
                misses_in_a_row = 0;
                continue;
            }
            (Some(due), _) if is_optional(due) => (1, 0),
            (Some(_), None) => (1, 0),
            (None, Some(_)) => (0, 1),
            (Some(_), Some(_)) => {
                // Where every row differs, a wide look at each would cost the square of their number.
                misses_in_a_row += 1;
                let reach = if misses_in_a_row.is_power_of_two() { window } else { NEAR };
                next_meeting(&mut wanted, &mut found, reach, &mut matches).unwrap_or((1, 1))
            }
        };
        let mut dues = wanted.seen.drain(..skipped_wanted).filter(|due| !is_optional(due));
        let mut rows = found.seen.drain(..skipped_found);
        loop {
            report(match (dues.next(), rows.next()) {
                (Some(due), Some(row)) => Difference::Changed(due, row),
                (Some(due), None) => Difference::Missing(due),
                (None, Some(row)) => Difference::Extra(row),
                (None, None) => break,
            })?;
        }
    }
}

/// How many rows of each side come before the nearest pair that matches. Two ends match too.
fn next_meeting<W, F>(
    wanted: &mut Ahead<impl Iterator<Item = W>>,
    found: &mut Ahead<impl Iterator<Item = F>>,
    reach: usize,
    matches: &mut impl FnMut(&W, &F) -> bool,
) -> Option<(usize, usize)> {
    for distance in 1..=reach {
        wanted.reach(distance);
        found.reach(distance);
        if distance > wanted.seen.len() && distance > found.seen.len() {
            break;
        }
        for (left, right) in [(distance, distance), (distance, 0), (0, distance)] {
            let meets = match (wanted.seen.get(left), found.seen.get(right)) {
                (Some(due), Some(row)) => matches(due, row),
                _ => (left, right) == (wanted.seen.len(), found.seen.len()),
            };
            if meets {
                return Some((left, right));
            }
        }
    }
    None
}
