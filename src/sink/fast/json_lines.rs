//! The feed of JSON Lines text. jiter does the parsing, and is spared the key prefixes that it has read before.

use jiter::{Jiter, Peek};

use super::cursor::Cursor;
use super::json_cells::write_value;
use super::key_prefixes::KeyPrefixes;
use super::row_builder::{RepeatedColumn, RowBuilder};
use crate::sink::RecordProblem;
use crate::sink::cells::Dialect;
use crate::sink::columns::Columns;
use crate::sink::rows::BadRecord;

pub(in crate::sink) struct TextFeed {
    row: RowBuilder,
    prefixes: KeyPrefixes,
}

impl TextFeed {
    pub fn new(dialect: Dialect) -> Self {
        Self { row: RowBuilder::new(dialect), prefixes: KeyPrefixes::default() }
    }

    /// To be called when columns may have been taken back.
    pub fn forget_columns_past(&mut self, width: usize) {
        self.prefixes.forget_columns_past(width);
    }

    /// Adds a row to `out` for each of the `lines` that is not blank, and returns how many. Their keys may add
    /// to the columns. A record's index is its line's.
    pub fn write(&mut self, columns: &mut Columns, out: &mut Vec<u8>, lines: &[u8]) -> Result<usize, BadRecord> {
        let text = valid_start(lines);
        let (mut start, mut rows) = (0, 0);
        for (index, end) in memchr::memchr_iter(b'\n', lines).chain([lines.len()]).enumerate() {
            if end > text.len() {
                let (cause, column) = ("a byte that is not UTF-8".into(), text.len() - start + 1);
                return Err(BadRecord { index, problem: RecordProblem::InvalidJson { cause, column } });
            }
            let cursor = Cursor::new(&text[start..], end - start);
            if !cursor.line.trim_ascii_start().is_empty() {
                self.write_row(columns, out, cursor, index).map_err(|problem| BadRecord { index, problem })?;
                rows += 1;
            }
            start = end + 1;
        }
        Ok(rows)
    }

    #[inline(always)]
    fn write_row(
        &mut self,
        columns: &mut Columns,
        out: &mut Vec<u8>,
        mut cursor: Cursor<'_>,
        index: usize,
    ) -> Result<(), RecordProblem> {
        self.row.begin_row(out);
        let mut previous_prefix = None;
        loop {
            // A record's first prefix must not match in its middle, nor the other way round.
            let opener = if cursor.at == 0 { b'{' } else { b',' };
            let column = if cursor.line.get(cursor.at) == Some(&opener)
                && let Some(prefix) = self.prefixes.find(cursor.ahead(), previous_prefix)
            {
                cursor.at += prefix.length;
                previous_prefix = Some(prefix.id);
                prefix.column
            } else if cursor.at > 0 && matches!(&cursor.line[cursor.at..], b"}" | b"}\r") {
                break;
            } else {
                // On a copy, so that the cursor itself can stay in registers.
                let mut moved = cursor;
                let Some(column) = self.parse_key(columns, &mut moved, index)? else { break };
                cursor.at = moved.at;
                column
            };
            let start = self.row.begin_cell(out, column);
            write_value(&self.row.dialect, out, &mut cursor)?;
            self.row.end_cell(out, start);
        }
        self.row
            .end_row(out, columns.len())
            .map_err(|RepeatedColumn(column)| RecordProblem::RepeatedKey(columns.names[column].clone()))
    }

    /// Reads on to the next field that has a column, and returns that column, or `None` at the record's end.
    #[inline(never)]
    fn parse_key(
        &mut self,
        columns: &mut Columns,
        cursor: &mut Cursor<'_>,
        index: usize,
    ) -> Result<Option<usize>, RecordProblem> {
        if cursor.at == 0 {
            check_is_object(*cursor)?;
        }
        loop {
            let from = cursor.at;
            let placed = cursor.parse(|json| {
                let key = if from == 0 { json.next_object() } else { json.next_key() }?;
                Ok(key.map(|key| columns.place(key, index)))
            })?;
            let Some(placed) = placed else {
                cursor.parse(Jiter::finish)?;
                return Ok(None);
            };
            if let Some(column) = placed? {
                self.prefixes.learn(&cursor.line[from..cursor.at], column);
                return Ok(Some(column));
            }
            // The field is late, and is left out.
            cursor.parse(Jiter::next_skip)?;
        }
    }
}

/// `bytes` up to the first that is not UTF-8.
fn valid_start(bytes: &[u8]) -> &str {
    simdutf8::basic::from_utf8(bytes).unwrap_or_else(|_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
}

fn check_is_object(mut line: Cursor<'_>) -> Result<(), RecordProblem> {
    let kind = match line.parse(Jiter::peek)? {
        Peek::Object => return Ok(()),
        Peek::Null => "null",
        Peek::True | Peek::False => "a boolean",
        Peek::String => "a string",
        Peek::Array => "an array",
        _ => "a number",
    };
    // A line that is not JSON at all is reported as that.
    line.parse(|json| json.next_skip().and_then(|()| json.finish()))?;
    Err(RecordProblem::NotAnObject(kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sink::CsvSinkConfig;

    /// The prefixes are false, which shows that the parser was not asked.
    #[test]
    fn known_prefixes_are_used_until_a_column_is_taken_back() {
        let mut columns = Columns::new(["a", "b", "c"].map(String::from).into(), &CsvSinkConfig::new("o"));
        let mut feed = TextFeed::new(Dialect { delimiter: b',', line_ending: b"\n", guards_formulas: false });
        feed.prefixes.learn(br#"{"a":"#, 1);
        feed.prefixes.learn(br#","b":"#, 2);
        let mut out = Vec::new();
        for width in [3, 2] {
            feed.forget_columns_past(width);
            feed.write(&mut columns, &mut out, format!("{:40}", r#"{"a":1,"b":2}"#).as_bytes()).unwrap();
        }
        assert_eq!(out, b",1,2\n1,2,\n");
    }
}
