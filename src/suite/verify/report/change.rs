//! What was done to a value, once the judge has found that a cell does not hold it.

use crate::common::decimal::{self, Decimal};
use crate::suite::judge::Kind;
use crate::suite::judge::matching::{Sort, Want};

/// The digits of a year, a month and a day.
const DATE_DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Change {
    /// The row's file has no such column.
    Dropped,
    Blanked,
    /// The record has no value there.
    Filled,
    Rounded,
    ReadAsNumber,
    DateRewritten,
    BooleanAsNumber,
    Trimmed,
    Recased,
    LineBreaks,
    Quoted,
    Guarded,
    NotJson,
    CutShort,
    Other,
}

impl Change {
    pub fn of(want: &Want<'_>, actual: &[u8]) -> Self {
        let (wanted, actual) = (String::from_utf8_lossy(&want.text), String::from_utf8_lossy(actual));
        match want.sort {
            _ if actual.is_empty() => Self::Blanked,
            _ if wanted.is_empty() => Self::Filled,
            Sort::Number if is_rounded(&wanted, &actual) => Self::Rounded,
            Sort::Boolean if Decimal::is_same(&actual, if wanted == "true" { "1" } else { "0" }) => {
                Self::BooleanAsNumber
            }
            Sort::Nested if serde_json::from_str::<serde::de::IgnoredAny>(&actual).is_err() => Self::NotJson,
            Sort::Text => Self::of_text(&wanted, &actual),
            _ => Self::Other,
        }
    }

    fn of_text(wanted: &str, actual: &str) -> Self {
        let words = |text| str::split(text, ['\r', '\n', ' ']).filter(|word| !word.is_empty());
        match () {
            () if wanted.trim() == actual.trim() && actual.len() < wanted.len() => Self::Trimmed,
            () if Decimal::is_same(wanted.trim(), actual) || is_rounded(wanted, actual) => Self::ReadAsNumber,
            () if is_same_date(wanted, actual) => Self::DateRewritten,
            () if wanted.eq_ignore_ascii_case(actual) => Self::Recased,
            () if wanted.contains(['\r', '\n']) && words(wanted).eq(words(actual)) => Self::LineBreaks,
            () if actual.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) == Some(wanted) => Self::Quoted,
            () if actual.strip_prefix('\'') == Some(wanted) => Self::Guarded,
            () if wanted.starts_with(actual) => Self::CutShort,
            () => Self::Other,
        }
    }

    /// Whether the cell was plainly made from this very value, or says nothing of which record its row is.
    pub fn is_explained(self) -> bool {
        !matches!(self, Self::Blanked | Self::Filled | Self::CutShort | Self::Other)
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Dropped => Kind::MissingColumn,
            Self::Blanked => Kind::LostValue,
            Self::NotJson => Kind::NotJson,
            _ => Kind::ChangedValue,
        }
    }

    /// Words to follow "the values were".
    pub fn participle(self) -> &'static str {
        match self {
            Self::Dropped => "left with no column",
            Self::Blanked => "blanked",
            Self::Filled => "made up where the record has none",
            Self::Rounded => "rounded",
            Self::ReadAsNumber => "turned from text into a number",
            Self::DateRewritten => "rewritten in another date format",
            Self::BooleanAsNumber => "turned from a boolean into a number",
            Self::Trimmed => "trimmed of white space",
            Self::Recased => "put in another letter case",
            Self::LineBreaks => "given other line breaks",
            Self::Quoted => "wrapped in quotes",
            Self::Guarded => "given a ' in front",
            Self::NotJson => "written in some other form than JSON",
            Self::CutShort => "cut short",
            Self::Other => "changed",
        }
    }
}

/// Whether `actual` is `wanted` with fewer digits, or after a trip through a float.
fn is_rounded(wanted: &str, actual: &str) -> bool {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(exact), Some(near)) = (number(wanted), number(actual)) else { return false };
    if exact == near {
        return decimal::fits_double(actual) || Decimal::is_same(actual, &format!("{near:.0}"));
    }
    let (distance, places) = ((exact - near).abs(), decimal_places(actual));
    let is_through_single = places > decimal_places(wanted) && near as f32 == exact as f32;
    // Some parsers are wrong in a double's last bits, or keep only 15 places.
    let noise = (exact.abs() * 4.0 * f64::EPSILON).max(1e-14_f64.min(exact.abs() * 1e-6));
    let is_last_bits = places > 0 && distance <= noise;
    places < decimal_places(wanted) && distance < 10_f64.powi(-places) || is_through_single || is_last_bits
}

/// Below 0 where an exponent leaves the last whole digits out.
fn decimal_places(number: &str) -> i32 {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.trim_end_matches('0').len());
    (places as i32).saturating_sub(exponent.parse().unwrap_or(0))
}

/// Whether both start with the same day, and go on in different patterns.
fn is_same_date(wanted: &str, actual: &str) -> bool {
    let day = |text| str::bytes(text).filter(u8::is_ascii_digit).take(DATE_DIGITS);
    let pattern = |text| str::bytes(text).map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    let is_date = pattern(wanted).take(5).eq(*b"0000-") || pattern(wanted).take(5).eq(*b"0000/");
    is_date && day(wanted).count() == DATE_DIGITS && day(wanted).eq(day(actual)) && pattern(wanted).ne(pattern(actual))
}
