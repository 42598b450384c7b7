//! Holds one record against one row.

use foldhash::HashSet;

use super::keys;
use crate::suite::judge::Kind;
use crate::suite::judge::csv::Problem;
use crate::suite::judge::matching::{Likeness, Sort, Want};
use crate::suite::verify::read::{Entry, Table};
use crate::suite::verify::report::{Change, Fault, Tally};

pub struct Pair<'a> {
    table: &'a Table<'a>,
    pub record: &'a Entry,
    pub row: &'a Entry,
    /// Each column whose cell the judge does not take for the record's value.
    pub changes: Vec<(usize, Change)>,
    /// How many of the record's values are there.
    kept: usize,
}

impl<'a> Pair<'a> {
    pub fn new(table: &'a Table<'a>, record: &'a Entry, row: &'a Entry) -> Self {
        let mut pair = Self { table, record, row, changes: Vec::new(), kept: 0 };
        for (index, column) in table.columns.iter().enumerate() {
            let want = match record.cell(index) {
                None if column.is_sinks_own => continue,
                want => want.unwrap_or_default(),
            };
            match row.cell(index) {
                None if want.text.is_empty() => {}
                None => pair.changes.push((index, Change::Dropped)),
                Some(cell) if want.likeness(&cell.text, table.dialect()) == Likeness::Different => {
                    pair.changes.push((index, Change::of(&want, &cell.text)));
                }
                Some(_) => pair.kept += usize::from(!want.text.is_empty()),
            }
        }
        pair
    }

    /// The columns whose cells speak against this row being this record's.
    pub fn doubts(&self) -> impl Iterator<Item = usize> {
        let is_doubt =
            |(column, change): &&(usize, Change)| !change.is_explained() && self.table.columns[*column].is_used();
        self.changes.iter().filter(is_doubt).map(|(column, _)| *column)
    }

    /// How many values speak for it.
    pub fn support(&self) -> usize {
        let is_support = |change: Change| change.is_explained() && !matches!(change, Change::Dropped | Change::NotJson);
        self.kept + self.changes.iter().filter(|(_, change)| is_support(*change)).count()
    }

    /// How many numbers are spelled in another way. Such a cell might be another record's text.
    pub fn respelled_numbers(&self) -> usize {
        let is_respelled = |column: &usize| {
            self.record
                .cell(*column)
                .is_some_and(|want| want.sort == Sort::Number && *want.text != *self.row.text(*column))
        };
        (0..self.table.columns.len()).filter(is_respelled).count()
    }

    /// Whether the row is the record's, given that some columns are known to be damaged throughout.
    pub fn is_certain(&self, is_damaged: &[bool]) -> bool {
        self.row.flaw.is_none()
            && (self.changes.is_empty() || self.support() > 0 || self.doubts().next().is_none())
            && self.doubts().all(|column| is_damaged[column])
    }

    /// Whether it is better told as a damaged row than as a lost one and an extra one.
    pub fn is_likely(&self) -> bool {
        let (support, doubts) = (self.support(), self.doubts().count());
        support > 0 && (support >= doubts || self.row.flaw.is_some()) || self.is_shifted()
    }

    /// Whether most of the values that are not in their own columns stand in others.
    pub fn is_shifted(&self) -> bool {
        if self.doubts().nth(1).is_none() {
            return false;
        }
        let keys = |entry: &'a Entry| {
            self.changes.iter().filter_map(move |(column, _)| keys::of_spelling(self.table, entry.text(*column)))
        };
        let (found, values): (HashSet<u64>, Vec<u64>) = (keys(self.row).collect(), keys(self.record).collect());
        2 * values.iter().filter(|value| found.contains(value)).count() >= values.len().max(1)
    }

    /// Whether the file ends inside the row's last cell.
    fn is_torn(&self) -> bool {
        let last = self.table.parts[self.row.place().part].shape.columns.last();
        let is_cut = |column: usize| self.record.text(column).starts_with(self.row.text(column));
        self.row.is_unended
            && last.is_some_and(|last| self.changes.iter().any(|(column, _)| column == last) && is_cut(*last))
    }

    /// Takes the row for the record's, and counts what is wrong with it.
    pub fn settle(&self, tally: &mut Tally<'_>) {
        let (table, record, row) = (self.table, self.record, self.row);
        if row.is_unended && row.flaw.is_some() || self.is_torn() {
            tally.add(Fault::Torn, None, Some(row));
            return tally.add(Fault::Missing, Some(record), None);
        }
        if let Some(problem) = row.flaw {
            return tally.add(unreadable(problem), Some(record), Some(row));
        }
        for (name, value) in record.homeless() {
            tally.add_value(Fault::NoColumn(Some(name.to_vec())), record, row, [Some(&value.text), None]);
        }
        if self.is_shifted() {
            return tally.add(Fault::Shifted, Some(record), Some(row));
        }
        let texts = |column: usize| [Some(record.text(column)), row.cell(column).map(|_| row.text(column))];
        for (column, change) in &self.changes {
            tally.add_value(Fault::Cell(*column, *change), record, row, texts(*column));
        }
        for column in (0..table.columns.len()).filter(|column| table.is_null_word(row.text(*column))) {
            let (want, is_quoted) = (record.cell(column).unwrap_or_default(), row.is_quoted(column));
            match want {
                Want { sort: Sort::Null, .. } => table.columns[column].note_null_word(is_quoted),
                _ if self.changes.iter().any(|(changed, _)| *changed == column) => {}
                _ => tally.add_value(Fault::NullWord { column, is_quoted }, record, row, texts(column)),
            }
        }
    }
}

/// Counts a row that is no record's.
pub fn settle_extra(row: &Entry, tally: &mut Tally<'_>) {
    let fault = match row.flaw {
        Some(_) if row.is_unended => Fault::Torn,
        Some(problem) => unreadable(problem),
        None if is_header(tally.table, row) => Fault::RepeatedHeader,
        None => Fault::Extra,
    };
    tally.add(fault, None, Some(row));
}

pub fn is_header(table: &Table<'_>, row: &Entry) -> bool {
    let shape = &table.parts[row.place().part].shape;
    !shape.header.is_empty() && shape.header.iter().zip(&shape.columns).all(|(name, column)| row.text(*column) == name)
}

fn unreadable(problem: Problem) -> Fault {
    Fault::Unreadable(match problem {
        Problem::Ragged { .. } => Kind::RaggedRow,
        Problem::StrayQuote => Kind::StrayQuote,
        Problem::OpenQuote => Kind::OpenQuote,
    })
}
