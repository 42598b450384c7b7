//! Says in plain words what became of the wanted rows that are not there.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::csv::{Flaw, Problem, Sheet};
use super::finding::Finding;
use super::kind::Kind;
use super::matching::{Difference, FoundRow, Likeness, Matcher, Sort, Want, Wanted, WantedRow, align};
use super::verdict::Verdict;
use crate::common::escape;

/// How many cells are held while looking for the next row that matches.
const WINDOW_CELLS: usize = 1 << 19;
/// More differences than this tell nothing new.
const MAX_DIFFERENCES: usize = 50_000;

/// A finding, and where it is.
pub struct Loss {
    pub finding: Finding,
    /// The wanted row and column.
    pub wanted: Option<(usize, Option<usize>)>,
    /// An index into the sheets, and an offset in that sheet's text.
    pub sheet: usize,
    pub offset: usize,
}

/// A wanted row's index, or a found row, or both.
type RowDifference<'a> = Difference<usize, FoundRow<'a>>;

struct Survey<'a> {
    wanted: &'a Wanted<'a>,
    matcher: &'a Matcher<'a>,
    differences: Vec<RowDifference<'a>>,
    /// Every data row was read, and none has a flaw.
    has_sound_rows: bool,
}

/// The first data that is lost, changed or unreadable. Its extent covers all the rest.
pub fn first_loss(wanted: &Wanted<'_>, matcher: &Matcher<'_>, is_excused: impl Fn(&Flaw) -> bool) -> Option<Loss> {
    let survey = Survey::new(wanted, matcher);
    let mut loss = survey.flaw(is_excused).or_else(|| survey.difference()).or_else(|| survey.ambiguity())?;
    loss.finding.extent = survey.extent();
    Some(loss)
}

/// A column that a record uses, and that the sheet's header has twice.
pub fn repeated_column(sheet: Sheet<'_>, is_used: impl Fn(&[u8]) -> bool) -> Option<(Vec<u8>, usize)> {
    let mut cells = sheet.header()?.cells.into_iter().zip(sheet.names());
    let (cell, _) = cells.find(|(cell, name)| *cell.text != **name && is_used(&cell.text))?;
    Some((cell.text.into_owned(), cell.offset))
}

/// The finding, if this column is one of two that the sink's flattening or renaming makes one.
fn merged_keys(wanted: &Wanted<'_>, column: usize) -> Option<Finding> {
    let merge = wanted.merges.iter().find(|merge| merge.columns.contains(&column))?;
    let [first, second] = merge.keys.each_ref().map(|key| escape::quoted(key));
    let name = escape::quoted(&wanted.names[merge.columns[0]]);
    let message = format!("the keys {first} and {second} both end in the column {name}");
    Some(Finding::new(Verdict::Corrupt, Kind::MergedKeys, message))
}

impl<'a> Survey<'a> {
    fn new(wanted: &'a Wanted<'a>, matcher: &'a Matcher<'a>) -> Self {
        let width = matcher.sheets.iter().map(|sheet| sheet.width()).max().unwrap_or(0).max(1);
        let most = MAX_DIFFERENCES.min(4 * WINDOW_CELLS / width).max(1);
        let (mut differences, mut has_flaw) = (Vec::new(), false);
        let ending = align(
            0..wanted.rows.len(),
            matcher.rows().inspect(|found| has_flaw |= found.row.flaw.is_some()),
            (WINDOW_CELLS / width).max(1),
            |index| wanted.rows[*index].is_optional,
            |index, found| matcher.matches(&wanted.rows[*index], found),
            |difference| {
                differences.push(difference);
                if differences.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        Self { wanted, matcher, differences, has_sound_rows: ending.is_continue() && !has_flaw }
    }

    fn extent(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        for difference in &self.differences {
            let (due, found) = sides(difference);
            checksum.update(&due.map_or(u64::MAX, |due| due as u64).to_le_bytes());
            let Some(found) = found else { continue };
            // In a broken row any cell may be one of the sink's own, such as a timestamp, which differs between runs.
            if self.matcher.dialect.has_extra_columns() && (found.row.flaw.is_some() || due.is_none()) {
                continue;
            }
            let columns: Vec<usize> = match due {
                Some(due) => self.matcher.differing_columns(&self.wanted.rows[due], found).collect(),
                None => (0..self.wanted.names.len()).collect(),
            };
            for column in columns {
                checksum.update(&(column as u64).to_le_bytes());
                checksum.update(self.matcher.cell(found, column).map_or(b"(no cell)", |cell| &cell.text));
            }
        }
        checksum.finalize()
    }

    /// The first thing that makes a sheet unreadable.
    fn flaw(&self, is_excused: impl Fn(&Flaw) -> bool) -> Option<Loss> {
        for (index, sheet) in self.matcher.sheets.iter().enumerate() {
            let loss = |kind, message, offset, suspects| Loss {
                finding: Finding { suspects, ..Finding::new(Verdict::Corrupt, kind, message) },
                wanted: None,
                sheet: index,
                offset,
            };
            let rows_in_doubt = if self.has_sound_rows { usize::from(sheet.has_header) } else { usize::MAX };
            let numbered = sheet.all_rows().take(rows_in_doubt).zip(usize::from(!sheet.has_header)..);
            let mut flaws = numbered.filter_map(|(row, number)| Some((row.flaw?, number)));
            if let Some((flaw, number)) = flaws.find(|(flaw, _)| !is_excused(flaw)) {
                let (kind, problem) = described(flaw.problem);
                let row = if number == 0 { "the header".to_owned() } else { format!("row {number}") };
                let due = self.differences.first().and_then(|difference| sides(difference).0);
                let suspects = if number == 0 { Vec::new() } else { due.map_or(Vec::new(), |due| self.values_of(due)) };
                return Some(loss(kind, format!("{row} {problem}"), flaw.offset, suspects));
            }
            if let Some((name, offset)) = repeated_column(*sheet, |name| self.is_used(name)) {
                let message = format!("the header has {} twice", escape::quoted(&name));
                return Some(loss(Kind::RepeatedColumn, message, offset, Vec::new()));
            }
        }
        None
    }

    /// Whether a wanted row has a value under this name, which an old header does not repeat itself.
    fn is_used(&self, name: &[u8]) -> bool {
        let repeat = [name, b" (column "].concat();
        self.wanted.names.contains(name) && !self.wanted.names.iter().any(|other| other.starts_with(&repeat))
    }

    fn difference(&self) -> Option<Loss> {
        let (due, found) = sides(self.differences.first()?);
        let is_found_later = |due: usize| {
            let mut rows = self.differences.iter().filter_map(|difference| sides(difference).1);
            rows.any(|found| self.matcher.matches(&self.wanted.rows[due], found))
        };
        let is_among = |found, rows: &[WantedRow<'_>]| rows.iter().any(|due| self.matcher.matches(due, found));
        let (kind, message) = match (due, found) {
            (_, Some(found)) if self.is_header(found) => {
                (Kind::RepeatedHeader, format!("the header is repeated as row {}", found.index + 1))
            }
            (Some(due), _) if is_found_later(due) => (Kind::RowOrder, format!("row {} is out of order", due + 1)),
            (Some(due), Some(found)) => return self.changed_cell(due, found),
            (Some(due), None) => (Kind::MissingRows, self.missing_rows(due)),
            (None, Some(found)) if is_among(found, &self.wanted.rows) => {
                (Kind::RepeatedRow, format!("row {} repeats an earlier row, or is out of order", found.index + 1))
            }
            (None, found) => (Kind::ExtraRow, format!("row {} should not be there", found?.index + 1)),
        };
        let (sheet, offset) = match (found, due) {
            (Some(found), _) => (found.sheet, found.row.offset),
            (None, due) => self.place_after(due?),
        };
        let finding = Finding::new(Verdict::Corrupt, kind, message);
        Some(Loss { finding, wanted: due.map(|due| (due, None)), sheet, offset })
    }

    /// Where the wanted row `due` ought to stand, given that all before it are right.
    fn place_after(&self, due: usize) -> (usize, usize) {
        let mut found = self.matcher.rows().peekable();
        for wanted in &self.wanted.rows[..due] {
            found.next_if(|found| self.matcher.matches(wanted, found));
        }
        let sheets = self.matcher.sheets;
        let end = (sheets.len().saturating_sub(1), sheets.last().map_or(0, |sheet| sheet.text.len()));
        found.next().map_or(end, |found| (found.sheet, found.row.offset))
    }

    fn missing_rows(&self, first: usize) -> String {
        let mut last = first;
        for difference in &self.differences[1..] {
            match difference {
                Difference::Missing(next) if self.wanted.rows[last + 1..*next].iter().all(|row| row.is_optional) => {
                    last = *next
                }
                _ => break,
            }
        }
        let cells: Vec<&[u8]> = self.wanted.rows[first].cells.iter().map(|want| &*want.text).collect();
        let row = escape::quoted(&cells.join(&b','));
        if first == last {
            format!("row {} is missing: {row}", first + 1)
        } else {
            format!("rows {} to {} are missing, starting with {row}", first + 1, last + 1)
        }
    }

    fn changed_cell(&self, due: usize, found: &FoundRow<'a>) -> Option<Loss> {
        let row = &self.wanted.rows[due];
        let columns: Vec<usize> = self.matcher.differing_columns(row, found).collect();
        let column = *columns.first()?;
        if let Some(finding) = merged_keys(self.wanted, column) {
            return Some(Loss { finding, wanted: Some((due, None)), sheet: found.sheet, offset: found.row.offset });
        }
        let (want, cell) = (row.cell(column), self.matcher.cell(found, column));
        let stands_under_another_name = |column: &usize| {
            let want = row.cell(*column);
            let mut others = columns.iter().filter_map(|other| self.matcher.cell(found, *other));
            !want.text.is_empty() && others.any(|cell| *cell.text == *want.text)
        };
        let kind = match cell {
            None => Kind::MissingColumn,
            Some(_) if columns.iter().take(64).any(stands_under_another_name) => Kind::MisplacedValue,
            Some(cell) if cell.text.is_empty() => Kind::LostValue,
            Some(cell) if want.sort == Sort::Nested && !is_json(&cell.text) => Kind::NotJson,
            Some(_) => Kind::ChangedValue,
        };
        let fate = cell.map_or("has no column to be in".to_owned(), |cell| {
            format!("is {}{}", escape::quoted(&cell.text), escape::parting(&want.text, &cell.text))
        });
        let (name, value) = (escape::quoted(&self.wanted.names[column]), escape::quoted(&want.text));
        let message = format!("in row {}, {name} should be {value} but {fate}", found.index + 1);
        let is_about_value = !matches!(kind, Kind::MissingColumn | Kind::MisplacedValue);
        let suspects = if is_about_value { vec![want.to_static()] } else { Vec::new() };
        Some(Loss {
            finding: Finding { suspects, ..Finding::new(Verdict::Corrupt, kind, message) },
            wanted: Some((due, Some(column))),
            sheet: found.sheet,
            offset: cell.map_or(found.row.offset, |cell| cell.offset),
        })
    }

    /// Two values of one column that a declared spelling makes alike, so that no reader can tell them apart.
    /// CSV has no types, so `1` beside `true` is no such pair, and the rules write a null as they do an empty string.
    fn ambiguity(&self) -> Option<Loss> {
        let dialect = self.matcher.dialect;
        if dialect.null.is_none() && dialect.booleans.is_none() {
            return None;
        }
        let mut seen: HashMap<(usize, Vec<u8>, bool), Vec<&Want<'_>>> = HashMap::new();
        let mut dues = self.wanted.rows.iter().enumerate();
        for found in self.matcher.rows() {
            let (index, due) = dues.find(|(_, due)| self.matcher.matches(due, &found))?;
            for column in 0..self.wanted.names.len() {
                let Some(cell) = self.matcher.cell(&found, column) else { continue };
                let want = due.cell(column);
                if due.is_anything || want.likeness(&cell.text, dialect) == Likeness::Different {
                    continue;
                }
                let others = seen.entry((column, cell.text.to_vec(), cell.is_quoted)).or_default();
                if let Some((kind, other)) = others.iter().find_map(|other| Some((clash(want, other)?, other))) {
                    let message = format!(
                        "in {}, {} and {} are both written as {}",
                        escape::quoted(&self.wanted.names[column]),
                        shown(other),
                        shown(want),
                        escape::quoted(&cell.text)
                    );
                    let finding = Finding::new(Verdict::Corrupt, kind, message);
                    let wanted = Some((index, Some(column)));
                    return Some(Loss { finding, wanted, sheet: found.sheet, offset: cell.offset });
                }
                if others.iter().all(|other| other.sort != want.sort) {
                    others.push(want);
                }
            }
        }
        None
    }

    fn is_header(&self, found: &FoundRow<'_>) -> bool {
        let Some(header) = self.matcher.sheets[found.sheet].header() else { return false };
        let cells = &found.row.cells;
        cells.iter().any(|cell| !cell.text.is_empty())
            && cells.iter().map(|cell| &cell.text).eq(header.cells.iter().map(|cell| &cell.text))
    }

    fn values_of(&self, due: usize) -> Vec<Want<'static>> {
        self.wanted.rows[due].cells.iter().take(64).map(Want::to_static).collect()
    }
}

fn sides<'d, 'a>(difference: &'d RowDifference<'a>) -> (Option<usize>, Option<&'d FoundRow<'a>>) {
    match difference {
        Difference::Changed(due, found) => (Some(*due), Some(found)),
        Difference::Missing(due) => (Some(*due), None),
        Difference::Extra(found) => (None, Some(found)),
    }
}

fn described(problem: Problem) -> (Kind, String) {
    match problem {
        Problem::Ragged { cells, width } => {
            let noun = if cells == 1 { "cell" } else { "cells" };
            (Kind::RaggedRow, format!("has {cells} {noun}, where the first line has {width}"))
        }
        Problem::StrayQuote => (Kind::StrayQuote, "has a quote that is not escaped".into()),
        Problem::OpenQuote => (Kind::OpenQuote, "opens a quote that is never closed".into()),
    }
}

fn clash(left: &Want<'_>, right: &Want<'_>) -> Option<Kind> {
    match (left.sort, right.sort) {
        _ if left.text == right.text => None,
        (Sort::Null, _) | (_, Sort::Null) => Some(Kind::LikeNull),
        (Sort::Boolean, Sort::Boolean) => Some(Kind::LikeBoolean),
        _ => None,
    }
}

fn shown(want: &Want<'_>) -> String {
    match want.sort {
        Sort::Null => "null".to_owned(),
        Sort::Text | Sort::Guarded => format!("the text {}", escape::quoted(&want.text)),
        _ => escape::quoted(&want.text),
    }
}

fn is_json(text: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(text).is_ok()
}
