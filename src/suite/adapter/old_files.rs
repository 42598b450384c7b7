//! Gives a sink old files that it could have written itself.
//!
//! A scenario's old files are standard CSV at the configured path. A sink with a syntax of its own gets them in that
//! syntax. A sink that names its own files writes the old rows itself, in a run before the scenario's first.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::common::json;
use crate::suite::judge::Dialect;
use crate::suite::judge::csv::{Cell, Sheet};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, resolve};
use crate::suite::scenario::{Action, Batch, Config, Expected, Run, Scenario, Step};

const CHOSEN_PATH: &str = "a sink that writes to the path that it is given";
const STANDARD_FILE: &str = "a sink that can append to this file of standard CSV";

/// The scenario for a sink with this dialect, or what the sink would have to be.
pub fn fitted<'a>(scenario: &'a Scenario, dialect: &Dialect) -> Result<Cow<'a, Scenario>, &'static str> {
    if !scenario.role.is_sink() {
        return Ok(Cow::Borrowed(scenario));
    }
    if dialect.output.is_some() {
        return with_earlier_run(scenario);
    }
    let mut fitted = Cow::Borrowed(scenario);
    if dialect.has_standard_syntax(b",") && !dialect.has_extra_columns() && !dialect.renames() {
        return Ok(fitted);
    }
    let Scenario { existing, steps, expect, .. } = fitted.to_mut();
    let mut entries: Vec<(&String, &mut Entry)> = existing.iter_mut().collect();
    let mut expectations = vec![expect];
    for step in steps {
        match &mut step.action {
            Action::Put(changes) => {
                entries.extend(changes.iter_mut().filter_map(|(name, it)| Some((name, it.as_mut()?))))
            }
            Action::Check(expected) => expectations.push(expected),
            _ => {}
        }
    }
    for (name, expected) in expectations.into_iter().flatten() {
        entries.extend(choices(expected).into_iter().filter_map(|choice| match choice {
            Expected::Unchanged(entry) => Some((name, entry)),
            _ => None,
        }));
    }
    for (name, entry) in entries {
        let Entry::File { bytes, .. } = entry else { continue };
        let is_its = |run: &&Run| resolve(&scenario.existing, run.config.path()) == resolve(&scenario.existing, name);
        // What is only ever replaced may hold anything.
        if let Some(run) = scenario.runs().filter(is_its).find(|run| run.config.appends()) {
            *bytes = translated(bytes, &run.config, dialect).ok_or(STANDARD_FILE)?;
        }
    }
    Ok(fitted)
}

/// Whether a run is to replace what is already at its path.
pub fn replaces_something(scenario: &Scenario) -> bool {
    let path_of = |name: &str| resolve(&scenario.existing, name);
    let files = scenario.existing.iter().filter(|(_, entry)| matches!(entry, Entry::File { .. }));
    let mut taken: BTreeSet<String> = files.map(|(name, _)| path_of(name)).collect();
    scenario.steps.iter().any(|step| match &step.action {
        Action::Open(run) => !taken.insert(path_of(run.config.path())) && !run.config.appends(),
        Action::Put(changes) => {
            taken.extend(changes.keys().map(|name| path_of(name)));
            false
        }
        _ => false,
    })
}

fn choices(expected: &mut Expected) -> Vec<&mut Expected> {
    match expected {
        Expected::OneOf(inner) => inner.iter_mut().flat_map(choices).collect(),
        other => vec![other],
    }
}

/// The same file in the dialect's delimiter and quoting, or `None` if the sink could not have written such a file.
fn translated(bytes: &[u8], config: &Config, dialect: &Dialect) -> Option<Vec<u8>> {
    let (decoded, delimiter) = (config.codec().decode(bytes), [config.delimiter()?]);
    let text = decoded.members.concat();
    let (old, style) = (Sheet::standard(&text, &delimiter, config.has_header()), dialect.sheet(b"", &delimiter, true));
    let has_no_room_for_extras = dialect.has_extra_columns() && !old.has_header && old.width() > 0;
    if has_no_room_for_extras || old.names().iter().any(|name| dialect.column_name(name) != *name) {
        return None;
    }
    if dialect.has_standard_syntax(&delimiter) {
        return Some(bytes.to_vec());
    }
    if decoded.damage.is_some() || config.0.contains_key("encoding") || old.all_rows().any(|row| row.flaw.is_some()) {
        return None;
    }
    let new = respelled(old, style);
    if new == text { Some(bytes.to_vec()) } else { config.codec().encode(&new).ok() }
}

/// Keeps the byte order mark, the line endings and the blank lines.
fn respelled(old: Sheet<'_>, style: Sheet<'_>) -> Vec<u8> {
    let starts: Vec<usize> = old.all_rows().map(|row| row.offset).chain([old.text.len()]).collect();
    let mut new = old.text[..starts[0]].to_vec();
    for (row, end) in old.all_rows().zip(&starts[1..]) {
        let cells: Vec<_> = row.cells.iter().map(|cell| spelled(cell, style)).collect();
        new.extend(cells.join(style.delimiter));
        let endings = old.text[row.offset..*end].iter().rev().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        new.extend(&old.text[end - endings..*end]);
    }
    new
}

fn spelled(cell: &Cell<'_>, style: Sheet<'_>) -> Vec<u8> {
    let (quote, escape) = (style.quoting.quote, style.quoting.escape.unwrap_or(style.quoting.quote));
    let is_mark = |byte: &u8| *byte == quote || *byte == escape;
    if !cell.is_quoted && !cell.text.iter().any(|byte| is_mark(byte) || style.delimiter.contains(byte)) {
        return cell.text.to_vec();
    }
    let inside = cell.text.iter().flat_map(|byte| is_mark(byte).then_some(escape).into_iter().chain([*byte]));
    [quote].into_iter().chain(inside).chain([quote]).collect()
}

fn with_earlier_run(scenario: &Scenario) -> Result<Cow<'_, Scenario>, &'static str> {
    let Some(first) = scenario.runs().next() else { return Ok(Cow::Borrowed(scenario)) };
    let (config, path) = (&first.config, first.config.path());
    let is_about_path = !path.starts_with("out.")
        || path.contains('/')
        || scenario.runs().any(|run| run.config.path() != path || run.must_refuse.is_some())
        || scenario.existing.keys().any(|name| name != path)
        || scenario.steps.iter().any(|step| matches!(step.action, Action::Put(_) | Action::Move(_)))
        || scenario.expect.values().any(|expected| matches!(expected, Expected::Absent));
    let old_bytes = match scenario.existing.get(path) {
        _ if is_about_path => return Err(CHOSEN_PATH),
        None => return Ok(Cow::Borrowed(scenario)),
        Some(Entry::File { bytes, mode: None }) => bytes,
        Some(_) => return Err(CHOSEN_PATH),
    };
    let (text, records) = as_records(old_bytes, config).ok_or(CHOSEN_PATH)?;
    let mut config = config.clone();
    config.0.retain(|key, _| matches!(key.as_str(), "path" | "delimiter" | "compression"));
    let old_table = Expected::Text { codec: config.codec(), members: vec![text], any_members: true, mode: None };
    let run = Run::plain(config);
    let step = |action| Step { action, writer: 0, error: None, kill_during: false };

    let mut fitted = scenario.clone();
    fitted.existing.clear();
    fitted.steps.splice(..0, [Action::Open(run), Action::Write(records), Action::Close].map(step));
    let checks = fitted.steps.iter_mut().filter_map(|step| match &mut step.action {
        Action::Check(expected) => Some(expected),
        _ => None,
    });
    for choice in checks.chain([&mut fitted.expect]).flat_map(|expected| expected.values_mut()).flat_map(choices) {
        if matches!(choice, Expected::Unchanged(_)) {
            *choice = old_table.clone();
        }
    }
    Ok(Cow::Owned(fitted))
}

/// The text of a file, and the records that give it. `None` if it is more than a plain table: the scenario is then
/// about its bytes.
fn as_records(bytes: &[u8], config: &Config) -> Option<(Vec<u8>, Batch)> {
    let (decoded, delimiter) = (config.codec().decode(bytes), [config.delimiter()?]);
    let text = decoded.members.concat();
    let sheet = Sheet::standard(&text, &delimiter, true);
    let mut rows = sheet.all_rows();
    let is_plain = config.has_header()
        && !["columns", "spreadsheet", "encoding"].iter().any(|key| config.0.contains_key(*key))
        && decoded.damage.is_none()
        && Codec::by_magic(&text) == Codec::Plain
        && !sheet.has_bom()
        && rows.by_ref().all(|row| row.flaw.is_none() && row.ending == b"\n")
        && rows.blank_lines == 0;
    let header = sheet.header()?;
    if !is_plain || !header.cells.iter().map(|cell| &*cell.text).eq(sheet.names().iter().map(Vec::as_slice)) {
        return None;
    }
    let names: Vec<&str> = header.cells.iter().map(|cell| str::from_utf8(&cell.text).ok()).collect::<Option<_>>()?;
    let mut records = Batch::new();
    for row in sheet.data_rows() {
        let values: Vec<String> = row.cells.iter().map(as_value).collect::<Option<_>>()?;
        records.push(json::object(names.iter().copied().zip(values.iter().map(String::as_str))));
    }
    (!records.is_empty()).then_some((text.clone(), records))
}

/// A whole number is sent as one, as the scenario's own records do, for the sake of sinks that keep a schema.
fn as_value(cell: &Cell<'_>) -> Option<String> {
    let text = str::from_utf8(&cell.text).ok()?;
    let is_whole_number = text.parse::<i32>().is_ok_and(|number| number.to_string() == text);
    Some(if is_whole_number { text.to_owned() } else { json::quoted(text) })
}
