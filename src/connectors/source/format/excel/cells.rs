//! A sheet's cells, as rows of values.

use std::io::{Read, Seek};

use calamine::{DataRef, ExcelDateTime, XlsxCellReader};
use chrono::{NaiveDate, NaiveTime};
use serde_json::Value;

use crate::connectors::source::Problem;

/// A row and a column, from 0.
type Place = (u32, u32);

/// What holds for a whole workbook.
#[derive(Clone, Copy)]
pub struct Traits {
    /// Libraries that cannot calculate ask for this. Some of them save 0 as every formula's value.
    pub awaits_calculation: bool,
    pub counts_from_1904: bool,
}

#[derive(Default)]
pub struct Row {
    /// From 0.
    pub number: u32,
    /// Those that are not empty, with their columns.
    pub cells: Vec<(u32, Value)>,
}

/// The rows that are not empty.
pub struct Rows<'a, R: Read + Seek> {
    cells: XlsxCellReader<'a, R>,
    sheet: &'a str,
    traits: Traits,
    first_row: u32,
    open_row: Row,
    has_ended: bool,
    first_formula: Option<Place>,
    has_calculated_formula: bool,
}

impl<'a, R: Read + Seek> Rows<'a, R> {
    pub fn new(cells: XlsxCellReader<'a, R>, sheet: &'a str, traits: Traits, first_row: u32) -> Self {
        let (open_row, first_formula) = (Row::default(), None);
        Self {
            cells,
            sheet,
            traits,
            first_row,
            open_row,
            has_ended: false,
            first_formula,
            has_calculated_formula: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Row>, Problem> {
        while let Some(((number, column), value)) = self.next_value()? {
            let mut ended = Row::default();
            if number != self.open_row.number {
                let cells = Vec::with_capacity(self.open_row.cells.len());
                ended = std::mem::replace(&mut self.open_row, Row { number, cells });
            }
            self.open_row.cells.push((column, value));
            if !ended.cells.is_empty() {
                return Ok(Some(ended));
            }
        }
        let last = std::mem::take(&mut self.open_row);
        Ok(if last.cells.is_empty() { None } else { Some(last) })
    }

    fn next_value(&mut self) -> Result<Option<(Place, Value)>, Problem> {
        while !self.has_ended
            && let Some(cell) = self.cells.next_cell_with_formula_metadata().map_err(Problem::malformed("Excel"))?
        {
            if cell.pos.0 < self.first_row {
                continue;
            }
            if cell.formula.is_some() {
                if cell.value == DataRef::Empty {
                    return Err(self.uncalculated(cell.pos));
                }
                self.first_formula.get_or_insert(cell.pos);
                self.has_calculated_formula |= !is_zero(&cell.value);
            }
            if let Some(value) = value(cell.value, self.traits) {
                return Ok(Some((cell.pos, value)));
            }
        }
        self.has_ended = true;
        match self.first_formula {
            Some(place) if self.traits.awaits_calculation && !self.has_calculated_formula => {
                Err(self.uncalculated(place))
            }
            _ => Ok(None),
        }
    }

    fn uncalculated(&self, (row, column): Place) -> Problem {
        Problem::Uncalculated {
            sheet: self.sheet.to_owned(),
            cell: format!("{}{}", letters(column), u64::from(row) + 1),
        }
    }
}

pub fn has_data(mut cells: XlsxCellReader<'_, impl Read + Seek>) -> Result<bool, Problem> {
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(Problem::malformed("Excel"))? {
        if cell.formula.is_some() || !is_empty(&cell.value) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A to Z, then AA and so on.
fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn is_zero(cell: &DataRef<'_>) -> bool {
    match cell {
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(time) => time.as_f64() == 0.0,
        _ => false,
    }
}

fn is_empty(cell: &DataRef<'_>) -> bool {
    match cell {
        DataRef::Empty | DataRef::SharedString("") => true,
        DataRef::String(text) => text.is_empty(),
        _ => false,
    }
}

fn value(cell: DataRef<'_>, traits: Traits) -> Option<Value> {
    const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;
    if is_empty(&cell) {
        return None;
    }
    Some(match cell {
        DataRef::Empty => Value::Null,
        DataRef::SharedString(text) => text.into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Bool(flag) => flag.into(),
        DataRef::Int(number) => number.into(),
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() <= EXACT_INTEGERS => (number as i64).into(),
        DataRef::Float(number) => number.into(),
        DataRef::DateTime(time) => iso_8601(&time, traits).map_or_else(|| time.as_f64().into(), Value::from),
        // As the cell shows it, such as #DIV/0!.
        DataRef::Error(error) => error.to_string().into(),
    })
}

/// `None` for a number that is formatted as a date and is none.
fn iso_8601(time: &ExcelDateTime, traits: Traits) -> Option<String> {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    let days = time.as_f64();
    if days.abs() >= DAYS_TO_YEAR_10000 {
        return None;
    }
    if time.is_duration() {
        return Some(time.as_duration()?.to_string());
    }
    let moment = if days >= 0.0 {
        time.as_datetime()?
    } else {
        // Excel itself shows no such date. Other programs count back, without its 29 February 1900.
        let (year, month, day) = if traits.counts_from_1904 { (1904, 1, 1) } else { (1899, 12, 30) };
        NaiveDate::from_ymd_opt(year, month, day)?.and_time(NaiveTime::MIN) + time.as_duration()?
    };
    Some(match moment.time() {
        time if (0.0..1.0).contains(&days) => time.to_string(),
        NaiveTime::MIN => moment.date().to_string(),
        _ => format!("{moment:?}"),
    })
}
