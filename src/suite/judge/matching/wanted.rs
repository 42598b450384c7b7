//! The rows that ought to be there.

use indexmap::IndexSet;

use super::cells::{Sort, Want};
use crate::common::json;
use crate::suite::judge::dialect::{Dialect, Nested};

#[derive(Clone, Default)]
pub struct Wanted<'a> {
    pub names: IndexSet<Vec<u8>>,
    pub rows: Vec<WantedRow<'a>>,
    pub merges: Vec<Merge>,
}

/// Two keys that a sink's flattening or renaming gives one name.
#[derive(Clone)]
pub struct Merge {
    /// A nested key is shown with the keys that lead to it.
    pub keys: [Vec<u8>; 2],
    /// The first has the shared name. The second has one that no file has, since its values have nowhere to be.
    pub columns: [usize; 2],
}

/// Makes the table that a sink which flattens or renames ought to write.
struct Layout<'a, 'd> {
    dialect: &'d Dialect,
    wanted: Wanted<'a>,
    /// By column: the keys that lead to its values.
    paths: IndexSet<Vec<Vec<u8>>>,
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

    pub fn set(&mut self, column: usize, want: Want<'a>) {
        if column < self.cells.len() {
            self.cells[column] = want;
        } else {
            self.cells.resize_with(column, Want::default);
            self.cells.push(want);
        }
    }
}

impl<'a> Wanted<'a> {
    pub fn set(&mut self, row: &mut WantedRow<'a>, name: Vec<u8>, want: Want<'a>) {
        row.set(self.names.insert_full(name).0, want);
    }

    /// The same values as a sink that declares `nested: flatten` or `rename` lays them out. `None` if that is no other way.
    pub fn laid_out(&self, dialect: &Dialect) -> Option<Self> {
        let is_flattened = |column: usize| {
            dialect.nested == Nested::Flatten && self.rows.iter().any(|row| row.cell(column).sort == Sort::Nested)
        };
        let flattened: Vec<bool> = (0..self.names.len()).map(is_flattened).collect();
        let is_renamed =
            dialect.rename.is_declared() && self.names.iter().any(|name| dialect.rename.apply(name) != *name);
        if !flattened.contains(&true) && !is_renamed {
            return None;
        }
        let mut layout = Layout { dialect, wanted: Self::default(), paths: IndexSet::new() };
        for row in &self.rows {
            let mut new_row = WantedRow { cells: Vec::new(), ..*row };
            for ((name, want), is_flattened) in self.names.iter().zip(&row.cells).zip(&flattened) {
                if want.sort != Sort::Null || !is_flattened {
                    layout.spread(&mut new_row, vec![name.clone()], want.clone());
                }
            }
            layout.wanted.rows.push(new_row);
        }
        for (name, _) in self.names.iter().zip(&flattened).filter(|(_, is_flattened)| !**is_flattened) {
            layout.column(vec![name.clone()]);
        }
        Some(layout.wanted)
    }
}

impl<'a> Layout<'a, '_> {
    fn spread(&mut self, row: &mut WantedRow<'a>, path: Vec<Vec<u8>>, want: Want<'a>) {
        let is_flattened = want.sort == Sort::Nested && self.dialect.nested == Nested::Flatten;
        let text = if is_flattened { str::from_utf8(&want.text).unwrap_or_default() } else { "" };
        let items =
            self.dialect.first_index.zip(json::items(text)).into_iter().flat_map(|(first, items)| (first..).zip(items));
        let mut inner = json::fields(text).unwrap_or_default();
        inner.extend(items.map(|(index, item)| (index.to_string(), item)));
        if inner.is_empty() {
            return row.set(self.column(path), want.clone());
        }
        for (key, value) in inner {
            self.spread(row, [&path[..], &[key.into_bytes()]].concat(), Want::of_json(value.get(), false));
        }
    }

    fn column(&mut self, path: Vec<Vec<u8>>) -> usize {
        let (column, is_new) = self.paths.insert_full(path);
        if !is_new {
            return column;
        }
        let keys: Vec<Vec<u8>> = self.paths[column].iter().map(|key| self.dialect.rename.apply(key)).collect();
        let mut name = keys.join(self.dialect.separator.as_deref().unwrap_or(".").as_bytes());
        if let Some(first) = self.wanted.names.get_index_of(&name) {
            let columns = [first, column];
            self.wanted
                .merges
                .push(Merge { keys: columns.map(|column| self.paths[column].join(&b" > "[..])), columns });
        }
        while !self.wanted.names.insert(name.clone()) {
            name.extend(format!(" (key {})", column + 1).bytes());
        }
        column
    }
}
