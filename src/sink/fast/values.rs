//! The feed of `serde_json::Value` records whose keys have all been seen before.

use std::io;

use serde_json::Value;

use super::cells::{close_quotes, protect_scalar, write_doubled, write_text};
use super::prefetch::Prefetcher;
use super::row_builder::RowBuilder;
use crate::common::blocks::{are_equal, copy_until, marks_for_json, push};
use crate::common::json_text::write_json;
use crate::sink::cells::Dialect;
use crate::sink::columns::Columns;

pub(in crate::sink) struct ValueFeed {
    row: RowBuilder,
    /// The column that came first last time, and then the one that came after each column. Records
    /// usually repeat their key order, so this saves the hash look-up.
    guesses: Vec<usize>,
}

impl ValueFeed {
    pub fn new(dialect: Dialect) -> Self {
        Self { row: RowBuilder::new(dialect), guesses: Vec::new() }
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.row.dialect
    }

    /// Adds rows to `out` up to the first record that has a new key or is not an object, and returns how many.
    pub fn write(&mut self, columns: &Columns, out: &mut Vec<u8>, records: &[Value]) -> usize {
        self.guesses.extend(self.guesses.len()..=columns.len());
        let mut prefetcher = Prefetcher::default();
        for (done, record) in records.iter().enumerate() {
            prefetcher.step(&records[done..]);
            let start = out.len();
            if !self.write_row(columns, out, record) {
                out.truncate(start);
                return done;
            }
        }
        records.len()
    }

    /// Whether it could write the whole row.
    fn write_row(&mut self, columns: &Columns, out: &mut Vec<u8>, record: &Value) -> bool {
        let Value::Object(fields) = record else { return false };
        self.row.begin_row(out);
        let mut passed = 0;
        for (key, value) in fields {
            match self.column_of(columns, key, passed) {
                Some(column) => {
                    let start = self.row.begin_cell(out, column);
                    self.write_value(out, value);
                    self.row.end_cell(out, start);
                    passed = column + 1;
                }
                None if columns.late_keys.contains(key) => {}
                None => return false,
            }
        }
        self.row.end_row(out, columns.len()).is_ok()
    }

    /// `passed` is one past the column of the record's previous field.
    #[inline(always)]
    fn column_of(&mut self, columns: &Columns, key: &str, passed: usize) -> Option<usize> {
        let guess = &mut self.guesses[passed];
        let names = &columns.names;
        if !names.get_index(*guess).is_some_and(|name| are_equal(name.as_bytes(), key.as_bytes())) {
            *guess = names.get_index_of(key)?;
        }
        Some(*guess)
    }

    #[inline(always)]
    fn write_value(&mut self, out: &mut Vec<u8>, value: &Value) {
        let (dialect, start) = (&self.row.dialect, out.len());
        match value {
            Value::Null => {}
            Value::String(text) => write_text(dialect, out, text),
            Value::Bool(flag) => {
                let (word, length) = if *flag { (*b"true    ", 4) } else { (*b"false   ", 5) };
                push(out, word, length);
                protect_scalar(dialect, out, start);
            }
            Value::Number(number) => {
                write_json(out, number);
                protect_scalar(dialect, out, start);
            }
            Value::Array(_) | Value::Object(_) => {
                out.push(b'"');
                write_inside_quotes(out, value);
                close_quotes(dialect.delimiter, out, start);
            }
        }
    }
}

/// Writes compact JSON with its quotes doubled.
fn write_inside_quotes(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::String(text) => write_inner_string(out, text),
        Value::Array(items) => {
            out.push(b'[');
            for (index, item) in items.iter().enumerate() {
                push(out, *b",", usize::from(index > 0));
                write_inside_quotes(out, item);
            }
            out.push(b']');
        }
        Value::Object(fields) => {
            out.push(b'{');
            for (index, (key, value)) in fields.iter().enumerate() {
                push(out, *b",", usize::from(index > 0));
                write_inner_string(out, key);
                out.push(b':');
                write_inside_quotes(out, value);
            }
            out.push(b'}');
        }
        scalar => write_json(out, scalar),
    }
}

#[inline(always)]
fn write_inner_string(out: &mut Vec<u8>, text: &str) {
    let start = out.len();
    out.extend_from_slice(b"\"\"");
    if copy_until(out, text.as_bytes(), marks_for_json) == text.len() {
        return out.extend_from_slice(b"\"\"");
    }
    out.truncate(start);
    serde_json::to_writer(Doubling(out), text).expect("a Vec takes any bytes");
}

/// Adds each quote twice.
struct Doubling<'a>(&'a mut Vec<u8>);

impl io::Write for Doubling<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_doubled(self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
