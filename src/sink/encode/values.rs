//! The feed of `serde_json::Value` records.

use serde::Serialize;
use serde_json::Value;

use super::{BadRecord, Encoder};
use crate::sink::RecordProblem;

impl Encoder {
    /// Adds the row for the record at `index` to `out`.
    pub fn encode_value(&mut self, out: &mut Vec<u8>, record: &Value, index: usize) -> Result<(), BadRecord> {
        self.value_row(out, record, index).map_err(|problem| BadRecord { index, problem })
    }

    fn value_row(&mut self, out: &mut Vec<u8>, record: &Value, index: usize) -> Result<(), RecordProblem> {
        let fields = match record {
            Value::Object(fields) => fields,
            Value::Null => return Err(RecordProblem::NotAnObject("null")),
            Value::Bool(_) => return Err(RecordProblem::NotAnObject("a boolean")),
            Value::Number(_) => return Err(RecordProblem::NotAnObject("a number")),
            Value::String(_) => return Err(RecordProblem::NotAnObject("a string")),
            Value::Array(_) => return Err(RecordProblem::NotAnObject("an array")),
        };
        self.begin_row(out);
        for (key, value) in fields {
            let Some(column) = self.column_of(key, index)? else { continue };
            let start = self.begin_cell(out, column);
            match value {
                Value::Null => {}
                Value::String(text) => self.dialect.write_text(out, text.as_bytes()),
                Value::Bool(_) | Value::Number(_) => {
                    write_json(out, value);
                    self.dialect.protect_scalar(out, start);
                }
                Value::Array(_) | Value::Object(_) => {
                    self.scratch.clear();
                    write_json(&mut self.scratch, value);
                    self.dialect.write_cell(out, &self.scratch);
                }
            }
            self.end_cell(out, start);
        }
        self.end_row(out)
    }
}

#[inline]
pub(super) fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("JSON values always serialise, and a Vec takes any bytes");
}
