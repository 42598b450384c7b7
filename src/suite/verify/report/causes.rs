//! Turns the tally into causes, so that one fault is one finding.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};

use super::change::Change;
use super::model::{Cause, Example, Verification};
use super::render::{counted, span, thousands};
use super::tally::{Fault, Found, Tally};
use crate::common::escape;
use crate::suite::judge::{Kind, Verdict};
use crate::suite::verify::read::{Place, Table};

pub fn conclude(mut tally: Tally<'_>, records: u64, rows: u64, failures: &[(Place, io::Error)]) -> Verification {
    let (table, job) = (tally.table, tally.table.job);
    let mut causes: Vec<Cause> = failures.iter().map(|(place, error)| unreadable_file(table, *place, error)).collect();
    let torn = if tally.faults.contains_key(&Fault::Missing) { tally.faults.shift_remove(&Fault::Torn) } else { None };
    if table.names.is_empty() || rows == 0 || records == 0 || table.columns.iter().any(|column| column.is_used()) {
        causes.extend(tally.faults.into_iter().filter_map(|(fault, found)| cause(table, &fault, found)));
        causes.extend(header_causes(table, records > 0 && rows > 0));
    } else {
        let title = "the first line names none of the records' fields; for a file with no header, give --columns";
        causes.push(in_header(table, 0, Kind::MissingHeader, title.to_owned()));
    }
    if let Some((torn, lost)) = torn.zip(causes.iter_mut().find(|cause| cause.kind == Kind::MissingRows)) {
        lost.title += ", and a file ends inside a row";
        lost.places.extend(torn.examples);
    }
    causes.sort_by_key(|cause| (Reverse(cause.verdict), cause.field.is_some(), Reverse(cause.count)));
    Verification {
        version: Verification::VERSION,
        passed: causes.is_empty(),
        ordered: job.is_ordered,
        input: job.records.name.clone(),
        outputs: job.outputs.iter().map(|output| output.name.clone()).collect(),
        records,
        rows,
        causes,
    }
}

/// `None` for what has turned out to be no fault, or to be part of another.
fn cause(table: &Table<'_>, fault: &Fault, Found { count, examples }: Found) -> Option<Cause> {
    let verb = |one, many| if count == 1 { one } else { many };
    // Such as "rows 5,001 to 6,000" for one run, and "7 rows" for several.
    let subject = |noun, first: fn(&Example) -> Option<u64>| match &examples[..] {
        [only] if only.length == count => span(noun, first(only).unwrap_or_default(), count),
        _ => counted(count, noun),
    };
    let (records, rows) = (subject("record", |run| run.record), subject("row", |run| run.row));
    let values = |column: usize| format!("{} of {}", counted(count, "value"), name(&table.names[column]));
    let no_column = |field| format!("the field {} has no column ({})", name(field), counted(count, "record"));
    let (is, has) = (verb("is", "are"), verb("has", "have"));
    let mut field = None;
    let (kind, title) = match fault {
        Fault::Cell(column, _) if !table.columns[*column].is_used() => return None,
        Fault::Cell(column, _) if table.columns[*column].second_key.get().is_some() => return None,
        Fault::Cell(column, change) => {
            field = table.columns[*column].key.get();
            match change {
                Change::Dropped => (change.kind(), no_column(&table.names[*column]) + " in some of the files"),
                _ => (change.kind(), format!("{} {} {}", values(*column), verb("was", "were"), change.participle())),
            }
        }
        Fault::NoColumn(Some(key)) => {
            field = Some(key);
            (Kind::MissingColumn, no_column(key))
        }
        Fault::NoColumn(None) => {
            (Kind::MissingColumn, format!("further fields have no column ({})", counted(count, "value")))
        }
        Fault::NullWord { column, is_quoted } if !table.columns[*column].has_null_word(*is_quoted) => return None,
        Fault::NullWord { column, .. } => {
            field = table.columns[*column].key.get();
            (Kind::LikeNull, format!("{} {is} written just as its nulls are", values(*column)))
        }
        Fault::Missing => (Kind::MissingRows, format!("{records} {is} lost")),
        Fault::Extra => (Kind::ExtraRow, format!("{rows} {} to no record", verb("belongs", "belong"))),
        Fault::Repeated => match &examples[..] {
            [only] if only.length == count => {
                (Kind::RepeatedRow, format!("{} {is} there twice", subject("row", |run| run.record)))
            }
            _ => (Kind::RepeatedRow, format!("{rows} repeat another row")),
        },
        Fault::Moved => (Kind::RowOrder, format!("{records} {is} out of order; --unordered allows that")),
        Fault::Shifted => (Kind::MisplacedValue, format!("{rows} {has} values in the wrong columns")),
        Fault::RepeatedHeader => (Kind::RepeatedHeader, format!("the header is repeated in {rows}")),
        Fault::Torn => (Kind::RaggedRow, format!("{rows} {is} cut off by the end of a file")),
        Fault::Unreadable(kind) => match kind {
            Kind::StrayQuote => (*kind, format!("{rows} {has} a quote that is not escaped")),
            Kind::OpenQuote => (*kind, format!("{rows} {has} a quote that is never closed")),
            _ => (*kind, format!("{rows} {has} the wrong number of cells")),
        },
    };
    let field = field.map(|key| String::from_utf8_lossy(key).into_owned());
    Some(Cause { count, field, ..Cause::new(Verdict::Corrupt, kind, title, examples) })
}

fn header_causes(table: &Table<'_>, has_data: bool) -> Vec<Cause> {
    let flawed = table.parts.iter().position(|part| part.shape.has_flawed_header);
    let title = "the header has a quote that is not escaped or not closed";
    let mut causes = Vec::from_iter(flawed.map(|part| in_header(table, part, Kind::StrayQuote, title.to_owned())));
    for (index, column) in table.columns.iter().enumerate() {
        let mut parts = table.parts.iter().enumerate();
        let Some((part, place)) = parts.find_map(|(at, part)| Some((at, part.shape.place(index)?))) else { continue };
        let own_name = &table.names[index];
        let written = table.parts[part].shape.header.get(place).unwrap_or(own_name);
        let is_used = |name| table.names.get_index_of(name).is_some_and(|index| table.columns[index].is_used());
        if let Some((first, second)) = column.key.get().zip(column.second_key.get()) {
            let mut keys = [name(first), name(second)];
            keys.sort();
            let title = format!("the keys {} both end in the column {}", keys.join(" and "), name(own_name));
            causes.push(in_header(table, part, Kind::MergedKeys, title));
        } else if written != own_name && is_used(written) {
            causes.push(in_header(
                table,
                part,
                Kind::RepeatedColumn,
                format!("the header has {} twice", name(written)),
            ));
        } else if has_data && !column.is_used() && !column.is_sinks_own {
            // Its name is given as a value, since a header that is not one holds data.
            let title = format!("column {} belongs to no field; an adapter's `extra_columns` allows it", place + 1);
            let mut cause = in_header(table, part, Kind::ExtraColumn, title);
            (cause.verdict, cause.places[0].actual) = (Verdict::Fail, Some(escape::bytes(written)));
            causes.push(cause);
        }
    }
    causes
}

fn in_header(table: &Table<'_>, part: usize, kind: Kind, title: String) -> Cause {
    let file = Some(table.job.outputs[part].name.clone());
    Cause::new(Verdict::Corrupt, kind, title, vec![Example { file, line: Some(1), length: 1, ..Example::default() }])
}

fn unreadable_file(table: &Table<'_>, place: Place, error: &io::Error) -> Cause {
    let file = table.job.outputs[place.part].name.clone();
    let shown = escape::prose(&file);
    let (kind, title) = match (error.kind(), place.line - 1) {
        (ErrorKind::NotFound, _) => (Kind::NoFile, format!("there is no output at {shown}")),
        (_, 0) => (Kind::Undecodable, format!("{shown} cannot be read: {error}")),
        (_, lines) => (Kind::Undecodable, format!("{shown} cannot be read past line {}: {error}", thousands(lines))),
    };
    Cause::new(Verdict::Corrupt, kind, title, vec![Example { file: Some(file), length: 1, ..Example::default() }])
}

fn name(name: &[u8]) -> String {
    if name.is_empty() { "the empty name".to_owned() } else { escape::quoted(name) }
}
