//! Rows as text in the house dialect, and back.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::habits::{Habit::*, Habits};
use crate::sink::Result;

/// By column. `None` is null.
pub type Row = IndexMap<String, Option<String>>;

pub fn row_of(record: &Value, habits: &Habits) -> Result<Row> {
    let cell = |value: &Value| match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    };
    let fields = record.as_object().ok_or("a record is not an object")?;
    let mut row: Row = fields.iter().map(|(key, value)| (key.clone(), cell(value))).collect();
    if habits.has(ExtraColumn) {
        row.insert("_load_time".into(), Some(std::time::UNIX_EPOCH.elapsed()?.as_nanos().to_string()));
    }
    Ok(row)
}

pub fn columns_of(rows: &[Row]) -> IndexSet<String> {
    rows.iter().flat_map(|row| row.keys().cloned()).collect()
}

pub fn header(columns: &IndexSet<String>, habits: &Habits) -> String {
    line(columns.iter().map(|name| Some(name.as_str())), habits)
}

pub fn body(columns: &IndexSet<String>, rows: &[Row], habits: &Habits) -> String {
    rows.iter().map(|row| line(columns.iter().map(|name| row.get(name)?.as_deref()), habits)).collect()
}

fn line<'a>(cells: impl Iterator<Item = Option<&'a str>>, habits: &Habits) -> String {
    let cells: Vec<String> = cells.map(|cell| spelled(cell, habits)).collect();
    let text = if cells == [""] { "\"\"".to_owned() } else { cells.join(delimiter(habits)) };
    text + if habits.has(Crlf) { "\r\n" } else { "\n" }
}

fn spelled(cell: Option<&str>, habits: &Habits) -> String {
    let Some(text) = cell else { return if habits.has(BackslashN) { r"\N".into() } else { String::new() } };
    let needs_quotes =
        text.contains(['"', '\r', '\n', '\u{feff}']) || text.contains(delimiter(habits)) || text == r"\N";
    match needs_quotes || habits.has(AlwaysQuotes) {
        false => text.to_owned(),
        true if habits.has(BackslashEscapes) => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
        true => format!("\"{}\"", text.replace('"', "\"\"")),
    }
}

fn delimiter(habits: &Habits) -> &'static str {
    if habits.has(Semicolon) { ";" } else { "," }
}

/// The columns and rows of an old file.
pub fn read(text: &[u8], habits: &Habits) -> Result<(IndexSet<String>, Vec<Row>)> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter(habits).as_bytes()[0])
        .escape(habits.has(BackslashEscapes).then_some(b'\\'))
        .from_reader(text);
    let columns: IndexSet<String> = reader.headers()?.iter().map(String::from).collect();
    if columns.len() != reader.headers()?.len() {
        return Err("the old header repeats a name".into());
    }
    let cell = |text: &str| (!habits.has(BackslashN) || text != r"\N").then(|| text.to_owned());
    let rows = reader.records().map(|cells| Ok(columns.iter().cloned().zip(cells?.iter().map(cell)).collect()));
    let rows = rows.collect::<Result<_>>()?;
    Ok((columns, rows))
}
