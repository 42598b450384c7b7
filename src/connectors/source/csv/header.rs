//! A table's column names.

use super::CsvOptions;
use crate::common::json_text::write_json;
use crate::connectors::source::Problem;
use crate::connectors::source::batch::Shape;

#[derive(Default)]
pub struct Header {
    pub shape: Shape,
    /// What stands before each value in a line of JSON, such as `,"name":`.
    pub leads: Vec<Vec<u8>>,
    /// The length of all names, which every record repeats.
    pub name_bytes: usize,
    /// The cells in a row.
    pub width: usize,
    /// Columns that are left out, and so must be empty. Spreadsheets save such columns.
    pub unnamed: Vec<usize>,
    /// Whether the header ends in a delimiter. That last field is left out wherever it is empty.
    pub has_loose_end: bool,
}

impl Header {
    /// `cells` are those of the file's first row.
    pub fn new(cells: &[&str], options: &CsvOptions) -> Result<Self, Problem> {
        if let Some(names) = &options.columns {
            return Self::named(names.iter().map(String::as_str), Vec::new());
        }
        if !options.has_headers {
            return Self::default().widened(cells.len());
        }
        let names = || cells.iter().map(|cell| if options.trim { cell.trim() } else { cell });
        let mut unnamed: Vec<usize> =
            names().enumerate().filter(|(_, name)| name.is_empty()).map(|(at, _)| at).collect();
        // Empty text is a name like any other, unless the row may be a title that a spreadsheet padded.
        if unnamed == [0] || unnamed.len() == 1 && cells.len() > 2 {
            unnamed.clear();
        }
        let has_all = unnamed.is_empty();
        Self::named(names().filter(|name| has_all || !name.is_empty()), unnamed)
    }

    /// The same with `field_N` for each further cell.
    pub fn widened(&self, width: usize) -> Result<Self, Problem> {
        let more: Vec<String> = (self.width..width).map(|index| format!("field_{index}")).collect();
        Self::named(self.shape.keys().chain(&more).map(String::as_str), self.unnamed.clone())
    }

    fn named<'a>(names: impl Iterator<Item = &'a str>, unnamed: Vec<usize>) -> Result<Self, Problem> {
        let shape = Shape::new(names).map_err(|problem| match problem {
            Problem::RepeatedName(name) => Problem::RepeatedColumn(name),
            other => other,
        })?;
        let lead = |(index, name): (usize, &String)| {
            let mut lead = if index == 0 { Vec::new() } else { vec![b','] };
            write_json(&mut lead, name);
            lead.push(b':');
            lead
        };
        let leads: Vec<_> = shape.keys().enumerate().map(lead).collect();
        let has_loose_end = leads.len() > 1 && shape.keys().next_back().is_some_and(String::is_empty);
        let name_bytes = shape.keys().map(String::len).sum();
        Ok(Self { has_loose_end, name_bytes, width: leads.len() + unnamed.len(), shape, leads, unnamed })
    }
}
