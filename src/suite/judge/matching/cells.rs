//! When two cells hold the same value.

use std::borrow::Cow;

use crate::common::decimal::{self, Decimal};
use crate::common::json;
use crate::suite::judge::dialect::Dialect;

/// How much longer than a number its other spelling may be. A double in full has at most 1,077 characters.
const LONGEST_SPELLING: usize = 4096;

/// The sort of value that a record held.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub enum Sort {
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
#[derive(Clone, Debug, Default)]
pub struct Want<'a> {
    pub text: Cow<'a, [u8]>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Likeness {
    Identical,
    Respelled,
    Unguarded,
    Different,
}

impl Want<'static> {
    pub const NULL: &'static Self = &Self { text: Cow::Borrowed(b""), sort: Sort::Null };

    pub fn of_json(value: &str, is_spreadsheet: bool) -> Self {
        let (text, sort) = match value.as_bytes().first() {
            Some(b'"') => return Self::of_text(json::string(value).unwrap_or_default(), is_spreadsheet),
            Some(b'n') => ("", Sort::Null),
            Some(b't' | b'f') => (value, Sort::Boolean),
            Some(b'[' | b'{') => (value, Sort::Nested),
            _ => (value, Sort::Number),
        };
        Self { text: text.as_bytes().to_vec().into(), sort }
    }

    pub fn of_text(text: String, is_spreadsheet: bool) -> Self {
        if is_spreadsheet && text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            return Self { text: format!("'{text}").into_bytes().into(), sort: Sort::Guarded };
        }
        Self { text: text.into_bytes().into(), sort: Sort::Text }
    }
}

impl Want<'_> {
    pub fn to_static(&self) -> Want<'static> {
        Want { text: self.text.to_vec().into(), sort: self.sort }
    }

    pub fn likeness(&self, actual: &[u8], dialect: &Dialect) -> Likeness {
        if *self.text == *actual {
            return Likeness::Identical;
        }
        // A row that is out of place is compared with many others, so a long cell must be ruled out quickly.
        let may_be_respelled = match self.sort {
            Sort::Text => false,
            Sort::Guarded => self.text.len() == actual.len() + 1,
            Sort::Nested => self.text.first() == actual.trim_ascii_start().first(),
            Sort::Null | Sort::Boolean | Sort::Number => actual.len() <= self.text.len() + LONGEST_SPELLING,
        };
        if !may_be_respelled {
            return Likeness::Different;
        }
        let (Ok(wanted), Ok(actual)) = (str::from_utf8(&self.text), str::from_utf8(actual)) else {
            return Likeness::Different;
        };
        let is_respelled = match self.sort {
            Sort::Guarded if wanted.strip_prefix('\'') == Some(actual) => return Likeness::Unguarded,
            Sort::Text | Sort::Guarded => false,
            Sort::Null => dialect.null.as_deref() == Some(actual),
            Sort::Boolean => {
                let declared = dialect.booleans.as_ref().map(|words| words[usize::from(wanted != "true")].as_str());
                actual.eq_ignore_ascii_case(wanted) || declared == Some(actual)
            }
            Sort::Number | Sort::Nested => json::same_value_by(wanted, actual, is_same_number),
        };
        if is_respelled { Likeness::Respelled } else { Likeness::Different }
    }
}

/// The same value or, where the record held a double, the same double: `4.9E-324` is `5e-324`.
fn is_same_number(wanted: &str, actual: &str) -> bool {
    let is_double = || wanted.contains(['.', 'e', 'E']) && decimal::fits_double(wanted);
    let double = |text: &str| Decimal::parse(text).and(text.parse::<f64>().ok());
    Decimal::is_same(wanted, actual) || is_double() && double(wanted) == double(actual)
}
