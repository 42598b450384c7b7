//! Excel workbooks, read cell by cell so that a sparse sheet takes no more memory than a dense one.

mod cells;
mod package;
mod sheets;
mod table;

use std::io::{BufReader, Cursor, Read, Seek};

use calamine::{Reader, Xlsx};

use self::cells::{Rows, Traits};
use super::job::{Job, Seekable};
use crate::connectors::source::{Problem, SourceError};

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), SourceError> {
    match file {
        Seekable::File(file) => read_from(BufReader::new(file), job),
        Seekable::Memory(bytes) => read_from(Cursor::new(bytes), job),
    }
}

fn read_from(mut file: impl Read + Seek, job: &mut Job<'_>) -> Result<(), SourceError> {
    let awaits_calculation = package::check(&mut file, job)?;
    let mut workbook = Xlsx::new(file).map_err(Problem::malformed("Excel"))?;
    let traits = Traits { awaits_calculation, counts_from_1904: workbook.has_1904_epoch() };
    for sheet in sheets::chosen(&mut workbook, job)? {
        let cells = workbook.worksheet_cells_reader(&sheet).map_err(Problem::malformed("Excel"))?;
        table::read(Rows::new(cells, &sheet, traits, job.options.excel.header_row), &sheet, job)?;
    }
    Ok(())
}
