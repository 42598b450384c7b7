//! What differs between the interpreters.

use crate::common::decimal;

/// Both languages' JSON parsers recurse, and Python's gives up at about 1,000 levels.
const MAX_DEPTH: usize = 500;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Language {
    Python,
    Node,
}

impl Language {
    pub fn default_interpreter(self) -> &'static str {
        match self {
            Self::Python => "python3",
            Self::Node => "node",
        }
    }

    /// The name and text of the script that speaks the protocol.
    pub fn script(self) -> (&'static str, &'static str) {
        match self {
            Self::Python => ("sinkspec_driver.py", include_str!("sinkspec_driver.py")),
            Self::Node => ("sinkspec_driver.mjs", include_str!("sinkspec_driver.mjs")),
        }
    }

    /// What it would take to pass this record on unchanged, if the language cannot.
    pub fn lacks(self, record: &str) -> Option<&'static str> {
        let mut numbers = decimal::numbers(record).map(|at| &record[at]);
        let is_long_decimal = |number: &str| number.contains(['.', 'e', 'E']) && !decimal::fits_double(number);
        match self {
            Self::Python if numbers.any(|number| number == "-0") => Some("a language that has the integer -0"),
            Self::Node if numbers.any(is_long_decimal) => Some("a language that has decimals of any length"),
            _ if depth(record) > MAX_DEPTH => Some("a language that parses JSON of any depth"),
            _ => None,
        }
    }
}

fn depth(json: &str) -> usize {
    let (mut depth, mut deepest, mut in_string) = (0_usize, 0, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::Language::{Node, Python};

    #[test]
    fn only_what_a_language_cannot_hold_is_kept_from_it() {
        let nested = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        let brackets_in_text = format!(r#"{{"a":"\"{}"}}"#, "[".repeat(600));
        for (record, python, node) in [
            (r#"{"a":123456789012345678901234567890,"b":0.1,"c":1e21,"d":-0.0}"#, true, true),
            (r#"{"a":[0.12345678901234567890123]}"#, true, false),
            (r#"{"a":1e400}"#, true, false),
            (r#"{"a":"1e400 -0"}"#, true, true),
            (r#"{"a":-0}"#, false, true),
            (&nested(500), true, true),
            (&nested(501), false, false),
            (&brackets_in_text, true, true),
        ] {
            assert_eq!((Python.lacks(record).is_none(), Node.lacks(record).is_none()), (python, node), "{record}");
        }
    }
}
