//! When two cells hold the same value.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use crate::json::{self, Decimal};
use crate::scenario::Scenario;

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
    /// The keys as the header has them, in first-seen order.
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

impl<'a> Values<'a> {
    pub fn new(scenario: &Scenario, dialect: &'a Dialect, is_spreadsheet: bool) -> Self {
        let mut values = Self { dialect, names: indexmap::IndexMap::new(), free_numbers: HashSet::new() };
        for name in scenario.runs().filter_map(|run| run.config.columns()).flatten() {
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

    pub fn kind_of(&self, name: &[u8], text: &[u8]) -> Kind {
        let otherwise = if text.is_empty() { Kind::Null } else { Kind::Text };
        let Some(column) = self.names.get(name) else { return otherwise };
        let is_number = || {
            str::from_utf8(text).ok().and_then(Decimal::parse).is_some_and(|number| column.numbers.contains(&number))
        };
        match column.kinds.get(text) {
            None | Some(Kind::Text) if str::from_utf8(text).is_ok_and(json::is_number) && is_number() => Kind::Number,
            Some(kind) => *kind,
            None if column.has_nested && matches!(text.first(), Some(b'[' | b'{')) => Kind::Nested,
            None => otherwise,
        }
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
