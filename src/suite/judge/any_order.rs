//! Lines records up with parts whose names say nothing of their order.

use super::csv::Sheet;
use super::dialect::Dialect;
use super::matching::{FoundRow, Matcher, Wanted};

/// A row that no record has costs a search through them all. After this many, the damage is plain enough.
const MAX_STRANGERS: usize = 64;

/// The order in which to read the sheets: by where their first rows stand among the records. The files' names play
/// no part in it, so a finding is the same on every run even if they are random.
pub fn reading_order(wanted: &Wanted<'_>, sheets: &[Sheet<'_>], dialect: &Dialect) -> Vec<usize> {
    let mut order: Vec<usize> = (0..sheets.len()).collect();
    if dialect.takes_parts_in_any_order(sheets.len()) {
        order.sort_by_cached_key(|index| {
            let readings = Matcher::readings(wanted, &sheets[*index..=*index], dialect);
            readings.first().map(|matcher| (nearest_record(wanted, matcher), checksum(wanted, matcher)))
        });
    }
    order
}

fn nearest_record(wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> Option<usize> {
    let first = matcher.rows().next()?;
    let same = wanted.rows.iter().position(|due| matcher.matches(due, &first));
    same.or_else(|| {
        (0..wanted.rows.len()).min_by_key(|due| matcher.differing_columns(&wanted.rows[*due], &first).count())
    })
}

fn checksum(wanted: &Wanted<'_>, matcher: &Matcher<'_>) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for found in matcher.rows() {
        let cells = (0..wanted.names.len()).filter_map(|column| matcher.cell(&found, column));
        cells.for_each(|cell| checksum.update(&cell.text));
    }
    checksum.finalize()
}

/// The wanted rows in the order in which the parts hold them. One that is not there stays behind the row before it.
///
/// `None` if the parts must be read in order, or if `keeps_order` and some part has its own rows out of order.
pub fn as_dealt<'a>(wanted: &Wanted<'a>, matcher: &Matcher<'_>, keeps_order: bool) -> Option<Wanted<'a>> {
    if !matcher.dialect.takes_parts_in_any_order(matcher.sheets.len()) {
        return None;
    }
    let count = wanted.rows.len();
    let matches = |due: usize, found: &FoundRow<'_>| matcher.matches(&wanted.rows[due], found);
    // By wanted row: the index of the found row that holds it.
    let mut places: Vec<Option<usize>> = vec![None; count];
    // By sheet: the wanted row after the last one that it was given, and the earliest that its next row may be.
    let mut next = vec![0; matcher.sheets.len()];
    let mut earliest = vec![0; matcher.sheets.len()];
    let mut strangers = Vec::new();
    for found in matcher.rows() {
        let from = next[found.sheet];
        let Some(due) = (from..count).chain(0..from).find(|due| places[*due].is_none() && matches(*due, &found)) else {
            strangers.push(found);
            if strangers.len() == MAX_STRANGERS {
                break;
            }
            continue;
        };
        places[due] = Some(found.index);
        next[found.sheet] = due + 1;
        // Among equal records another part may have been given this part's own, so the order is checked afresh.
        if keeps_order {
            earliest[found.sheet] = (earliest[found.sheet]..count).find(|due| matches(*due, &found))? + 1;
        }
    }
    // As many rows too many as too few are changed rows. Each stands for the record that it is most like.
    let mut absent: Vec<usize> =
        (0..count).filter(|due| places[*due].is_none() && !wanted.rows[*due].is_optional).collect();
    if absent.len() == strangers.len() {
        for found in &strangers {
            let distance = |at: &usize| matcher.differing_columns(&wanted.rows[absent[*at]], found).count();
            let nearest = (0..absent.len()).min_by_key(distance)?;
            places[absent.remove(nearest)] = Some(found.index);
        }
    }
    let mut last_place = None;
    let mut placed = Vec::new();
    for (row, place) in wanted.rows.iter().zip(places) {
        last_place = place.or(last_place);
        placed.push((last_place, row.clone()));
    }
    placed.sort_by_key(|(place, _)| *place);
    let rows = placed.into_iter().map(|(_, row)| row).collect();
    Some(Wanted { names: wanted.names.clone(), rows, merges: wanted.merges.clone() })
}
