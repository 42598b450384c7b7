//! Writing JSON text, and saying what is wrong with it.

use jiter::{JiterError, JiterErrorType, JsonErrorType};
use serde::Serialize;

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
