//! Counts each fault, and keeps its first few places.

use indexmap::IndexMap;

use super::change::Change;
use super::model::Example;
use crate::common::escape;
use crate::suite::judge::Kind;
use crate::suite::verify::read::{Entry, Table};

const MAX_EXAMPLES: usize = 5;
/// Records that use their keys as data have any number of fields with no column.
const MAX_FAULTS: usize = 2000;
const MAX_SHOWN_BYTES: usize = 120;

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Fault {
    Cell(usize, Change),
    /// `None` for all the fields past the first many.
    NoColumn(Option<Vec<u8>>),
    /// A value of this column is written as the word for null, bare or in quotes.
    NullWord {
        column: usize,
        is_quoted: bool,
    },
    Missing,
    Extra,
    Repeated,
    Moved,
    Shifted,
    RepeatedHeader,
    Unreadable(Kind),
    /// A file ends inside a row.
    Torn,
}

#[derive(Default)]
pub struct Found {
    pub count: u64,
    /// In order.
    pub examples: Vec<Example>,
}

pub struct Tally<'a> {
    pub table: &'a Table<'a>,
    pub faults: IndexMap<Fault, Found, foldhash::fast::RandomState>,
}

impl<'a> Tally<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self { table, faults: IndexMap::default() }
    }

    /// A fault of a whole record or row.
    pub fn add(&mut self, fault: Fault, record: Option<&Entry>, row: Option<&Entry>) {
        let found = self.faults.entry(fault).or_default();
        let numbers = (record.map(|record| record.place().number), row.map(|row| row.place().number));
        let run = found.examples.iter_mut().find(|run| {
            let next = |first: Option<u64>| first.map(|first| first + run.length);
            (next(run.record), next(run.row)) == numbers
        });
        if let Some(run) = run {
            run.length += 1;
            found.count += 1;
            return;
        }
        let texts = [record, row].map(|entry| entry.map(|entry| without_ending(&entry.raw.text)));
        found.add(self.table, record, row, texts);
        found.join_runs();
    }

    pub fn add_value(&mut self, fault: Fault, record: &Entry, row: &Entry, texts: [Option<&[u8]>; 2]) {
        let is_too_many = self.faults.len() >= MAX_FAULTS && !self.faults.contains_key(&fault);
        let fault = if is_too_many && matches!(fault, Fault::NoColumn(_)) { Fault::NoColumn(None) } else { fault };
        self.faults.entry(fault).or_default().add(self.table, Some(record), Some(row), texts);
    }

    /// By column: how many of its values have changed.
    pub fn changes(&self) -> Vec<u64> {
        let mut counts = vec![0; self.table.columns.len()];
        for (fault, found) in &self.faults {
            if let Fault::Cell(column, _) = fault {
                counts[*column] += found.count;
            }
        }
        counts
    }
}

impl Found {
    fn add(&mut self, table: &Table<'_>, record: Option<&Entry>, row: Option<&Entry>, texts: [Option<&[u8]>; 2]) {
        self.count += 1;
        let (record, row) = (record.map(Entry::place), row.map(Entry::place));
        let numbers = (record.map(|place| place.number), row.map(|place| place.number));
        let at = self.examples.partition_point(|example| (example.record, example.row) < numbers);
        if at == MAX_EXAMPLES {
            return;
        }
        let same = texts[0]
            .zip(texts[1])
            .map_or(0, |(left, right)| left.iter().zip(right).take_while(|(a, b)| a == b).count());
        let [expected, actual] = texts.map(|text| text.map(|text| shown(text, same)));
        let example = Example {
            record: numbers.0,
            record_line: record.filter(|_| table.job.has_own_lines).map(|place| place.line),
            file: row.map(|place| table.job.outputs[place.part].name.clone()),
            line: row.map(|place| place.line),
            row: numbers.1,
            length: 1,
            expected,
            actual,
        };
        self.examples.insert(at, example);
        self.examples.truncate(MAX_EXAMPLES);
    }

    /// A run's first row may be counted after its others.
    fn join_runs(&mut self) {
        self.examples.dedup_by(|later, earlier| {
            let next = |first: Option<u64>| first.map(|first| first + earlier.length);
            let follows = (next(earlier.record), next(earlier.row)) == (later.record, later.row);
            earlier.length += if follows { later.length } else { 0 };
            follows
        });
    }
}

fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// Escaped. Of a long text, the stretch around the place where it parts from the other side's.
fn shown(text: &[u8], parts_at: usize) -> String {
    let from = if parts_at < MAX_SHOWN_BYTES * 3 / 4 { 0 } else { parts_at - MAX_SHOWN_BYTES / 4 };
    let [from, to] = [from, text.len().min(from + MAX_SHOWN_BYTES)].map(|at| escape::character_start(text, at));
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(from > 0), escape::bytes(&text[from..to.max(from)]), dots(to < text.len()))
}
