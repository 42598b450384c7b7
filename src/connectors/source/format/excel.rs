//! Excel workbooks, read cell by cell so that a sparse sheet takes no more memory than a dense one.

use std::io::{self, BufReader, Cursor, Read, Seek};

use calamine::{DataRef, ExcelDateTime, Reader, Xlsx};
use chrono::NaiveTime;
use serde_json::Value;

use super::{Job, Seekable};
use crate::connectors::source::batch::Shape;
use crate::connectors::source::{Problem, SourceError};

/// A row's cells that are not empty, by column.
type Cells = Vec<(u32, Value)>;

struct Header {
    columns: Vec<u32>,
    shape: Shape,
}

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), SourceError> {
    match file {
        Seekable::File(file) => read_from(BufReader::new(file), job),
        Seekable::Memory(bytes) => read_from(Cursor::new(bytes), job),
    }
}

fn read_from(mut file: impl Read + Seek, job: &mut Job<'_>) -> Result<(), SourceError> {
    check_parts(&mut file, job)?;
    let mut workbook = Xlsx::new(file).map_err(Problem::malformed("Excel"))?;
    let name = sheet(workbook.sheet_names(), job.options.excel.sheet.as_deref())?;
    let mut reader = workbook.worksheet_cells_reader(&name).map_err(Problem::malformed("Excel"))?;
    let (mut header, mut row, mut cells) = (None::<Header>, 0, Cells::new());
    loop {
        let cell = reader.next_cell().map_err(Problem::malformed("Excel"))?;
        if cell.as_ref().is_none_or(|cell| cell.get_position().0 != row) && !cells.is_empty() {
            let result = match &header {
                _ if row < job.options.excel.header_row => Ok(()),
                None => Header::new(&cells).map(|found| header = Some(found)),
                Some(header) => header.add_record(&mut cells, job),
            };
            result.map_err(|problem| problem.at(u64::from(row) + 1))?;
            cells.clear();
        }
        let Some(cell) = cell else { return Ok(()) };
        row = cell.get_position().0;
        cells.extend(value(cell.get_value()).map(|value| (cell.get_position().1, value)));
    }
}

/// Unpacks every part once: the sizes that a zip file states may be false, and calamine may stop short
/// of a part's checksum.
fn check_parts(file: &mut (impl Read + Seek), job: &Job<'_>) -> Result<(), Problem> {
    let limit = job.options.file_limit();
    if file.seek(io::SeekFrom::End(0))? > limit {
        return Err(Problem::past_object_limit("the file", limit));
    }
    let (mut archive, mut total) = (zip::ZipArchive::new(&mut *file).map_err(Problem::malformed("Excel"))?, 0_u64);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(Problem::malformed("Excel"))?;
        job.check_decoded("the unpacked workbook", total.saturating_add(part.size()))?;
        let room = (job.options.decoded_limit() - total).saturating_add(1);
        total += io::copy(&mut part.take(room), &mut io::sink()).map_err(Problem::malformed("Excel"))?;
        job.check_decoded("the unpacked workbook", total)?;
    }
    Ok(file.rewind()?)
}

fn sheet(names: Vec<String>, wanted: Option<&str>) -> Result<String, Problem> {
    let by_name = names.iter().find(|name| Some(name.as_str()) == wanted);
    let found = by_name.or_else(|| names.get(wanted.unwrap_or("0").parse::<usize>().ok()?)).cloned();
    found.ok_or_else(|| Problem::NoSuch { kind: "sheet", name: wanted.unwrap_or("0").to_owned(), known: names })
}

impl Header {
    fn new(cells: &Cells) -> Result<Self, Problem> {
        let name = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let names: Vec<String> = cells.iter().map(|(_, value)| name(value)).collect();
        let columns = cells.iter().map(|(column, _)| *column).collect();
        Ok(Self { columns, shape: Shape::new(names.iter().map(String::as_str))? })
    }

    fn add_record(&self, cells: &mut Cells, job: &mut Job<'_>) -> Result<(), Problem> {
        let (mut values, mut bytes) = (vec![Value::Null; self.columns.len()], size_of::<Value>() * self.columns.len());
        let mut index_cell = None;
        for (column, value) in cells.drain(..) {
            bytes += value.as_str().map_or(0, str::len);
            match self.columns.binary_search(&column) {
                Ok(index) => values[index] = value,
                // A data frame's index has no name.
                Err(_) if column == 0 && self.columns.len() > 1 => index_cell = Some((String::new(), value)),
                Err(_) => return Err(Problem::Unnamed { column: column as usize + 1, setting: "`excel.header_row`" }),
            }
        }
        let record = match index_cell {
            None => self.shape.record(values),
            index => index.into_iter().chain(self.shape.keys().cloned().zip(values)).collect(),
        };
        job.push(record, bytes)
    }
}

fn value(cell: &DataRef<'_>) -> Option<Value> {
    const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;
    Some(match cell {
        DataRef::Empty | DataRef::SharedString("") => return None,
        DataRef::String(text) if text.is_empty() => return None,
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.as_str().into(),
        DataRef::Bool(flag) => (*flag).into(),
        DataRef::Int(number) => (*number).into(),
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() <= EXACT_INTEGERS => (*number as i64).into(),
        DataRef::Float(number) => (*number).into(),
        DataRef::DateTime(time) => iso_8601(time).map_or_else(|| time.as_f64().into(), Value::from),
        DataRef::Error(error) => error.to_string().into(),
    })
}

/// `None` for a number that is formatted as a date and is none.
fn iso_8601(time: &ExcelDateTime) -> Option<String> {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    let days = Some(time.as_f64()).filter(|days| days.abs() < DAYS_TO_YEAR_10000)?;
    if time.is_duration() {
        return Some(time.as_duration()?.to_string());
    }
    Some(match time.as_datetime().filter(|_| days >= 0.0)? {
        moment if days < 1.0 => moment.time().to_string(),
        moment if moment.time() == NaiveTime::MIN => moment.date().to_string(),
        moment => format!("{moment:?}"),
    })
}
