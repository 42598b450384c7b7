//! Finds the wanted rows in a table, and says in plain words what became of those that are not there.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexSet;

use super::cells::{Kind, Likeness, Nested, Values, Want};
use super::reader::{Row, Table};
use super::{Finding, Verdict};
use crate::common::{escape, json};

#[derive(Clone, Default)]
pub struct Wanted<'a> {
    pub names: IndexSet<Vec<u8>>,
    pub rows: Vec<WantedRow<'a>>,
}

#[derive(Clone, Default)]
pub struct WantedRow<'a> {
    /// By column. Those past the end are null.
    pub cells: Vec<Want<'a>>,
    pub is_optional: bool,
    /// A field with no column is no loss.
    pub may_drop_fields: bool,
    /// Stands for a record that is not an object: any row will do.
    pub is_anything: bool,
}

impl<'a> Wanted<'a> {
    pub fn set(&mut self, row: &mut WantedRow<'a>, name: Vec<u8>, want: Want<'a>) {
        let column = self.names.insert_full(name).0;
        if row.cells.len() <= column {
            row.cells.resize(column + 1, Want::default());
        }
        row.cells[column] = want;
    }

    /// The same values as a sink that declares `nested: flatten` lays them out.
    pub fn flattened(&self, values: &Values<'_>) -> Option<Self> {
        if values.dialect().nested == Nested::Json {
            return None;
        }
        let is_nested = |column: usize| {
            self.rows.iter().any(|row| row.cells.get(column).is_some_and(|want| want.kind == Kind::Nested))
        };
        let nested: Vec<bool> = (0..self.names.len()).map(is_nested).collect();
        if !nested.contains(&true) {
            return None;
        }
        let mut flat = Self::default();
        for row in &self.rows {
            let mut flat_row = WantedRow { cells: Vec::new(), ..*row };
            for ((name, want), is_nested) in self.names.iter().zip(&row.cells).zip(&nested) {
                if want.kind != Kind::Null || !is_nested {
                    flat.spread(&mut flat_row, name.clone(), want.clone(), values);
                }
            }
            flat.rows.push(flat_row);
        }
        Some(flat)
    }

    fn spread(&mut self, row: &mut WantedRow<'a>, name: Vec<u8>, want: Want<'a>, values: &Values<'_>) {
        let dialect = values.dialect();
        let text = str::from_utf8(&want.text).ok().filter(|_| want.kind == Kind::Nested).unwrap_or_default();
        let items =
            dialect.first_index.zip(json::items(text)).into_iter().flat_map(|(first, items)| (first..).zip(items));
        let mut inner = json::fields(text).unwrap_or_default();
        inner.extend(items.map(|(index, item)| (index.to_string(), item)));
        if inner.is_empty() {
            return self.set(row, name, want.clone());
        }
        for (key, value) in inner {
            let name = [&name, dialect.separator.as_deref().unwrap_or(".").as_bytes(), key.as_bytes()].concat();
            self.spread(row, name, Want::of_json(value.get(), false), values);
        }
    }
}

/// A finding, the wanted row and column that it is about, and the offset in the table's text.
pub struct Loss {
    pub finding: Finding,
    pub wanted: Option<(usize, Option<usize>)>,
    pub offset: usize,
}

/// A table's rows, with each wanted column's place among their cells.
pub struct Matcher<'a> {
    pub values: &'a Values<'a>,
    pub table: &'a Table<'a>,
    pub rows: &'a [Row<'a>],
    pub places: Vec<Option<usize>>,
}

impl<'a> Matcher<'a> {
    /// With a header there is one way to read the table. Without, its columns may be in another order.
    pub fn readings(wanted: &Wanted<'_>, table: &'a Table<'a>, has_header: bool, values: &'a Values<'a>) -> Vec<Self> {
        let Some((header, rows)) = table.rows.split_first().filter(|_| has_header) else {
            let as_given = (0..wanted.names.len()).map(Some).collect();
            let orders = [Some(as_given), order_by_content(wanted, table, values)];
            return orders
                .into_iter()
                .flatten()
                .map(|places| Self { values, table, rows: &table.rows, places })
                .collect();
        };
        let found: HashMap<&[u8], usize> =
            header.cells.iter().enumerate().rev().map(|(place, cell)| (&*cell.text, place)).collect();
        let unguarded = |name: &[u8]| {
            found.get(&name[1..]).filter(|_| values.names.get(name).is_some_and(|column| column.is_guarded))
        };
        let place = |name: &Vec<u8>| found.get(&**name).or_else(|| name.first().and_then(|_| unguarded(name))).copied();
        vec![Self { values, table, rows, places: wanted.names.iter().map(place).collect() }]
    }

    pub fn likeness(&self, wanted: &WantedRow<'_>, row: &Row<'_>, column: usize) -> Likeness {
        let null = Want::default();
        let want = wanted.cells.get(column).unwrap_or(&null);
        match self.places[column].and_then(|place| row.cells.get(place)) {
            Some(cell) => self.values.likeness(want, &cell.text),
            None if want.text.is_empty() || wanted.may_drop_fields => Likeness::Identical,
            None => Likeness::Different,
        }
    }

    fn differing_column(&self, wanted: &WantedRow<'_>, row: &Row<'_>) -> Option<usize> {
        (0..self.places.len())
            .find(|column| !wanted.is_anything && self.likeness(wanted, row, *column) == Likeness::Different)
    }

    fn matches(&self, wanted: &WantedRow<'_>, row: &Row<'_>) -> bool {
        self.differing_column(wanted, row).is_none()
    }

    /// Puts batches that were written at once in the order in which the table has them.
    pub fn order_batches(&self, wanted: &mut Wanted<'_>, batches: &[Range<usize>]) {
        let mut batches: Vec<_> = batches.iter().filter(|batch| !batch.is_empty()).cloned().collect();
        let Some(start) = batches.first().map(|batch| batch.start) else { return };
        batches
            .sort_by_cached_key(|batch| self.rows.iter().position(|row| self.matches(&wanted.rows[batch.start], row)));
        let ordered: Vec<_> = batches.into_iter().flat_map(|batch| wanted.rows[batch].to_vec()).collect();
        wanted.rows.splice(start..start + ordered.len(), ordered);
    }

    pub fn first_loss(&self, wanted: &Wanted<'_>) -> Option<Loss> {
        let mut next = 0;
        for (index, row) in self.rows.iter().enumerate() {
            let ahead = wanted.rows[next..].iter().position(|wanted| !wanted.is_optional || self.matches(wanted, row));
            match ahead.map(|ahead| next + ahead) {
                Some(due) if self.matches(&wanted.rows[due], row) => next = due + 1,
                due => return Some(self.explain(wanted, due, index)),
            }
        }
        let mut required = (next..wanted.rows.len()).filter(|index| !wanted.rows[*index].is_optional);
        let first = required.next()?;
        Some(missing(wanted, first..required.next_back().unwrap_or(first) + 1, self.table.text.len()))
    }

    /// Row `index` of the table is not the wanted row that is `due`.
    fn explain(&self, wanted: &Wanted<'_>, due: Option<usize>, index: usize) -> Loss {
        let (row, number) = (&self.rows[index], index + 1);
        let loss = |kind, message, column: Option<usize>| Loss {
            finding: Finding::new(Verdict::Corrupt, kind, message),
            wanted: due.map(|due| (due, column)),
            offset: column
                .and_then(|column| row.cells.get(self.places[column]?))
                .map_or(row.offset, |cell| cell.offset),
        };
        let (earlier, later) = wanted.rows.split_at(due.unwrap_or(wanted.rows.len()));
        if let (Some(due), Some(due_row)) = (due, later.first()) {
            let comes_later = self.rows[index..].iter().any(|row| self.matches(due_row, row));
            let skipped = later.iter().position(|wanted| self.matches(wanted, row));
            let is_short = self.rows.len() - index < later.len();
            match (skipped, comes_later, self.differing_column(due_row, row)) {
                (Some(skipped), _, _) if is_short => return missing(wanted, due..due + skipped, row.offset),
                (Some(_), true, _) => return loss("row-order", format!("row {} is out of order", due + 1), None),
                (_, false, Some(column)) if !self.is_header(row) => {
                    let want = due_row.cells.get(column).map_or(&[][..], |want| &want.text);
                    let found = self.places[column].and_then(|place| row.cells.get(place));
                    let parting = found.map(|cell| escape::parting(want, &cell.text)).unwrap_or_default();
                    let (name, want) = (escape::quoted(&wanted.names[column]), escape::quoted(want));
                    let (kind, fate) = found.map_or(("missing-column", "has no column to be in".to_owned()), |cell| {
                        (
                            if cell.text.is_empty() { "lost-value" } else { "changed-value" },
                            format!("is {}", escape::quoted(&cell.text)),
                        )
                    });
                    return loss(
                        kind,
                        format!("in row {number}, {name} should be {want} but {fate}{parting}"),
                        Some(column),
                    );
                }
                _ => {}
            }
        }
        if self.is_header(row) {
            loss("repeated-header", format!("the header is repeated as row {number}"), None)
        } else if earlier.iter().any(|wanted| self.matches(wanted, row)) {
            loss("repeated-row", format!("row {number} repeats an earlier row, or is out of order"), None)
        } else {
            loss("extra-row", format!("row {number} should not be there"), None)
        }
    }

    fn is_header(&self, row: &Row<'_>) -> bool {
        let texts = |row: &'_ Row<'_>| row.cells.iter().map(|cell| cell.text.to_vec()).collect::<Vec<_>>();
        self.rows.len() < self.table.rows.len()
            && !texts(row).concat().is_empty()
            && texts(&self.table.rows[0]) == texts(row)
    }
}

/// Gives each wanted column the first free place whose cells match it, as far as both tables go.
fn order_by_content(wanted: &Wanted<'_>, table: &Table<'_>, values: &Values<'_>) -> Option<Vec<Option<usize>>> {
    let mut free: Vec<usize> = (0..wanted.names.len()).collect();
    let place_of = |column: usize| {
        let matches = |place: &usize| {
            let pairs = wanted
                .rows
                .iter()
                .zip(&table.rows)
                .filter_map(|(wanted, row)| wanted.cells.get(column).zip(row.cells.get(*place)));
            pairs.into_iter().all(|(want, cell)| values.likeness(want, &cell.text) != Likeness::Different)
        };
        free.iter().position(matches).map(|at| Some(free.remove(at)))
    };
    (0..wanted.names.len()).map(place_of).collect()
}

fn missing(wanted: &Wanted<'_>, rows: Range<usize>, offset: usize) -> Loss {
    let cells: Vec<&[u8]> = wanted.rows[rows.start].cells.iter().map(|want| &*want.text).collect();
    let first = escape::quoted(&cells.join(&b','));
    let message = match rows.len() {
        1 => format!("row {} is missing: {first}", rows.end),
        _ => format!("rows {} to {} are missing, starting with {first}", rows.start + 1, rows.end),
    };
    Loss { finding: Finding::new(Verdict::Corrupt, "missing-rows", message), wanted: Some((rows.start, None)), offset }
}

/// The first thing that makes a table unreadable, apart from those that `is_excused`.
pub fn first_flaw(
    table: &Table<'_>,
    has_header: bool,
    is_excused: impl Fn(&super::reader::Flaw) -> bool,
) -> Option<Loss> {
    let loss =
        |kind, message, offset| Loss { finding: Finding::new(Verdict::Corrupt, kind, message), wanted: None, offset };
    if let Some(flaw) = table.flaws.iter().find(|flaw| !is_excused(flaw)) {
        let row = match flaw.row + usize::from(!has_header) {
            0 => "the header".to_owned(),
            number => format!("row {number}"),
        };
        return Some(loss(flaw.kind, format!("{row} {}", flaw.problem), flaw.offset));
    }
    let mut seen = std::collections::HashSet::new();
    let repeated = table.rows.first().filter(|_| has_header)?.cells.iter().find(|cell| !seen.insert(&cell.text))?;
    Some(loss("repeated-column", format!("the header has {} twice", escape::quoted(&repeated.text)), repeated.offset))
}
