//! Walks records and rows side by side, and finds its place again after a difference.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::ahead::{Ahead, Look};
use super::keys;
use super::leftovers::Leftovers;
use super::pairs::Pair;
use super::sound::{Checker, pause_after};
use super::window::{Step, line_up};
use crate::suite::verify::read::{Entry, Parser, RecordSide, RowSide, Table, VerifyError, cut_both, skim};

/// How many entries of each side are lined up at a time.
const WINDOW: usize = 32;
/// A column whose changes outnumber its sound cells by this many, of late, says nothing of which row is which.
const DAMAGED: u8 = 8;
/// How many entries in a row must agree before a far place is believed.
const PROOF: usize = 3;
/// A search that finds nothing reads both sides to their ends. After this many, searches stay within memory.
const MAX_VAIN_SEARCHES: u32 = 4;
/// Those searches may then look at this many entries for each one that has been dealt with, so time stays linear.
const LOOKS_PER_ENTRY: usize = 2;

struct Walk<'a, 's> {
    table: &'a Table<'a>,
    parser: Parser<'a>,
    records: Ahead<'s, RecordSide<'a>>,
    rows: Ahead<'s, RowSide<'a>>,
    leftovers: &'s mut Leftovers<'a>,
    /// By column: up for each change and down for each sound cell, between 0 and twice `DAMAGED`.
    damage: Vec<u8>,
    is_damaged: Vec<bool>,
    /// How many pairs in a row have had nothing wrong.
    sound_pairs: u64,
    /// How many windows in a row have had no pair that is certain.
    lost_windows: u64,
    vain_searches: u32,
    /// How many entries searches have looked at since they began to stay within memory.
    looks: usize,
}

pub fn compare<'a>(
    records: &mut RecordSide<'a>,
    rows: &mut RowSide<'a>,
    leftovers: &mut Leftovers<'a>,
) -> Result<(), VerifyError> {
    let table = leftovers.tally.table;
    let mut walk = Walk {
        table,
        parser: Parser::new(table),
        records: Ahead::new(records),
        rows: Ahead::new(rows),
        leftovers,
        damage: vec![0; table.columns.len()],
        is_damaged: vec![false; table.columns.len()],
        sound_pairs: 0,
        lost_windows: 0,
        vain_searches: 0,
        looks: 0,
    };
    let mut pause = 0;
    loop {
        if walk.sound_pairs >= pause && walk.records.held.is_empty() && walk.rows.held.is_empty() {
            (pause, walk.sound_pairs) = (pause_after(walk.skim()), 0);
        }
        if !walk.advance()? {
            return Ok(());
        }
    }
}

impl Walk<'_, '_> {
    fn skim(&mut self) -> u64 {
        let (table, Some(shape)) = (self.table, self.rows.side.shape()) else { return 0 };
        let tracks = [&mut self.records.side.track, &mut self.rows.side.track];
        let new_check = || {
            let mut checker = Checker::new(table);
            move |chunks: [&[u8]; 2]| checker.pairs(chunks, shape)
        };
        skim(tracks, &mut Vec::new(), |[records, rows]| cut_both(records, rows, shape), new_check)
    }

    /// Deals with at least one entry, and says whether there was any.
    fn advance(&mut self) -> Result<bool, VerifyError> {
        self.hold(1)?;
        match (self.records.held.is_empty(), self.rows.held.is_empty()) {
            (true, true) => return Ok(false),
            (false, true) => self.take(Step::Record)?,
            (true, false) => self.take(Step::Row)?,
            (false, false) => {
                if !self.take_certain_pair()? {
                    self.find_place()?;
                }
            }
        }
        Ok(true)
    }

    fn hold(&mut self, count: usize) -> Result<(), VerifyError> {
        self.records.hold(count, &mut self.parser)?;
        self.rows.hold(count, &mut self.parser)
    }

    /// Both sides hold an entry.
    fn take_certain_pair(&mut self) -> Result<bool, VerifyError> {
        let pair = Pair::new(self.table, &self.records.held[0], &self.rows.held[0]);
        if !pair.is_certain(&self.is_damaged) {
            return Ok(false);
        }
        pair.settle(&mut self.leftovers.tally);
        let is_sound = pair.changes.is_empty() && pair.record.homeless().next().is_none();
        self.sound_pairs = if is_sound { self.sound_pairs + 1 } else { 0 };
        self.lost_windows = 0;
        note_damage(&pair, &mut self.damage, &mut self.is_damaged);
        self.records.pop(&mut self.parser)?;
        self.rows.pop(&mut self.parser)?;
        Ok(true)
    }

    /// A pair that is in doubt is left for later too, since either half may turn out to belong elsewhere.
    fn take(&mut self, step: Step) -> Result<(), VerifyError> {
        if step == Step::Both && self.take_certain_pair()? {
            return Ok(());
        }
        self.sound_pairs = 0;
        let record = if step == Step::Row { None } else { self.records.pop(&mut self.parser)? };
        let row = if step == Step::Record { None } else { self.rows.pop(&mut self.parser)? };
        if let Some(mut row) = row {
            if let Some(record) = &record {
                row.raw.place.due = record.place().number;
                let pair = Pair::new(self.table, record, &row);
                if row.flaw.is_none() && pair.support() > 0 && 3 * pair.support() >= pair.doubts().count() {
                    note_damage(&pair, &mut self.damage, &mut self.is_damaged);
                }
            }
            self.leftovers.rows.push(&row.raw)?;
        }
        let is_last_row_past = self.rows.is_ended && self.rows.held.is_empty();
        record.map_or(Ok(()), |record| self.leftovers.add_record(&record, is_last_row_past))
    }

    fn find_place(&mut self) -> Result<(), VerifyError> {
        // One more, to learn whether the window reaches the end.
        self.hold(WINDOW + 1)?;
        let columns = self.telling_columns();
        let cell_keys =
            |entry: &Entry| columns.iter().map(|column| keys::of_cell(self.table, entry, *column)).collect();
        let window = |held: &VecDeque<Entry>| held.iter().take(WINDOW).map(cell_keys).collect::<Vec<Vec<u64>>>();
        let is_all =
            self.records.is_ended && self.rows.is_ended && self.records.held.len().max(self.rows.held.len()) <= WINDOW;
        let steps = line_up(&window(&self.records.held), &window(&self.rows.held), is_all);
        let mut count = if is_all { steps.len() } else { self.steps_to_trust(&steps) };
        if count == 0 {
            self.lost_windows += 1;
            // Where no row is like its record, a search from each window would cost the square of their number.
            if self.lost_windows.is_power_of_two()
                && let Some((step, count)) = self.search(&columns)?
            {
                return (0..count).try_for_each(|_| self.take(step));
            }
            count = steps.len().div_ceil(2);
        }
        steps[..count].iter().try_for_each(|step| self.take(*step))
    }

    fn telling_columns(&self) -> Vec<usize> {
        let is_in_part = |column: usize| self.rows.held[0].cell(column).is_some() || self.rows.held[0].flaw.is_some();
        (0..self.table.columns.len()).filter(|column| !self.is_damaged[*column] && is_in_part(*column)).collect()
    }

    /// Up to the last certain pair in the first half, or else the first one. The later steps are only a guess.
    fn steps_to_trust(&self, steps: &[Step]) -> usize {
        let (mut record, mut row, mut trusted) = (0, 0, 0);
        for (index, step) in steps.iter().enumerate() {
            if trusted > 0 && 2 * index >= steps.len() {
                break;
            }
            let pair = || Pair::new(self.table, &self.records.held[record], &self.rows.held[row]);
            if *step == Step::Both && pair().is_certain(&self.is_damaged) {
                trusted = index + 1;
            }
            record += usize::from(*step != Step::Row);
            row += usize::from(*step != Step::Record);
        }
        trusted
    }

    /// Looks for the window's records among the later rows, and for its rows among the later records.
    /// Returns the side that is behind, and by how many entries.
    fn search(&mut self, columns: &[usize]) -> Result<Option<(Step, usize)>, VerifyError> {
        let table = self.table;
        let key = |entry: &Entry| keys::of_row(table, entry, columns);
        let (mut records_sought, mut rows_sought) =
            (Sought::new(&self.records.held, key), Sought::new(&self.rows.held, key));
        let (mut record_look, mut row_look) = (Look::new(), Look::new());
        let (goes_far, mut in_step) = (self.vain_searches < MAX_VAIN_SEARCHES, 0);
        let allowance = LOOKS_PER_ENTRY * self.records.held[0].place().number as usize;
        let reach = if goes_far { usize::MAX } else { allowance.saturating_sub(self.looks) };
        for index in 0..reach {
            self.looks += usize::from(!goes_far);
            let record = self.records.next_key(&mut record_look, goes_far, &mut self.parser, key)?;
            let row = self.rows.next_key(&mut row_look, goes_far, &mut self.parser, key)?;
            if record.is_none() && row.is_none() {
                self.vain_searches += 1;
                break;
            }
            in_step = if record == row { in_step + 1 } else { 0 };
            if in_step == PROOF {
                break;
            }
            if let Some(distance) = record.and_then(|key| rows_sought.distance(key, index)) {
                return Ok(Some((Step::Record, distance)));
            }
            if let Some(distance) = row.and_then(|key| records_sought.distance(key, index)) {
                return Ok(Some((Step::Row, distance)));
            }
        }
        Ok(None)
    }
}

fn note_damage(pair: &Pair<'_>, damage: &mut [u8], is_damaged: &mut [bool]) {
    let mut changed = pair.changes.iter().map(|(column, _)| *column).peekable();
    for (column, (level, is_damaged)) in damage.iter_mut().zip(is_damaged).enumerate() {
        if changed.next_if_eq(&column).is_some() {
            *level = (*level + 1).min(2 * DAMAGED);
        } else if *level > 0 && !pair.record.text(column).is_empty() {
            *level -= 1;
        }
        *is_damaged = *level >= DAMAGED;
    }
}

/// The first entries of one side, while they are looked for on the other.
struct Sought {
    index_of: HashMap<u64, usize>,
    /// How far ahead the last one that was found stood, and how many in a row stood just as far.
    distance: usize,
    hits: usize,
}

impl Sought {
    fn new(held: &VecDeque<Entry>, key: impl Fn(&Entry) -> u64) -> Self {
        let index_of = held.iter().take(WINDOW).map(key).enumerate().rev().map(|(index, key)| (key, index)).collect();
        Self { index_of, distance: 0, hits: 0 }
    }

    /// How far ahead they stand, once that is certain. `key` is that of the other side's entry at `index`.
    fn distance(&mut self, key: u64, index: usize) -> Option<usize> {
        let distance = index.checked_sub(*self.index_of.get(&key)?).filter(|distance| *distance > 0)?;
        self.hits = if distance == self.distance { self.hits + 1 } else { 1 };
        self.distance = distance;
        (self.hits >= PROOF.min(self.index_of.len())).then_some(distance)
    }
}
