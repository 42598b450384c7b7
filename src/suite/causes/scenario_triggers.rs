//! Everything in a scenario that could set off a fault.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::trigger::{Trigger, Triggers};
use super::value_triggers::{of_name, of_value, those_that_hold};
use crate::common::json;
use crate::suite::judge::csv::Sheet;
use crate::suite::judge::matching::Want;
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, bytes_at};
use crate::suite::scenario::{Action, Batch, CallKind, Crash, Feature, Run, Scenario, Step};

/// Of a long batch, this many records at each end are looked at. Those between are repeats.
const SAMPLE: usize = 20;

pub fn triggers_of(scenario: &Scenario) -> Triggers {
    if !scenario.role.is_sink() {
        return Triggers::new();
    }
    let mut walk = Walk { files: scenario.existing.clone(), ..Walk::default() };
    for step in &scenario.steps {
        walk.step(step);
    }
    let entries = || scenario.existing.values();
    let squashed: HashSet<String> = walk.names.iter().map(|name| name.trim().to_lowercase()).collect();
    walk.note([
        (Trigger::LookalikeNames, squashed.len() < walk.names.len()),
        (Trigger::SeveralRuns, scenario.runs().count() > 1),
        (Trigger::LargeOutput, walk.bytes > 64 << 10),
        (Trigger::BadConfig, scenario.features.contains(&Feature::ConfigValidation)),
        (Trigger::Symlink, entries().any(|entry| matches!(entry, Entry::Symlink(_)))),
        (Trigger::Permissions, entries().any(|entry| matches!(entry, Entry::File { mode: Some(_), .. }))),
    ]);
    walk.triggers
}

#[derive(Default)]
struct Walk {
    triggers: Triggers,
    /// What was there at first, or was last put there.
    files: Files,
    /// Every name so far.
    names: HashSet<String>,
    bytes: usize,
    delimiter: u8,
    /// Of the file as it stands.
    columns: IndexSet<String>,
    /// The columns come from rows that were there before this run.
    has_old_columns: bool,
    /// Of this run, those with records.
    batches: usize,
    has_flushed: bool,
    is_open: bool,
}

impl Walk {
    fn note<const N: usize>(&mut self, tests: [(Trigger, bool); N]) {
        self.triggers.extend(those_that_hold(tests));
    }

    fn step(&mut self, step: &Step) {
        let is_outside_edit = matches!(step.action, Action::Put(_) | Action::Move(_));
        self.is_open &= !step.ends_run();
        self.note([
            (Trigger::Kill, step.kills()),
            (Trigger::SecondWriter, step.writer > 0),
            (Trigger::RefusedBatch, step.error.is_some()),
            (Trigger::Abort, matches!(step.action, Action::Abort)),
            (Trigger::OutsideEdit, is_outside_edit),
            (Trigger::LostOutput, is_outside_edit && self.is_open),
            (Trigger::Concurrent, matches!(step.action, Action::WriteConcurrently(_))),
            (Trigger::NoRecords, matches!(step.action, Action::Close) && self.batches == 0),
        ]);
        match &step.action {
            Action::Open(run) => self.open(run),
            Action::Put(changes) => {
                self.files = changes.iter().filter_map(|(name, entry)| Some((name.clone(), entry.clone()?))).collect();
                self.columns.clear();
            }
            Action::Flush | Action::Checkpoint => {
                self.triggers.insert(Trigger::Flush);
                self.has_flushed = true;
            }
            action => action.batches().iter().for_each(|batch| self.batch(batch)),
        }
    }

    fn open(&mut self, run: &Run) {
        let config = &run.config;
        let old =
            bytes_at(&self.files, config.path()).map(|bytes| Codec::by_magic(bytes).decode(bytes).members.concat());
        let has_old_rows = !self.columns.is_empty() || old.as_ref().is_some_and(|text| !text.is_empty());
        let fails = |kind| run.hazards.fail_each.contains(&kind);
        self.is_open = true;
        self.delimiter = config.delimiter().unwrap_or(b',');
        self.batches = 0;
        self.has_flushed = false;
        self.note([
            (Trigger::OtherDelimiter, config.delimiter() != Some(b',')),
            (Trigger::NoHeader, !config.has_header()),
            (Trigger::Append, config.appends()),
            (Trigger::AppendsToRows, config.appends() && has_old_rows),
            (
                Trigger::UnsafeFile,
                config.appends() && old.is_some() && (run.must_refuse.is_some() || run.may_refuse.is_some()),
            ),
            (Trigger::Replace, !config.appends() && has_old_rows),
            (Trigger::Gzip, config.codec() == Codec::Gzip),
            (Trigger::Zstd, config.codec() == Codec::Zstd),
            (Trigger::Compressed, config.codec() != Codec::Plain),
            (Trigger::GivenColumns, config.columns().is_some()),
            (Trigger::Spreadsheet, config.is_spreadsheet()),
            (Trigger::Encoding, config.uses(Feature::Encoding)),
            (Trigger::Rolling, config.uses(Feature::Rolling)),
            (Trigger::Warn, config.policy() == Some(Feature::Warn)),
            (Trigger::Error, config.policy() == Some(Feature::Error)),
            (Trigger::Widen, config.policy() == Some(Feature::Widen)),
            (Trigger::BatchSize, config.0.contains_key("batch_size")),
            (Trigger::Subfolder, config.path().contains('/')),
            (Trigger::UnusualPath, !matches!(config.path(), "out" | "out.csv" | "out.csv.gz" | "out.csv.zst")),
            (Trigger::FullDisk, run.file_limit.is_some() || fails(CallKind::Write)),
            (Trigger::FailedWrite, run.file_limit.is_some() || fails(CallKind::Write)),
            (Trigger::FailedSync, fails(CallKind::Sync)),
            (Trigger::FailedClose, fails(CallKind::Close)),
            (Trigger::FailedCall, run.meets_io_errors()),
            (Trigger::PowerCut, run.hazards.cut_power()),
            (Trigger::Kill, run.hazards.crash == Some(Crash::Kill)),
        ]);
        if !config.appends() {
            self.columns.clear();
        } else if let Some(text) = old
            && self.columns.is_empty()
        {
            self.old_file(Sheet::standard(&text, &[self.delimiter], config.has_header()));
        }
        self.has_old_columns = !self.columns.is_empty();
        if self.columns.is_empty() {
            self.columns.extend(config.columns().unwrap_or_default());
        }
    }

    fn old_file(&mut self, sheet: Sheet<'_>) {
        let first = sheet.all_rows().next();
        self.bytes += sheet.text.len();
        self.note([
            (Trigger::EmptyFile, first.is_none()),
            (Trigger::Bom, sheet.has_bom()),
            (Trigger::OtherEnding, first.as_ref().is_some_and(|row| row.ending.starts_with(b"\r"))),
            (Trigger::NoFinalNewline, first.is_some() && !matches!(sheet.text.last(), Some(b'\n' | b'\r'))),
        ]);
        for name in sheet.names() {
            let name = String::from_utf8_lossy(&name).into_owned();
            self.name(&name);
            self.columns.insert(name);
        }
    }

    fn batch(&mut self, batch: &Batch) {
        self.bytes += batch.iter().map(String::len).sum::<usize>();
        self.note([
            (Trigger::EmptyBatch, batch.is_empty()),
            (Trigger::LargeBatch, batch.len() > 100),
            (Trigger::SeveralBatches, self.batches > 0),
            (Trigger::WriteAfterFlush, self.has_flushed && self.batches > 0),
            (Trigger::RepeatedRecord, batch.windows(2).any(|pair| pair[0] == pair[1])),
        ]);
        let (start, rest) = batch.split_at(batch.len().min(SAMPLE));
        let sample = start.iter().chain(&rest[rest.len().saturating_sub(SAMPLE)..]);
        let records: Vec<_> = sample.map(|record| json::fields(record)).collect();
        let keys: IndexSet<String> = records.iter().flatten().flat_map(|fields| fields.keys().cloned()).collect();
        let is_first = self.columns.is_empty();
        let first_width = records.iter().flatten().next().map_or(0, json::Fields::len);
        self.note([
            (Trigger::NonObject, records.iter().any(Option::is_none)),
            (Trigger::RefusedBatch, records.iter().any(Option::is_none)),
            (Trigger::LateField, !is_first && !keys.is_subset(&self.columns)),
            (Trigger::UnevenBatch, is_first && first_width < keys.len()),
            (
                Trigger::OtherOrder,
                self.has_old_columns && self.batches == 0 && !keys.is_empty() && !keys.iter().eq(&self.columns),
            ),
        ]);
        keys.iter().for_each(|key| self.name(key));
        self.columns.extend(keys);
        records.iter().flatten().for_each(|fields| self.record(fields));
        self.batches += usize::from(!batch.is_empty());
    }

    fn record(&mut self, fields: &json::Fields<'_>) {
        self.note([
            (Trigger::OneColumn, self.columns.len() == 1),
            (Trigger::ManyColumns, self.columns.len() > 200),
            (Trigger::MissingField, fields.len() < self.columns.len()),
            (Trigger::EmptyRecord, fields.values().all(|value| matches!(value.get(), "null" | "\"\""))),
            (Trigger::ReorderedKeys, !fields.keys().map(|key| self.columns.get_index_of(key)).is_sorted()),
        ]);
        for value in fields.values().take(10 * SAMPLE) {
            self.triggers.extend(of_value(&Want::of_json(value.get(), false), self.delimiter));
        }
    }

    fn name(&mut self, name: &str) {
        if !self.names.contains(name) {
            self.names.insert(name.to_owned());
            self.triggers.extend(of_name(name, self.delimiter));
        }
    }
}
