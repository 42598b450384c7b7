//! Lets several threads encode chunks of JSON Lines for one table.

use super::json_lines::TextFeed;
use crate::sink::columns::Columns;
use crate::sink::table::Table;

/// The most by which a chunk's rows may outgrow its text. A record of one field makes a row as wide as the table.
const MAX_GROWTH: usize = 4 << 20;

/// Takes whole lines off `lines`: so few that their rows, in a table of `width` columns, grow within bounds.
pub(crate) fn take_slice<'a>(lines: &mut &'a [u8], width: usize) -> &'a [u8] {
    // A record has at least two bytes. The upper limit bounds the columns that one slice can add.
    let bytes = (2 * MAX_GROWTH / width.max(1)).min(16 << 10).min(lines.len());
    let end = memchr::memchr(b'\n', &lines[bytes..]).map_or(lines.len(), |at| bytes + at + 1);
    let (slice, rest) = lines.split_at(end);
    *lines = rest;
    slice
}

/// One thread's encoder. It works from a copy of the table's columns, so it needs the table only to hand rows over.
pub(crate) struct ChunkEncoder {
    columns: Columns,
    feed: TextFeed,
    rows: Vec<u8>,
    /// Whether the last chunk had no bad record, added no column, and did not grow too much.
    is_usable: bool,
}

impl ChunkEncoder {
    pub fn new(table: &Table) -> Self {
        Self { columns: table.columns.clone(), feed: TextFeed::new(table.dialect), rows: Vec::new(), is_usable: false }
    }

    pub fn encode(&mut self, mut lines: &[u8]) {
        let (width, most_bytes) = (self.columns.len(), 2 * lines.len() + MAX_GROWTH);
        self.rows.clear();
        self.is_usable = true;
        while self.is_usable && !lines.is_empty() {
            let written = self.feed.write(&mut self.columns, &mut self.rows, take_slice(&mut lines, width));
            self.is_usable = written.is_ok() && self.columns.len() == width && self.rows.len() <= most_bytes;
        }
    }

    /// Adds the chunk's rows to the table, if the table would have had nothing to decide or report about them.
    /// If not, the caller writes the chunk with [`Table::write_json_lines`], and makes a new encoder.
    pub fn hand_to(&mut self, table: &mut Table) -> bool {
        let is_routine = self.is_usable
            && table.existing.is_none()
            && table.columns.len() == self.columns.len()
            && table.config.encoding.is_utf8()
            && self.columns.late_keys.iter().all(|key| table.warned.contains(key));
        if !is_routine {
            return false;
        }
        if table.text.is_empty() {
            std::mem::swap(&mut table.text, &mut self.rows);
        } else {
            table.text.append(&mut self.rows);
        }
        self.is_usable = false;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sink::{CsvSinkConfig, Existing, OnUnknownField};

    fn table(config: CsvSinkConfig, first: &str) -> Table {
        let mut table = Table::new(&config, Existing::default()).unwrap();
        table.write_json_lines(first.as_bytes()).unwrap();
        table
    }

    fn takes(table: &mut Table, lines: &str) -> bool {
        let mut encoder = ChunkEncoder::new(table);
        encoder.encode(lines.as_bytes());
        encoder.hand_to(table)
    }

    #[test]
    fn rows_are_taken_unless_the_table_has_something_to_decide() {
        let (config, one, late) = (CsvSinkConfig::new("o"), r#"{"a":1}"#, r#"{"b":2}"#);
        let mut widening = table(config.clone(), one);
        assert!(takes(&mut widening, one) && !takes(&mut widening, late) && !takes(&mut widening, "7"));
        assert_eq!(widening.text, b"a\n1\n1\n");
        let mut warning = table(config.clone().on_unknown_field(OnUnknownField::Warn), one);
        assert!(!takes(&mut warning, late));
        warning.write_json_lines(late.as_bytes()).unwrap();
        assert!(takes(&mut warning, late));
        assert!(!takes(&mut table(config.clone().columns(["a"]), ""), one));
        assert!(!takes(&mut table(config.encoding("ascii".parse().unwrap()), one), one));
    }
}
