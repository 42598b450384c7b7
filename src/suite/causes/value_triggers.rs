//! Which sorts a value or a name is of.

use super::trigger::{Trigger, Triggers};
use crate::common::decimal::{self, Decimal};
use crate::suite::judge::matching::{Sort, Want};

const WORDS: [&str; 12] = ["null", "none", "nil", "na", "n/a", "nan", "inf", "\\n", "true", "false", "yes", "no"];

pub fn of_value(value: &Want<'_>, delimiter: u8) -> Triggers {
    let text = String::from_utf8_lossy(&value.text);
    let has_delimiter = value.text.contains(&delimiter);
    let mut tests = vec![
        (Trigger::Delimiter, has_delimiter),
        (Trigger::Quote, text.contains('"')),
        (Trigger::NeedsQuotes, has_delimiter || memchr::memchr3(b'"', b'\r', b'\n', &value.text).is_some()),
    ];
    match value.sort {
        Sort::Null => tests.push((Trigger::Null, true)),
        Sort::Boolean => tests.push((Trigger::Boolean, true)),
        Sort::Nested => tests.extend([
            (Trigger::Nested, true),
            (Trigger::EmptyNested, text.len() == 2),
            (Trigger::LongNumber, decimal::long_numbers(&text).next().is_some()),
        ]),
        Sort::Number => tests.extend(of_number(&text)),
        Sort::Text => tests.extend(of_text(&text)),
        Sort::Guarded => tests.extend(of_text(&text[1..])),
    }
    those_that_hold(tests)
}

fn of_number(text: &str) -> [(Trigger, bool); 5] {
    let has_fraction = text.contains(['.', 'e', 'E']);
    [
        (Trigger::Number, true),
        (Trigger::Negative, text.starts_with('-')),
        (Trigger::Fraction, has_fraction),
        (
            Trigger::BigInteger,
            !has_fraction && !text.parse::<i64>().is_ok_and(|number| number.unsigned_abs() <= 1 << 53),
        ),
        (Trigger::LongNumber, decimal::long_numbers(text).next().is_some()),
    ]
}

fn of_text(text: &str) -> [(Trigger, bool); 18] {
    let is_control = |character: char| character.is_control() && !matches!(character, '\r' | '\n');
    let is_date = matches!(
        text.as_bytes(),
        [b'0'..=b'9', _, _, b'0'..=b'9', b'-' | b'/', b'0'..=b'9', ..]
            | [b'0'..=b'9', b'0'..=b'9', b':' | b'/' | b'.', _, b'0'..=b'9', b':' | b'/' | b'.', ..]
    );
    [
        (Trigger::Text, true),
        (Trigger::EmptyText, text.is_empty()),
        (Trigger::LongText, text.len() > 16),
        (Trigger::HugeText, text.len() > 4096),
        (Trigger::DateLike, is_date),
        (Trigger::NumberLike, Decimal::parse(text.trim()).is_some()),
        (Trigger::WordLike, WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))),
        (Trigger::JsonLike, text.starts_with(['{', '['])),
        (Trigger::Feff, text.starts_with('\u{feff}')),
        (Trigger::FormulaLike, text.starts_with(['=', '+', '-', '@', '\t', '\r'])),
        (Trigger::Padded, text.trim() != text),
        (Trigger::Control, text.contains(is_control)),
        (Trigger::Astral, !text.is_ascii() && text.contains(|character| character > '\u{ffff}')),
        (Trigger::NonAscii, !text.is_ascii()),
        (Trigger::Backslash, text.contains('\\')),
        (Trigger::CarriageReturn, text.contains('\r')),
        (Trigger::LineFeed, text.contains('\n')),
        (Trigger::LineBreak, text.contains('\r') || text.contains('\n')),
    ]
}

/// A name is written as a text is, so an unusual one counts as a value too.
pub fn of_name(name: &str, delimiter: u8) -> Triggers {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.len() < 32
        && name.bytes().all(|byte| (byte.is_ascii_alphanumeric() || byte == b'_') && byte != delimiter);
    if is_plain {
        return Triggers::new();
    }
    let mut triggers = of_value(&Want::of_text(name.to_owned(), false), delimiter);
    triggers.extend(those_that_hold([
        (Trigger::UnusualName, true),
        (Trigger::NameNeedsQuotes, triggers.contains(&Trigger::NeedsQuotes)),
        (Trigger::DottedName, name.contains('.')),
        (Trigger::EmptyName, name.is_empty()),
    ]));
    triggers
}

pub fn those_that_hold(tests: impl IntoIterator<Item = (Trigger, bool)>) -> Triggers {
    tests.into_iter().filter(|(_, holds)| *holds).map(|(trigger, _)| trigger).collect()
}
