//! The oracle: the rules, as plainly as they can be put. It keeps the whole file as cells, and
//! shares no code with the reference sink.

use indexmap::{IndexMap, IndexSet};

use super::cases::{Batch, Case, Existing, Run};
use super::yaml;
use crate::common::json;
use crate::suite::scenario::Feature;

/// A batch's copies stop short of this many bytes, to keep cases quick.
const MAX_BATCH_BYTES: usize = 3 << 19;

type Record = IndexMap<String, String>;

#[derive(Clone)]
struct Sheet {
    names: Vec<String>,
    /// Cells as the file spells them, the header first.
    rows: Vec<Vec<String>>,
    ending: &'static str,
    has_bom: bool,
    lacks_last_ending: bool,
}

struct Model<'a> {
    case: &'a Case,
    /// `None` while there is no file.
    sheet: Option<Sheet>,
    steps: Vec<String>,
    /// The most particular last.
    rules: Vec<&'static str>,
    has_late_field: bool,
}

/// The case as a scenario file.
pub fn scenario(case: &Case) -> String {
    let sheet = case.existing.as_ref().map(|existing| Sheet::of(existing, case));
    let existing = sheet.as_ref().map(|sheet| {
        format!("existing:\n  {}: {}\n", case.path, yaml::file(case.path, &sheet.lines(case, true), false))
    });
    let mut model = Model { case, sheet, steps: Vec::new(), rules: vec!["ROW-1"], has_late_field: false };
    case.runs.iter().enumerate().for_each(|(index, run)| model.run(run, index == 0));
    let expected = model.sheet.as_ref().map_or("null".to_owned(), |sheet| {
        // A lone empty cell needs its quotes no more once its row is widened, but may keep them.
        match [true, false].map(|keeps_quotes| yaml::file(case.path, &sheet.lines(case, keeps_quotes), true)) {
            [kept, dropped] if kept == dropped => kept,
            [kept, dropped] => format!("{{ one_of: [{kept}, {dropped}] }}"),
        }
    });
    let rules: IndexSet<_> = model.rules.iter().rev().copied().take(3).collect();
    format!(
        "title: A generated case\nrules: [{}]\n{}{}steps:\n  - {}\nexpect:\n  {}: {expected}\n",
        Vec::from_iter(rules).join(", "),
        model.config(),
        existing.unwrap_or_default(),
        model.steps.join("\n  - "),
        case.path,
    )
}

impl Model<'_> {
    fn config(&self) -> String {
        let case = self.case;
        let keys = [
            (case.path != "out.csv").then(|| format!("path: {}", case.path)),
            (case.delimiter != b',').then(|| format!("delimiter: {}", case.delimiter)),
            case.omits_header.then(|| "write_headers: false".to_owned()),
            case.runs[0].appends.then(|| "append: true".to_owned()),
            match case.policy {
                Some(policy) if self.has_late_field => Some(format!("on_unknown_field: {}", policy.name())),
                _ => None,
            },
            self.given_columns()
                .map(|names| format!("columns: {}", yaml::printable(&serde_json::Value::from(names).to_string()))),
            case.is_spreadsheet.then(|| "spreadsheet: true".to_owned()),
        ];
        let keys: Vec<_> = keys.into_iter().flatten().collect();
        if keys.is_empty() { String::new() } else { format!("config: {{ {} }}\n", keys.join(", ")) }
    }

    /// The rules leave open how `columns` meets an existing header, so it is never given with `append`.
    fn given_columns(&self) -> Option<Vec<String>> {
        if self.case.runs.iter().any(|run| run.appends) {
            return None;
        }
        let names = self.case.columns.as_ref()?;
        Some(distinct(names.iter().map(|name| self.case.allowed(name))))
    }

    fn run(&mut self, run: &Run, is_first: bool) {
        if !is_first {
            self.steps.push(format!("open: {{ append: {} }}", run.appends));
        }
        if !run.appends {
            self.rules.extend(self.sheet.is_some().then_some("REPLACE-1"));
            self.sheet = Some(Sheet::empty(self.case));
        }
        let mut has_rows = false;
        for batch in &run.batches {
            let meets_old_rows =
                run.appends && !has_rows && self.sheet.as_ref().is_some_and(|sheet| !sheet.rows.is_empty());
            has_rows |= self.write(batch, meets_old_rows);
            if batch.then_flush {
                self.steps.push("flush".into());
            }
        }
        if !has_rows
            && !self.case.omits_header
            && let Some(names) = self.given_columns()
        {
            self.sheet.get_or_insert(Sheet::empty(self.case)).add_columns(names, self.case);
        }
        self.steps.push("close".into());
    }

    /// Says whether the batch adds rows.
    fn write(&mut self, batch: &Batch, meets_old_rows: bool) -> bool {
        let case = self.case;
        let mut sheet = self.sheet.clone().unwrap_or(Sheet::empty(case));
        let record = |fields: &Vec<(String, String)>| {
            fields.iter().map(|(key, value)| (case.allowed(key), case.allowed(value))).collect()
        };
        let mut records: Vec<Record> = batch.records.iter().map(record).collect();
        let keys_of = |records: &[Record]| distinct(records.iter().flat_map(Record::keys).cloned());
        let names = if sheet.names.is_empty() {
            self.given_columns().unwrap_or_else(|| keys_of(&records))
        } else {
            sheet.names.clone()
        };
        // A late field beside one column named `a;b` looks like another delimiter, which may be refused.
        let is_ambiguous = matches!(&names[..], [name] if name.contains([',', ';'])) || case.omits_header;
        if case.policy.is_none() || meets_old_rows && is_ambiguous {
            records.iter_mut().for_each(|record| record.retain(|key, _| names.contains(key)));
        }
        if meets_old_rows
            && case.omits_header
            && let Some(first) = records.first_mut()
        {
            *first =
                names.iter().map(|name| (name.clone(), first.get(name).cloned().unwrap_or("null".into()))).collect();
        }
        let late: Vec<String> = keys_of(&records).into_iter().filter(|key| !names.contains(key)).collect();
        let texts: Vec<String> = records.iter().map(as_json).collect();
        let copies = batch.copies.min(MAX_BATCH_BYTES / (texts.concat().len() + 1)).max(1);
        let is_refused =
            !records.is_empty() && (names.is_empty() || !late.is_empty() && case.policy == Some(Feature::Error));
        self.steps.push(yaml::write(&texts, copies) + if is_refused { "\n    error: true" } else { "" });
        self.has_late_field |= !late.is_empty();
        if records.is_empty() || is_refused {
            self.rules.push(if is_refused { "BATCH-5" } else { "BATCH-2" });
            return false;
        }
        self.rules.extend(meets_old_rows.then_some(if sheet.lacks_last_ending { "APPEND-5" } else { "APPEND-1" }));
        if sheet.names.is_empty() {
            sheet.add_columns(names, case);
        }
        if !late.is_empty() {
            self.rules.push(if case.policy == Some(Feature::Widen) { "LATE-4" } else { "LATE-1" });
            if case.policy == Some(Feature::Widen) {
                sheet.add_columns(late, case);
            }
        }
        for record in records.iter().cycle().take(records.len() * copies) {
            let cells =
                sheet.names.iter().map(|name| case.cell(record.get(name).map_or("null", String::as_str))).collect();
            sheet.add_row(cells);
        }
        sheet.lacks_last_ending = false;
        self.sheet = Some(sheet);
        true
    }
}

impl Case {
    fn cell(&self, json: &str) -> String {
        match json::string(json) {
            Some(text) => self.text_cell(&text),
            None => self.quoted(if json == "null" { "" } else { json }, false),
        }
    }

    fn text_cell(&self, text: &str) -> String {
        let guard = if self.is_spreadsheet && text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        self.quoted(&format!("{guard}{text}"), false)
    }

    fn quoted(&self, text: &str, always: bool) -> String {
        if always || text.contains([char::from(self.delimiter), '"', '\r', '\n']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        }
    }

    /// The rules do not say whether U+FEFF needs quotes after a spreadsheet's own byte order mark.
    fn allowed(&self, text: &str) -> String {
        if self.is_spreadsheet { text.replace('\u{feff}', "z") } else { text.to_owned() }
    }
}

impl Sheet {
    fn empty(case: &Case) -> Self {
        let ending = if case.is_spreadsheet { "\r\n" } else { "\n" };
        Self { names: Vec::new(), rows: Vec::new(), ending, has_bom: case.is_spreadsheet, lacks_last_ending: false }
    }

    fn of(existing: &Existing, case: &Case) -> Self {
        let names = distinct(existing.names.iter().map(|name| case.allowed(name)));
        let Existing { ending, has_bom, lacks_last_ending, .. } = *existing;
        let mut sheet = Self { names: names.clone(), rows: Vec::new(), ending, has_bom, lacks_last_ending };
        for row in std::iter::once(&names).chain(&existing.rows) {
            sheet.add_row(
                (0..names.len())
                    .map(|index| case.quoted(row.get(index).map_or("", String::as_str), existing.quotes_all))
                    .collect(),
            );
        }
        if lacks_last_ending && sheet.rows.len() == 1 {
            sheet.ending = Self::empty(case).ending;
        }
        sheet
    }

    fn add_columns(&mut self, names: Vec<String>, case: &Case) {
        let header: Vec<String> = names.iter().map(|name| case.text_cell(name)).collect();
        self.names.extend(names);
        match self.rows.first_mut() {
            _ if case.omits_header => {}
            Some(first) => first.extend(header),
            None => self.add_row(header),
        }
    }

    fn add_row(&mut self, mut cells: Vec<String>) {
        if cells == [""] || self.rows.is_empty() && cells[0].starts_with('\u{feff}') {
            cells[0] = format!("\"{}\"", cells[0]);
        }
        self.rows.push(cells);
    }

    fn lines(&self, case: &Case, keeps_needless_quotes: bool) -> Vec<String> {
        let line = |(index, row): (usize, &Vec<String>)| {
            let mut cells = row.clone();
            if !keeps_needless_quotes && cells[0] == "\"\"" && self.names.len() > 1 {
                cells[0].clear();
            }
            cells.resize(self.names.len(), String::new());
            let bom = if index == 0 && self.has_bom { "\u{feff}" } else { "" };
            let ending = if self.lacks_last_ending && index + 1 == self.rows.len() { "" } else { self.ending };
            format!("{bom}{}{ending}", cells.join(&char::from(case.delimiter).to_string()))
        };
        self.rows.iter().enumerate().map(line).collect()
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    names.collect::<IndexSet<_>>().into_iter().collect()
}

fn as_json(record: &Record) -> String {
    format!(
        "{{{}}}",
        record.iter().map(|(key, value)| format!("{}: {value}", json::quoted(key))).collect::<Vec<_>>().join(", ")
    )
}
