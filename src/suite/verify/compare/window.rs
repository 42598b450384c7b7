//! Lines up the next few records with the next few rows, so that as many cells as possible agree.

/// Any pair scores more than a gap on each side, so rows that stand against each other stay so.
const GAP: i32 = -500;
const SAME: i32 = 1000;
/// A pair that differs scores between these, by its share of equal cells.
const NEARLY_SAME: i32 = 600;
const UNLIKE: i32 = -400;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Both,
    Record,
    Row,
}

/// Each entry is the keys of its cells. The steps end where either side does, unless `is_all` says that nothing follows.
pub fn line_up(records: &[Vec<u64>], rows: &[Vec<u64>], is_all: bool) -> Vec<Step> {
    // For each pair of places: the best score from there on, and the step that gives it.
    let mut best = vec![vec![(0, None); rows.len() + 1]; records.len() + 1];
    for record in (0..=records.len()).rev() {
        for row in (0..=rows.len()).rev() {
            let (has_record, has_row) = (record < records.len(), row < rows.len());
            let mut options = [None; 3];
            if has_row && (has_record || is_all) {
                options[0] = Some((GAP + best[record][row + 1].0, Some(Step::Row)));
            }
            if has_record && (has_row || is_all) {
                options[1] = Some((GAP + best[record + 1][row].0, Some(Step::Record)));
            }
            if has_record && has_row {
                options[2] =
                    Some((score(&records[record], &rows[row]) + best[record + 1][row + 1].0, Some(Step::Both)));
            }
            // The last of equals wins.
            best[record][row] = options.into_iter().flatten().max_by_key(|(score, _)| *score).unwrap_or_default();
        }
    }
    let (mut steps, mut record, mut row) = (Vec::new(), 0, 0);
    while let Some(step) = best[record][row].1 {
        steps.push(step);
        record += usize::from(step != Step::Row);
        row += usize::from(step != Step::Record);
    }
    steps
}

fn score(record: &[u64], row: &[u64]) -> i32 {
    let (mut same, mut different) = (0, 0);
    for (wanted, found) in record.iter().zip(row) {
        same += i32::from(wanted == found && *wanted != 0);
        different += i32::from(wanted != found);
    }
    if different == 0 { SAME } else { UNLIKE + (NEARLY_SAME - UNLIKE) * same / (same + different) }
}
