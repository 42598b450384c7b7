//! Writing JSON text, its escapes, and saying what is wrong with it.

use std::num::NonZeroU8;

use jiter::{JiterError, JiterErrorType, JsonErrorType};
use serde::Serialize;

/// The letters that may follow a backslash, and the bytes that they stand for.
pub const ESCAPE_LETTERS: [u8; 8] = *br#""\/bfnrt"#;
pub const ESCAPED_BYTES: [u8; 8] = *b"\"\\/\x08\x0c\n\r\t";

/// Why JSON text was refused.
pub enum JsonFault {
    TooDeep,
    /// `column` counts bytes, from 1.
    Invalid {
        cause: String,
        column: usize,
    },
}

impl JsonFault {
    /// `offset` is where in its line the parser started.
    #[cold]
    pub fn new(error: JiterError, offset: usize) -> Self {
        let column = offset + error.index + 1;
        match error.error_type {
            JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Self::TooDeep,
            JiterErrorType::WrongType { .. } => Self::Invalid { cause: "expected value".into(), column },
            cause => Self::Invalid { cause: cause.to_string(), column },
        }
    }
}

/// The byte that a backslash and this `letter` stand for.
#[inline(always)]
pub fn short_escape(letter: u8) -> Option<u8> {
    static BYTES: [Option<NonZeroU8>; 256] = table(ESCAPE_LETTERS, ESCAPED_BYTES);
    BYTES[usize::from(letter)].map(NonZeroU8::get)
}

/// The letter that stands for `byte` after a backslash.
#[cfg(feature = "connectors")]
#[inline(always)]
pub fn escape_letter(byte: u8) -> Option<u8> {
    static LETTERS: [Option<NonZeroU8>; 256] = table(ESCAPED_BYTES, ESCAPE_LETTERS);
    LETTERS[usize::from(byte)].map(NonZeroU8::get)
}

/// A table, since a `match` would be a jump that cannot be foreseen.
const fn table(from: [u8; 8], to: [u8; 8]) -> [Option<NonZeroU8>; 256] {
    let (mut table, mut index) = ([None; 256], 0);
    while index < from.len() {
        table[from[index] as usize] = NonZeroU8::new(to[index]);
        index += 1;
    }
    table
}

#[inline]
pub fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("JSON values always serialise, and a Vec takes any bytes");
}

#[cfg(feature = "connectors")]
pub fn to_json_lines(records: &[serde_json::Value]) -> Vec<u8> {
    let mut text = Vec::new();
    for record in records {
        write_json(&mut text, record);
        text.push(b'\n');
    }
    text
}

#[cfg(all(test, feature = "connectors"))]
mod tests {
    use serde_json::json;

    #[test]
    fn each_record_is_a_line() {
        assert_eq!(super::to_json_lines(&[json!({"a": "\n"}), json!(null)]), b"{\"a\":\"\\n\"}\nnull\n");
    }
}
