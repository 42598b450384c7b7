//! Which sheets of a workbook are read.

use std::io::{Read, Seek};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use super::cells::has_data;
use crate::connectors::source::Problem;
use crate::connectors::source::format::job::Job;

/// No sheet can have this name.
const ALL: &str = "*";

pub fn chosen(workbook: &mut Xlsx<impl Read + Seek>, job: &Job<'_>) -> Result<Vec<String>, Problem> {
    let wanted = job.options.excel.sheet.as_deref();
    if let Some(wanted) = wanted.filter(|wanted| *wanted != ALL) {
        return Ok(vec![named(workbook.sheet_names(), wanted)?]);
    }
    if !workbook.sheets_metadata().iter().any(|sheet| sheet.typ == SheetType::WorkSheet) {
        return Err(Problem::malformed("Excel")("it has no worksheet"));
    }
    let (mut visible, mut hidden) = (Vec::new(), Vec::new());
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet
            && has_data(workbook.worksheet_cells_reader(&sheet.name).map_err(Problem::malformed("Excel"))?)?
        {
            if sheet.visible == SheetVisible::Visible { visible.push(sheet.name) } else { hidden.push(sheet.name) }
        }
    }
    if visible.is_empty() && !hidden.is_empty() {
        return Err(Problem::OnlyHiddenSheets(hidden));
    }
    if visible.len() > 1 && wanted.is_none() {
        return Err(Problem::SeveralSheets(visible));
    }
    for sheet in hidden {
        tracing::warn!("{}: the hidden sheet {sheet:?} is not read; `excel.sheet` can name it", job.name);
    }
    Ok(visible)
}

fn named(names: Vec<String>, wanted: &str) -> Result<String, Problem> {
    let by_name = names.iter().find(|name| *name == wanted);
    let found = by_name.or_else(|| names.get(wanted.parse::<usize>().ok()?)).cloned();
    found.ok_or_else(|| Problem::NoSuch { kind: "sheet", name: wanted.to_owned(), known: names })
}
