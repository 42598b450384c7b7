//! Judges the files of rolling output, in the order of their names.

use super::files::{Inspector, about};
use super::reader::Table;
use super::{Finding, Verdict};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, bytes_at};
use crate::suite::scenario::Expected;

/// The files that match a glob.
pub fn named<'a>(pattern: &str, files: &'a Files) -> Vec<&'a String> {
    let glob = globset::GlobBuilder::new(pattern).literal_separator(true).build().map(|glob| glob.compile_matcher());
    // A sink's hidden files are its work in progress.
    let is_part =
        |name: &str| glob.as_ref().is_ok_and(|glob| glob.is_match(name)) && !format!("/{name}").contains("/.");
    files
        .iter()
        .filter(|(name, entry)| matches!(entry, Entry::File { .. }) && is_part(name))
        .map(|(name, _)| name)
        .collect()
}

impl Inspector<'_> {
    pub(super) fn parts(&self, pattern: &str, due: &[Expected], files: &Files) -> Vec<Finding> {
        let names = named(pattern, files);
        let text_of = |name: &&String| {
            let bytes = bytes_at(files, name).unwrap_or_default();
            Codec::by_magic(bytes).decode(bytes).members.concat()
        };
        let due_text =
            |part: &Expected| if let Expected::Text { members, .. } = part { members.concat() } else { Vec::new() };
        let (expected, actual): (Vec<_>, Vec<_>) =
            (due.iter().map(due_text).collect(), names.iter().map(text_of).collect());
        let (expected_rows, actual_rows) = (self.rows(&expected), self.rows(&actual));
        let sizes = |parts: &[Vec<_>]| parts.iter().map(Vec::len).collect::<Vec<_>>();
        if sizes(&expected_rows) == sizes(&actual_rows) {
            return names.iter().zip(due).flat_map(|(name, part)| about(name, self.file(name, part, files))).collect();
        }
        let message = format!("the parts hold {:?} rows instead of {:?}", sizes(&actual_rows), sizes(&expected_rows));
        // With nothing due yet, a part has only appeared too early.
        let is_whole = expected_rows.concat() == actual_rows.concat() || due.is_empty();
        let finding = Finding::new(if is_whole { Verdict::Fail } else { Verdict::Corrupt }, "parts", message);
        vec![finding.showing(Some((&expected.concat(), 0)), (&actual.concat(), 0))]
    }

    /// Each part's rows, each as the cells that are not empty, since parts may differ in width.
    fn rows(&self, parts: &[Vec<u8>]) -> Vec<Vec<Vec<Vec<u8>>>> {
        let config = self.ledger.rolling().map(|account| account.config.clone()).unwrap_or_default();
        let rows_of = |text: &Vec<u8>| {
            let rows =
                Table::read(text, config.delimiter().unwrap_or(b',')).rows.into_iter().skip(config.has_header().into());
            rows.map(|row| {
                row.cells.into_iter().map(|cell| cell.text.into_owned()).filter(|text| !text.is_empty()).collect()
            })
            .collect()
        };
        parts.iter().map(rows_of).collect()
    }
}
