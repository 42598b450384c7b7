//! Lets several threads encode chunks of JSON Lines for one table.

use super::json_lines::TextFeed;
use crate::sink::columns::Columns;
use crate::sink::table::Table;

/// One thread's encoder. It works from a copy of the table's columns, so it needs the table only to hand rows over.
pub(crate) struct ChunkEncoder {
    columns: Columns,
    feed: TextFeed,
    rows: Vec<u8>,
    /// Whether the last chunk had no bad record and added no column.
    is_usable: bool,
}

impl ChunkEncoder {
    pub fn new(table: &Table) -> Self {
        Self { columns: table.columns.clone(), feed: TextFeed::new(table.dialect), rows: Vec::new(), is_usable: false }
    }

    pub fn encode(&mut self, lines: &[u8]) {
        let width = self.columns.len();
        self.rows.clear();
        self.is_usable =
            self.feed.write(&mut self.columns, &mut self.rows, lines).is_ok() && self.columns.len() == width;
    }

    /// Adds the chunk's rows to the table, if the table would have had nothing to decide or report about them.
    /// If not, the caller writes the chunk with [`Table::write_json_lines`], and makes a new encoder.
    pub fn hand_to(&mut self, table: &mut Table) -> bool {
        let is_routine = self.is_usable
            && table.existing.is_none()
            && table.columns.len() == self.columns.len()
            && table.config.encoding.is_utf8()
            && self.columns.late_keys().iter().all(|key| table.warned.contains(key));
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
