//! Takes the protocol's calls, and writes one file or a folder of parts.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::habits::{Habit::*, Habits};
use super::table::{self, Row};
use crate::sink::Result;

/// A long run gets larger parts, so that it has no more than this many.
const MOST_PARTS: usize = 12;

struct Run<'a> {
    habits: &'a Habits,
    path: PathBuf,
    /// Until the first commit.
    is_replacing: bool,
    pending: Vec<Row>,
    first_columns: Option<IndexSet<String>>,
    parts_written: usize,
}

/// `habits` is their list, as JSON.
pub fn serve(habits: &str) -> Result<()> {
    let habits = Habits(serde_json::from_str(habits)?);
    let mut run = None;
    for line in io::stdin().lock().lines() {
        let reply = answer(&line?, &habits, &mut run);
        println!("{}", reply.unwrap_or_else(|error| json!({"ok": false, "error": error.to_string()})));
    }
    Ok(())
}

fn answer<'a>(line: &str, habits: &'a Habits, run: &mut Option<Run<'a>>) -> Result<Value> {
    let request: Value = line.parse()?;
    match (request["op"].as_str(), run.as_mut()) {
        (Some("hello" | "abort"), _) => {}
        (Some("open"), _) => {
            *run = Some(Run {
                habits,
                path: request["config"]["path"].as_str().ok_or("there is no path")?.into(),
                is_replacing: request["config"]["append"] != true,
                pending: Vec::new(),
                first_columns: None,
                parts_written: 0,
            });
        }
        (Some("write"), Some(run)) => {
            let records = request["records"].as_array().ok_or("expected a list")?;
            let rows = records.iter().map(|record| table::row_of(record, habits)).collect::<Result<Vec<_>>>()?;
            run.pending.extend(rows);
            return Ok(json!({"ok": true, "written": records.len()}));
        }
        (Some("flush"), Some(run)) => run.commit(false)?,
        (Some("close"), Some(run)) => run.commit(true)?,
        _ => return Err("unknown op".into()),
    }
    Ok(json!({"ok": true}))
}

impl Run<'_> {
    fn commit(&mut self, is_last: bool) -> Result<()> {
        // The old output stays until there is something to take its place.
        if self.pending.is_empty() && !is_last {
            return Ok(());
        }
        if self.habits.has(GzippedParts) { self.add_parts(is_last) } else { self.rewrite_file() }?;
        self.is_replacing = false;
        Ok(())
    }

    fn rewrite_file(&mut self) -> Result<()> {
        let old = if self.is_replacing || !self.path.exists() { Vec::new() } else { fs::read(&self.path)? };
        let (mut columns, mut rows) = table::read(&old, self.habits)?;
        columns.extend(table::columns_of(&self.pending));
        rows.extend(self.pending.iter().cloned());
        let text = table::header(&columns, self.habits) + &table::body(&columns, &rows, self.habits);
        put(&self.path, if columns.is_empty() { b"" } else { text.as_bytes() })?;
        self.pending.clear();
        Ok(())
    }

    fn add_parts(&mut self, is_last: bool) -> Result<()> {
        if self.is_replacing && self.path.exists() && !self.habits.has(ReplaceKeepsOldParts) {
            fs::remove_dir_all(&self.path)?;
        }
        fs::create_dir_all(&self.path)?;
        let size = self.pending.len().div_ceil(MOST_PARTS).max(2);
        let holds_back = self.habits.has(if is_last { DropsShortLastPart } else { FlushHoldsShortPart });
        let count = self.pending.len() - if holds_back { self.pending.len() % size } else { 0 };
        let parts = self.split(&self.pending[..count], size);
        let mut added = Vec::new();
        for rows in parts {
            match self.add_part(&rows) {
                Ok(path) => added.push(path),
                Err(error) => {
                    // The rows are still pending, and must not be there twice after another try.
                    added.iter().try_for_each(fs::remove_file)?;
                    return Err(error);
                }
            }
        }
        self.pending.drain(..count);
        Ok(())
    }

    fn split(&self, rows: &[Row], size: usize) -> Vec<Vec<Row>> {
        let mut parts: Vec<Vec<Row>> = rows.chunks(size).map(<[Row]>::to_vec).collect();
        if self.habits.has(DealsRows) {
            let count = parts.len();
            parts = (0..count).map(|part| rows.iter().skip(part).step_by(count).cloned().collect()).collect();
        }
        for index in 1..parts.len() {
            if self.habits.has(LosesRowAtBoundary) {
                parts[index].remove(0);
            }
            if self.habits.has(RepeatsRowAtBoundary) {
                let first = parts[index][0].clone();
                parts[index - 1].push(first);
            }
        }
        if self.habits.has(ReversesEachPart) {
            parts.iter_mut().for_each(|rows| rows.reverse());
        }
        parts
    }

    fn add_part(&mut self, rows: &[Row]) -> Result<PathBuf> {
        let habits = self.habits;
        let mut columns = table::columns_of(rows);
        let first_columns = self.first_columns.get_or_insert_with(|| columns.clone());
        if habits.has(FirstPartsHeaderForAll) {
            columns.clone_from(first_columns);
        } else if columns.is_empty() {
            columns.extend(self.pending.iter().flat_map(|row| row.keys()).chain(&*first_columns).cloned());
        }
        let has_header = self.parts_written == 0 || !habits.has(HeaderInFirstPartOnly);
        let header = if has_header { table::header(&columns, habits) } else { String::new() };
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all((header + &table::body(&columns, rows, habits)).as_bytes())?;
        gzip.flush()?;
        let is_unfinished = habits.has(LeavesGzipUnfinished) && self.parts_written > 0;
        let bytes = if is_unfinished { gzip.get_ref().clone() } else { gzip.finish()? };
        let path = self.path.join(format!("part-{}.csv.gz", self.next_number()?));
        put(&path, &bytes)?;
        self.parts_written += 1;
        Ok(path)
    }

    fn next_number(&self) -> Result<String> {
        let starts_again =
            self.habits.has(AppendOverwritesParts) || self.habits.has(ReplaceKeepsOldParts) && self.is_replacing;
        let number = if starts_again { self.parts_written } else { fs::read_dir(&self.path)?.count() };
        Ok(match () {
            () if self.habits.has(DealsRows) => RandomState::new().hash_one(number).to_string(),
            () if self.habits.has(UnpaddedNumbers) => number.to_string(),
            () => format!("{number:05}"),
        })
    }
}

/// The file is whole or not there, even after a kill.
fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(path.parent().ok_or("the path has no folder")?)?;
    new.write_all(bytes)?;
    // Dropping a file ignores a failed close, which costs nothing once the data is synced.
    new.as_file().sync_data()?;
    new.persist(path)?;
    Ok(())
}
