//! Finds each wanted column in each file, and compares a row with a record.

use std::ops::Range;

use super::cells::{Likeness, Want};
use super::wanted::{Wanted, WantedRow};
use crate::suite::judge::csv::{Cell, Row, Sheet};
use crate::suite::judge::dialect::Dialect;

/// One way to read an output: its files in order, and where each wanted column stands in each.
pub struct Matcher<'a> {
    pub dialect: &'a Dialect,
    pub sheets: &'a [Sheet<'a>],
    /// By sheet, then by wanted column.
    pub places: Vec<Vec<Option<usize>>>,
}

pub struct FoundRow<'a> {
    pub row: Row<'a>,
    /// An index into the sheets.
    pub sheet: usize,
    /// Among the data rows of all the sheets, from 0.
    pub index: usize,
}

impl<'a> Matcher<'a> {
    /// With a header there is one way to read the files. Without, their columns may be in another order.
    pub fn readings(wanted: &Wanted<'_>, sheets: &'a [Sheet<'a>], dialect: &'a Dialect) -> Vec<Self> {
        let reading = |places| Self { dialect, sheets, places };
        let Some(first) = sheets.first().filter(|sheet| !sheet.has_header) else {
            return vec![reading(sheets.iter().map(|sheet| places_by_name(wanted, *sheet)).collect())];
        };
        let as_given = (0..wanted.names.len()).map(Some).collect();
        let orders = [Some(as_given), places_by_content(wanted, *first, dialect)];
        orders.into_iter().flatten().map(|places| reading(vec![places; sheets.len()])).collect()
    }

    /// The data rows of all the sheets, as one stream.
    pub fn rows(&self) -> impl Iterator<Item = FoundRow<'a>> + use<'a> {
        let rows = self.sheets.iter().enumerate().flat_map(|(at, sheet)| sheet.data_rows().map(move |row| (at, row)));
        rows.enumerate().map(|(index, (sheet, row))| FoundRow { row, sheet, index })
    }

    pub fn cell<'r>(&self, found: &'r FoundRow<'a>, column: usize) -> Option<&'r Cell<'a>> {
        found.row.cells.get(self.places[found.sheet][column]?)
    }

    pub fn likeness(&self, wanted: &WantedRow<'_>, found: &FoundRow<'a>, column: usize) -> Likeness {
        let want = wanted.cell(column);
        match self.cell(found, column) {
            Some(cell) => want.likeness(&cell.text, self.dialect),
            None if want.text.is_empty() || wanted.may_drop_fields => Likeness::Identical,
            None => Likeness::Different,
        }
    }

    pub fn differing_columns(&self, wanted: &WantedRow<'_>, found: &FoundRow<'a>) -> impl Iterator<Item = usize> {
        let columns = if wanted.is_anything { 0 } else { self.places[found.sheet].len() };
        (0..columns).filter(|column| self.likeness(wanted, found, *column) == Likeness::Different)
    }

    pub fn matches(&self, wanted: &WantedRow<'_>, found: &FoundRow<'a>) -> bool {
        self.differing_columns(wanted, found).next().is_none()
    }

    /// Puts batches that were written at once in the order in which the files have them.
    pub fn order_batches(&self, wanted: &mut Wanted<'_>, batches: &[Range<usize>]) {
        let mut unseen: Vec<_> = batches.iter().filter(|batch| !batch.is_empty()).cloned().collect();
        let Some(start) = unseen.first().map(|batch| batch.start) else { return };
        let mut seen = Vec::new();
        for found in self.rows() {
            if let Some(at) = unseen.iter().position(|batch| self.matches(&wanted.rows[batch.start], &found)) {
                seen.push(unseen.remove(at));
            }
        }
        let ordered: Vec<_> = unseen.into_iter().chain(seen).flat_map(|batch| wanted.rows[batch].to_vec()).collect();
        wanted.rows.splice(start..start + ordered.len(), ordered);
    }
}

fn places_by_name(wanted: &Wanted<'_>, sheet: Sheet<'_>) -> Vec<Option<usize>> {
    let names = sheet.names();
    let unguarded = |name: &[u8]| {
        let bare = str::from_utf8(name.strip_prefix(b"'")?).ok()?;
        let is_guard = *Want::of_text(bare.to_owned(), true).text == *name;
        if is_guard && !wanted.names.contains(bare.as_bytes()) { names.get_index_of(bare.as_bytes()) } else { None }
    };
    wanted.names.iter().map(|name| names.get_index_of(name).or_else(|| unguarded(name))).collect()
}

/// Gives each wanted column the first free place whose cells match it, as far as both tables go.
fn places_by_content(wanted: &Wanted<'_>, sheet: Sheet<'_>, dialect: &Dialect) -> Option<Vec<Option<usize>>> {
    let rows: Vec<Row<'_>> = sheet.data_rows().take(wanted.rows.len()).collect();
    let fits = |column: usize, place: usize| {
        let pairs = wanted.rows.iter().zip(&rows);
        let mut cells = pairs.filter_map(|(wanted, row)| wanted.cells.get(column).zip(row.cells.get(place)));
        cells.all(|(want, cell)| want.likeness(&cell.text, dialect) != Likeness::Different)
    };
    let width = if dialect.has_extra_columns() { sheet.width() } else { 0 };
    let mut free: Vec<usize> = (0..wanted.names.len().max(width)).collect();
    let mut places = Vec::new();
    for column in 0..wanted.names.len() {
        let at = free.iter().position(|place| fits(column, *place))?;
        places.push(Some(free.remove(at)));
    }
    Some(places)
}
