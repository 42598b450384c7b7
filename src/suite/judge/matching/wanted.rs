//! The rows that ought to be there.

use indexmap::IndexSet;

use super::cells::{Sort, Want};
use crate::common::json;
use crate::suite::judge::dialect::{Dialect, Nested};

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

impl<'a> WantedRow<'a> {
    pub fn cell(&self, column: usize) -> &Want<'a> {
        self.cells.get(column).unwrap_or(Want::NULL)
    }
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
    pub fn flattened(&self, dialect: &Dialect) -> Option<Self> {
        if dialect.nested == Nested::Json {
            return None;
        }
        let is_nested = |column: usize| {
            self.rows.iter().any(|row| row.cells.get(column).is_some_and(|want| want.sort == Sort::Nested))
        };
        let nested: Vec<bool> = (0..self.names.len()).map(is_nested).collect();
        if !nested.contains(&true) {
            return None;
        }
        let mut flat = Self::default();
        for row in &self.rows {
            let mut flat_row = WantedRow { cells: Vec::new(), ..*row };
            for ((name, want), is_nested) in self.names.iter().zip(&row.cells).zip(&nested) {
                if want.sort != Sort::Null || !is_nested {
                    flat.spread(&mut flat_row, name.clone(), want.clone(), dialect);
                }
            }
            flat.rows.push(flat_row);
        }
        Some(flat)
    }

    fn spread(&mut self, row: &mut WantedRow<'a>, name: Vec<u8>, want: Want<'a>, dialect: &Dialect) {
        let text = if want.sort == Sort::Nested { str::from_utf8(&want.text).unwrap_or_default() } else { "" };
        let items =
            dialect.first_index.zip(json::items(text)).into_iter().flat_map(|(first, items)| (first..).zip(items));
        let mut inner = json::fields(text).unwrap_or_default();
        inner.extend(items.map(|(index, item)| (index.to_string(), item)));
        if inner.is_empty() {
            return self.set(row, name, want.clone());
        }
        for (key, value) in inner {
            let name = [&name, dialect.separator.as_deref().unwrap_or(".").as_bytes(), key.as_bytes()].concat();
            self.spread(row, name, Want::of_json(value.get(), false), dialect);
        }
    }
}
