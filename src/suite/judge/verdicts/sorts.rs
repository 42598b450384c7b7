//! What a scenario's records say of each expected cell's type, which the expected text does not show.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::common::decimal::{self, Decimal};
use crate::common::json;
use crate::suite::judge::csv::Sheet;
use crate::suite::judge::matching::{Sort, Want, Wanted, WantedRow};
use crate::suite::judge::promises::Account;
use crate::suite::scenario::Scenario;

#[derive(Default)]
pub struct Sorts<'s> {
    has_header: bool,
    /// By the name that a header would have. With no header, they start with the last run's columns.
    columns: IndexMap<Vec<u8>, Column>,
    records: Vec<&'s str>,
    /// Numbers that a record spells in a way that rule CELL-4 does not pin. Few comparisons need them.
    free_numbers: OnceCell<HashSet<Decimal>>,
}

#[derive(Default)]
struct Column {
    sorts: HashMap<Vec<u8>, Sort>,
    /// The values of the numbers in `sorts`. They are needed only for a cell that no record spells so.
    numbers: OnceCell<HashSet<Decimal>>,
    has_nested: bool,
    /// How many records have it.
    records: usize,
}

impl Column {
    fn sort_of(&self, text: &[u8]) -> Option<Sort> {
        match self.sorts.get(text) {
            Some(Sort::Number) => Some(Sort::Number),
            _ if self.has_number(text) => Some(Sort::Number),
            None if self.has_nested && matches!(text.first(), Some(b'[' | b'{')) => Some(Sort::Nested),
            sort => sort.copied(),
        }
    }

    fn has_number(&self, text: &[u8]) -> bool {
        let value = |text| str::from_utf8(text).ok().filter(|text| json::is_number(text)).and_then(Decimal::parse);
        let numbers =
            || self.sorts.iter().filter(|(_, sort)| **sort == Sort::Number).filter_map(|(text, _)| value(text));
        value(text).is_some_and(|number| self.numbers.get_or_init(|| numbers().collect()).contains(&number))
    }

    /// Where a string and another value share a spelling, the more lenient reading holds.
    fn add(&mut self, value: &str, is_spreadsheet: bool) {
        let Want { text, sort } = Want::of_json(value, is_spreadsheet);
        self.records += 1;
        match sort {
            Sort::Nested => self.has_nested = true,
            Sort::Text => _ = self.sorts.entry(text.into_owned()).or_insert(sort),
            sort => _ = self.sorts.insert(text.into_owned(), sort),
        }
    }
}

impl<'s> Sorts<'s> {
    pub fn new(scenario: &'s Scenario, account: &Account<'_>) -> Self {
        let config = account.config;
        let name_of = |key| Want::of_text(key, config.is_spreadsheet()).text.into_owned();
        let mut keys = config.columns().unwrap_or_default();
        if !config.has_header() {
            keys.extend(account.last_records().filter_map(json::fields).flat_map(json::Fields::into_keys));
        }
        let mut sorts = Self {
            has_header: config.has_header(),
            columns: keys.into_iter().map(|key| (name_of(key), Column::default())).collect(),
            records: scenario.records().collect(),
            free_numbers: OnceCell::new(),
        };
        for record in &sorts.records {
            for (key, value) in json::fields(record).unwrap_or_default() {
                sorts.columns.entry(name_of(key)).or_default().add(value.get(), config.is_spreadsheet());
            }
        }
        // A missing field is a null.
        let records = sorts.records.len();
        sorts
            .columns
            .values_mut()
            .filter(|column| column.records < records)
            .for_each(|column| column.add("null", false));
        sorts
    }

    /// The rows of the expected sheets, with their types.
    pub fn wanted<'a>(&self, expected: &[Sheet<'a>]) -> Wanted<'a> {
        let mut wanted = Wanted::default();
        for sheet in expected {
            let mut names = sheet.names();
            for index in names.len()..sheet.width() {
                let key = self.columns.get_index(index).map(|(name, _)| name.clone());
                names.insert(key.unwrap_or_else(|| format!("column {}", index + 1).into_bytes()));
            }
            let columns: Vec<_> =
                names.into_iter().map(|name| (self.columns.get(&name), wanted.names.insert_full(name).0)).collect();
            for expected in sheet.data_rows() {
                let mut row = WantedRow { cells: Vec::with_capacity(columns.len()), ..WantedRow::default() };
                for ((column, index), cell) in columns.iter().zip(expected.cells) {
                    let sort = self.sort_of(*column, &cell.text);
                    row.set(*index, Want { text: cell.text, sort });
                }
                wanted.rows.push(row);
            }
        }
        wanted
    }

    /// With no header, rows of earlier runs may have had other columns, so any column may vouch for a type.
    fn sort_of(&self, column: Option<&Column>, text: &[u8]) -> Sort {
        let mut sort = column.and_then(|column| column.sort_of(text));
        if sort.is_none() && !self.has_header {
            sort = self.columns.values().find_map(|column| column.sort_of(text));
        }
        sort.unwrap_or(if text.is_empty() { Sort::Null } else { Sort::Text })
    }

    /// Whether two texts of one value differ only in numbers whose spelling the rules leave open.
    pub fn differ_only_in_free_numbers(&self, left: &[u8], right: &[u8]) -> bool {
        self.without_free_numbers(left) == self.without_free_numbers(right)
    }

    fn free_numbers(&self) -> &HashSet<Decimal> {
        self.free_numbers.get_or_init(|| {
            let numbers = self.records.iter().flat_map(|record| decimal::numbers(record).map(|at| &record[at]));
            numbers.filter(|number| !json::has_pinned_spelling(number)).filter_map(Decimal::parse).collect()
        })
    }

    fn without_free_numbers(&self, text: &[u8]) -> String {
        let text = String::from_utf8_lossy(text);
        let (mut kept, mut from) = (String::new(), 0);
        for at in decimal::numbers(&text) {
            if Decimal::parse(&text[at.clone()]).is_some_and(|number| self.free_numbers().contains(&number)) {
                kept += &text[from..at.start];
                from = at.end;
            }
        }
        kept + &text[from..]
    }
}
