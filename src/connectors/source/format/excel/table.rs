//! A sheet's rows as records: which row is the header, and what each column is named.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Read, Seek};

use serde_json::Value;

use super::cells::{Row, Rows};
use crate::connectors::source::batch::Shape;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::names::{Names, repeated_notice, unnamed_notice};
use crate::connectors::source::title::{self, Opening, Outline};
use crate::connectors::source::{Problem, SourceError};

const SHEET_ROWS: u32 = 1 << 20;

pub fn read(mut rows: Rows<'_, impl Read + Seek>, sheet: &str, job: &mut Job<'_>) -> Result<(), SourceError> {
    let place = format!("{}, sheet {sheet:?}", job.name);
    let mut top = Vec::new();
    while top.len() < title::SAMPLE_ROWS
        && let Some(row) = rows.next()?
    {
        top.push(row);
    }
    let options = &job.options.excel;
    if options.detect_title && options.header_row == 0 {
        skip_title(&mut top, &place)?;
    }
    let mut top = top.into_iter();
    let Some(header) = top.next() else { return Ok(()) };
    let mut table = Table::new(&header, place)?;
    while let Some(row) = top.next().map_or_else(|| rows.next(), |row| Ok(Some(row)))? {
        let line = line(&row);
        table.add(row, job).map_err(|problem| problem.at(line))?;
    }
    Ok(job.end_table(table.shape.keys().cloned().collect())?)
}

fn line(row: &Row) -> u64 {
    u64::from(row.number) + 1
}

fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn skip_title(rows: &mut Vec<Row>, place: &str) -> Result<(), SourceError> {
    // One blank outline stands for each gap between rows.
    let (mut outlines, mut rows_above) = (Vec::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && rows[index - 1].number + 1 < row.number {
            outlines.push(Outline::default());
        }
        let texts = row.cells.iter().map(|(column, value)| (*column as usize, text(value).into_owned()));
        outlines.push(Outline::new(0, texts));
        rows_above.resize(outlines.len(), index);
    }
    // In one column, a gap may also be an empty value.
    let is_one_column_with_gap =
        outlines.iter().all(|row| row.filled <= 1) && outlines.get(1).is_some_and(Outline::is_empty);
    match title::opening(&outlines) {
        Opening::Title(count) => {
            rows.drain(..rows_above[count]);
            tracing::warn!("{place}: {}", title::notice(format_args!("row {}", line(&rows[0])), "excel.detect_title"));
            Ok(())
        }
        Opening::Header if !is_one_column_with_gap => Ok(()),
        _ => Err(Problem::TitleOrHeader { skip: "excel.header_row", detect: "excel.detect_title" }.at(line(&rows[0]))),
    }
}

struct Table {
    /// The file and sheet, for warnings.
    place: String,
    /// The header's cells as the sheet has them.
    header: Vec<(u32, Value)>,
    shape: Shape,
    names: Names,
    /// The names that columns with no heading have been given.
    unnamed: HashMap<u32, String>,
    last_row: u32,
}

impl Table {
    fn new(header: &Row, place: String) -> Result<Self, Problem> {
        let stated: Vec<_> = header.cells.iter().map(|(_, value)| text(value)).collect();
        let mut names = Names::new(stated.iter().map(|name| &**name));
        let keys: Vec<String> = stated.iter().map(|name| names.for_named(name)).collect();
        for (name, key) in stated.iter().zip(&keys).filter(|(name, key)| name != key) {
            tracing::warn!("{place}: {}", repeated_notice(name, key));
        }
        let shape = Shape::new(keys.iter().map(String::as_str))?;
        Ok(Self { place, header: header.cells.clone(), shape, names, unnamed: HashMap::new(), last_row: header.number })
    }

    fn add(&mut self, row: Row, job: &mut Job<'_>) -> Result<(), Problem> {
        // In one column, an empty value leaves nothing of its row.
        if self.header.len() == 1 {
            if row.number.saturating_sub(self.last_row) > SHEET_ROWS {
                return Err(Problem::malformed("Excel")("this row lies past the end of any sheet"));
            }
            for _ in self.last_row.saturating_add(1)..row.number {
                job.push(self.shape.record([]), size_of::<Value>())?;
            }
        }
        self.last_row = row.number;
        if self.has_names_of_header(&row) {
            let is_in_order = row.cells == self.header;
            match job.options.excel.ignore_repeated_headers {
                Some(false) => {}
                Some(true) if is_in_order => return Ok(()),
                _ => return Err(Problem::SecondHeader { is_in_order, setting: "excel.ignore_repeated_headers" }),
            }
        }
        let text_bytes: usize = row.cells.iter().map(|(_, value)| value.as_str().map_or(0, str::len)).sum();
        let record = self.record(row);
        job.push(record, text_bytes + size_of::<Value>() * self.header.len())
    }

    fn has_names_of_header(&self, row: &Row) -> bool {
        let sorted = |cells: &[(u32, Value)]| {
            let mut texts: Vec<_> = cells.iter().map(|(_, value)| text(value).into_owned()).collect();
            texts.sort_unstable();
            texts
        };
        row.cells.len() == self.header.len()
            && row.cells[0].1.as_str().is_some_and(|first| self.names.is_in_file(first))
            && sorted(&row.cells) == sorted(&self.header)
    }

    fn record(&mut self, row: Row) -> Value {
        let mut values = vec![Value::Null; self.header.len()];
        let (mut index, mut notes) = (None, Vec::new());
        for (column, value) in row.cells {
            match self.header.binary_search_by_key(&column, |(column, _)| *column) {
                Ok(position) => values[position] = value,
                // A data frame's index has no name.
                Err(_) if column == 0 => index = Some((String::new(), value)),
                Err(_) => notes.push((self.name_for(column), value)),
            }
        }
        if index.is_none() && notes.is_empty() {
            return self.shape.record(values);
        }
        index.into_iter().chain(self.shape.keys().cloned().zip(values)).chain(notes).collect()
    }

    fn name_for(&mut self, column: u32) -> String {
        let name = self.unnamed.entry(column).or_insert_with(|| {
            let name = self.names.for_unnamed(column as usize);
            tracing::warn!("{}: {}", self.place, unnamed_notice(&name));
            name
        });
        name.clone()
    }
}
