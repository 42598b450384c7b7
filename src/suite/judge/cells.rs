//! When two cells hold the same value.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::ledger::Account;
use crate::common::decimal::Decimal;
use crate::common::json;
use crate::suite::scenario::Scenario;

/// How a sink says that it spells things. With none, CRLF, extra quotes, `True` and `1.0` are
/// still read as dialect.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub(super) line_ending: Option<LineEnding>,
    /// True, then false.
    booleans: Option<[String; 2]>,
    null: Option<String>,
    pub(super) nested: Nested,
    /// Between the keys of a flattened name. The default is `.`.
    pub(super) separator: Option<String>,
    /// If given, arrays are flattened too, and count from here.
    pub(super) first_index: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineEnding {
    Lf,
    Crlf,
    Cr,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Nested {
    #[default]
    Json,
    Flatten,
}

impl LineEnding {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::Crlf => b"\r\n",
            Self::Cr => b"\r",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub enum Kind {
    Text,
    /// Text with a spreadsheet's `'` in front.
    Guarded,
    #[default]
    Null,
    Boolean,
    Number,
    Nested,
}

/// A cell that ought to be there.
#[derive(Clone, Default)]
pub struct Want<'a> {
    pub text: Cow<'a, [u8]>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Likeness {
    Identical,
    /// Spelled in another way that the rules allow.
    Allowed,
    Respelled,
    Unguarded,
    Different,
}

impl Want<'_> {
    pub fn of_json(value: &str, is_spreadsheet: bool) -> Want<'static> {
        let (text, kind) = match value.as_bytes().first() {
            Some(b'"') => return Want::of_text(json::string(value).unwrap_or_default(), is_spreadsheet),
            Some(b'n') => ("", Kind::Null),
            Some(b't' | b'f') => (value, Kind::Boolean),
            Some(b'[' | b'{') => (value, Kind::Nested),
            _ => (value, Kind::Number),
        };
        Want { text: text.as_bytes().to_vec().into(), kind }
    }

    pub fn of_text(text: String, is_spreadsheet: bool) -> Want<'static> {
        if is_spreadsheet && text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            return Want { text: format!("'{text}").into_bytes().into(), kind: Kind::Guarded };
        }
        Want { text: text.into_bytes().into(), kind: Kind::Text }
    }
}

/// What the scenario's records say of a cell's type, which the expected text does not show.
pub struct Values<'a> {
    dialect: &'a Dialect,
    has_header: bool,
    /// The keys as a header would have them. With none, they start with the last run's columns.
    pub names: indexmap::IndexMap<Vec<u8>, Column>,
    /// Numbers that a record spells in a way that rule CELL-4 does not pin.
    free_numbers: HashSet<Decimal>,
}

#[derive(Default)]
pub struct Column {
    pub is_guarded: bool,
    kinds: HashMap<Vec<u8>, Kind>,
    numbers: HashSet<Decimal>,
    has_nested: bool,
}

impl Column {
    fn kind_of(&self, text: &[u8]) -> Option<Kind> {
        let number = str::from_utf8(text).ok().filter(|text| json::is_number(text)).and_then(Decimal::parse);
        if number.is_some_and(|number| self.numbers.contains(&number)) {
            return Some(Kind::Number);
        }
        self.kinds
            .get(text)
            .copied()
            .or((self.has_nested && matches!(text.first(), Some(b'[' | b'{'))).then_some(Kind::Nested))
    }
}

impl<'a> Values<'a> {
    pub fn new(scenario: &Scenario, account: &Account<'_>, dialect: &'a Dialect) -> Self {
        let (is_spreadsheet, has_header) = (account.config.is_spreadsheet(), account.config.has_header());
        let mut values = Self { dialect, has_header, names: indexmap::IndexMap::new(), free_numbers: HashSet::new() };
        let last_keys =
            account.last_records().filter(|_| !has_header).filter_map(json::fields).flat_map(json::Fields::into_keys);
        for name in account.config.columns().into_iter().flatten().chain(last_keys) {
            values.column(name, is_spreadsheet);
        }
        for record in scenario.records() {
            let free = json::numbers(record).map(|at| &record[at]).filter(|number| !json::has_pinned_spelling(number));
            values.free_numbers.extend(free.filter_map(Decimal::parse));
            for (key, value) in json::fields(record).unwrap_or_default() {
                let (column, want) = (values.column(key, is_spreadsheet), Want::of_json(value.get(), is_spreadsheet));
                match want.kind {
                    Kind::Number => column.numbers.extend(Decimal::parse(value.get())),
                    Kind::Nested => column.has_nested = true,
                    // Where a string and another value share a spelling, the more lenient reading holds.
                    Kind::Text => drop(column.kinds.entry(want.text.into_owned()).or_insert(Kind::Text)),
                    kind => drop(column.kinds.insert(want.text.into_owned(), kind)),
                }
            }
        }
        values
    }

    fn column(&mut self, key: String, is_spreadsheet: bool) -> &mut Column {
        let name = Want::of_text(key, is_spreadsheet);
        self.names
            .entry(name.text.into_owned())
            .or_insert(Column { is_guarded: name.kind == Kind::Guarded, ..Column::default() })
    }

    /// With no header, rows of earlier runs may have had other columns, so any column may vouch for a type.
    pub fn kind_of(&self, name: &[u8], text: &[u8]) -> Kind {
        let mut columns = self.names.get(name).into_iter().chain(self.names.values().take_while(|_| !self.has_header));
        columns.find_map(|column| column.kind_of(text)).unwrap_or(if text.is_empty() { Kind::Null } else { Kind::Text })
    }

    pub fn likeness(&self, want: &Want<'_>, actual: &[u8]) -> Likeness {
        if *want.text == *actual {
            return Likeness::Identical;
        }
        let (Ok(wanted), Ok(actual)) = (str::from_utf8(&want.text), str::from_utf8(actual)) else {
            return Likeness::Different;
        };
        let declared_boolean = || self.dialect.booleans.as_ref().map(|words| &words[usize::from(wanted != "true")]);
        match want.kind {
            Kind::Guarded if wanted.strip_prefix('\'') == Some(actual) => Likeness::Unguarded,
            Kind::Null if self.dialect.null.as_deref() == Some(actual) => Likeness::Respelled,
            Kind::Boolean
                if actual.eq_ignore_ascii_case(wanted) || declared_boolean().is_some_and(|word| word == actual) =>
            {
                Likeness::Respelled
            }
            Kind::Number | Kind::Nested if json::same_value(wanted, actual) => {
                if self.without_free_numbers(wanted) == self.without_free_numbers(actual) {
                    Likeness::Allowed
                } else {
                    Likeness::Respelled
                }
            }
            _ => Likeness::Different,
        }
    }

    fn without_free_numbers(&self, text: &str) -> String {
        let (mut kept, mut from) = (String::new(), 0);
        for at in json::numbers(text) {
            if Decimal::parse(&text[at.clone()]).is_some_and(|number| self.free_numbers.contains(&number)) {
                kept += &text[from..at.start];
                from = at.end;
            }
        }
        kept + &text[from..]
    }

    pub fn dialect(&self) -> &Dialect {
        self.dialect
    }
}
