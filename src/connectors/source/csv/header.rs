//! A table's column names.

use super::options::CsvOptions;
use crate::common::json_text::write_json;
use crate::connectors::source::Problem;
use crate::connectors::source::batch::Shape;
use crate::connectors::source::names::Names;

#[derive(Default)]
pub struct Header {
    /// One for each cell of a row.
    pub names: Vec<String>,
    /// The columns with no heading, which spreadsheets save. A record has one only if it has a value there.
    pub unnamed: Vec<usize>,
    /// The names of all the others.
    pub shape: Shape,
    /// What stands before each of their values in a line of JSON, such as `,"name":`.
    pub leads: Vec<Vec<u8>>,
    /// The length of their names, which every record repeats.
    pub name_bytes: usize,
}

impl Header {
    /// `cells` are those of the file's first row. `has_margin` says that the rows below start with an empty cell.
    /// `renamed` is told of each name that stands twice.
    pub fn new(
        cells: &[&str],
        has_margin: bool,
        options: &CsvOptions,
        mut renamed: impl FnMut(&str, &str),
    ) -> Result<Self, Problem> {
        if let Some(names) = &options.columns {
            return Self::named(names.clone(), Vec::new());
        }
        if !options.has_headers {
            return Self::default().widened(cells.len());
        }
        let stated: Vec<&str> = cells.iter().map(|cell| if options.trims() { cell.trim() } else { cell }).collect();
        let mut unnamed: Vec<usize> = (0..stated.len()).filter(|column| stated[*column].is_empty()).collect();
        // Empty text is a name like any other for a data frame's index, and in what a sink wrote.
        if unnamed == [0] && !has_margin || unnamed.len() == 1 && options.is_literal() {
            unnamed.clear();
        }
        let (mut unused, mut names) = (Names::new(stated.iter().copied()), Vec::new());
        for (column, stated) in stated.into_iter().enumerate() {
            if column > 0 && unnamed.binary_search(&column).is_ok() {
                names.push(unused.for_unnamed(column));
                continue;
            }
            let name = unused.for_named(stated);
            if name != stated {
                renamed(stated, &name);
            }
            names.push(name);
        }
        Self::named(names, unnamed)
    }

    /// The same with `field_N` for each further cell.
    pub fn widened(&self, width: usize) -> Result<Self, Problem> {
        let mut unused = Names::new(self.names.iter().map(String::as_str));
        let more = (self.names.len()..width).map(|column| unused.for_unnamed(column));
        Self::named(self.names.iter().cloned().chain(more).collect(), self.unnamed.clone())
    }

    pub fn is_unnamed(&self, column: usize) -> bool {
        self.unnamed.binary_search(&column).is_ok()
    }

    fn named(names: Vec<String>, unnamed: Vec<usize>) -> Result<Self, Problem> {
        let keys = names.iter().enumerate().filter(|(column, _)| unnamed.binary_search(column).is_err());
        let shape = Shape::new(keys.map(|(_, name)| name.as_str()))?;
        let lead = |(index, name): (usize, &String)| {
            let mut lead = if index == 0 { Vec::new() } else { vec![b','] };
            write_json(&mut lead, name);
            lead.push(b':');
            lead
        };
        let leads = shape.keys().enumerate().map(lead).collect();
        let name_bytes = shape.keys().map(String::len).sum();
        Ok(Self { names, unnamed, shape, leads, name_bytes })
    }
}
