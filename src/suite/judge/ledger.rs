//! What the sink's replies promised of each file. It judges runs for which no single text is right:
//! faults, concurrency, and sinks that left the script.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{Kind, Values, Want};
use super::reader::Table;
use super::rows::{Matcher, Wanted, WantedRow, first_flaw};
use super::{Finding, Verdict};
use crate::common::json;
use crate::suite::observation::{Entry, Files, Outcome, bytes_at, resolve};
use crate::suite::scenario::{Action, Batch, Config, Feature, Run, Scenario, Step};

pub struct Ledger<'a> {
    /// What `existing` and `put` made.
    pub made: Files,
    /// By resolved path.
    pub accounts: BTreeMap<String, Account<'a>>,
    runs: [Option<OpenRun<'a>>; 2],
    replaces_atomically: bool,
}

pub struct Account<'a> {
    /// Of the last run.
    pub config: &'a Config,
    /// The file may be any of these: the old one stays possible until a replace is confirmed.
    histories: Vec<History>,
    writes: Vec<Write<'a>>,
    last_run_from: usize,
    is_closed: bool,
}

#[derive(Default)]
struct History {
    base: Vec<u8>,
    /// The writes before this one went to an older file.
    first_write: usize,
    /// The writes in this range went to a file that may never have replaced this one.
    replaced_by: Vec<Range<usize>>,
    /// The writes before this one must all be there, if this file is.
    whole_until: usize,
}

struct Write<'a> {
    batches: &'a [Batch],
    is_accepted: bool,
    is_flushed: bool,
    may_drop_fields: bool,
}

struct OpenRun<'a> {
    run: &'a Run,
    path: String,
    writes: Vec<usize>,
    /// Until a flush confirms the new file.
    is_replacing: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(scenario: &Scenario) -> Self {
        let replaces_atomically = scenario.features.contains(&Feature::AtomicReplace);
        Self { made: scenario.existing.clone(), accounts: BTreeMap::new(), runs: [None, None], replaces_atomically }
    }

    pub fn take(&mut self, step: &'a Step, outcome: &Outcome) {
        match (&step.action, outcome) {
            (Action::Put(changes), Outcome::Done { .. }) => {
                changes.iter().for_each(|(name, entry)| self.put(name, entry.as_ref()))
            }
            (_, Outcome::Skipped) | (Action::Check(_), _) => {}
            (Action::Open(run), _) if run.config.is_sink() => self.open(step.writer, run),
            _ => self.call(step, outcome),
        }
        if step.ends_run() {
            self.runs[step.writer] = None;
        }
    }

    /// The account of a rolling run's folder.
    pub fn rolling(&self) -> Option<&Account<'a>> {
        self.accounts.values().find(|account| account.config.is_rolling())
    }

    fn put(&mut self, name: &str, entry: Option<&Entry>) {
        let path = resolve(&self.made, name);
        self.made.remove(&path);
        self.made.extend(entry.map(|entry| (path.clone(), entry.clone())));
        if let Some(account) = self.accounts.get_mut(&path) {
            account.histories = vec![History { first_write: account.writes.len(), ..History::of(&self.made, &path) }];
        }
    }

    fn open(&mut self, writer: usize, run: &'a Run) {
        let path = resolve(&self.made, run.config.path());
        let first = || Account {
            config: &run.config,
            histories: vec![History::of(&self.made, &path)],
            writes: Vec::new(),
            last_run_from: 0,
            is_closed: false,
        };
        let account = self.accounts.entry(path.clone()).or_insert_with(first);
        // A second writer that gets in must not cost the first one its rows.
        let is_shared = self.runs[1 - writer].as_ref().is_some_and(|other| other.path == path);
        let is_replacing = !run.config.appends() && !is_shared;
        (account.config, account.last_run_from, account.is_closed) = (&run.config, account.writes.len(), false);
        if is_replacing {
            let next = account.writes.len();
            account.histories.iter_mut().for_each(|history| history.replaced_by.push(next..next));
            account.histories.push(History { first_write: next, ..History::default() });
        }
        self.runs[writer] = Some(OpenRun { run, path, writes: Vec::new(), is_replacing });
    }

    fn call(&mut self, step: &'a Step, outcome: &Outcome) {
        let Some(open) = &mut self.runs[step.writer] else { return };
        let Some(account) = self.accounts.get_mut(&open.path) else { return };
        let is_done = matches!(outcome, Outcome::Done { .. });
        let is_rightly_refused =
            matches!(outcome, Outcome::Refused(_)) && (step.error.is_some() || open.run.must_refuse.is_some());
        if !step.action.batches().is_empty() && !is_rightly_refused {
            let may_drop_fields = open.run.config.policy() == Some(Feature::Warn) && open.run.must_refuse.is_none();
            open.writes.push(account.writes.len());
            account.writes.push(Write {
                batches: step.action.batches(),
                is_accepted: is_done,
                is_flushed: false,
                may_drop_fields,
            });
            if let Some((new, old)) = account.histories.split_last_mut().filter(|_| open.is_replacing) {
                old.iter_mut()
                    .filter_map(|history| history.replaced_by.last_mut())
                    .for_each(|range| range.end = account.writes.len());
                new.whole_until = if self.replaces_atomically { account.writes.len() } else { 0 };
            }
        }
        if is_done && matches!(step.action, Action::Flush | Action::Checkpoint | Action::Close) {
            account.is_closed = matches!(step.action, Action::Close);
            open.writes.iter().for_each(|index| account.writes[*index].is_flushed = true);
            let has_rows =
                open.writes.iter().any(|index| account.writes[*index].batches.iter().any(|batch| !batch.is_empty()));
            if open.is_replacing && (has_rows || account.is_closed) {
                account.histories.drain(..account.histories.len() - 1);
                open.is_replacing = false;
            }
        }
    }
}

/// `None` if no row can be right: the record is no object, or a string in it has half of a surrogate pair.
fn writable_fields(record: &str) -> Option<json::Fields<'_>> {
    let is_writable = |value: &str| !value.starts_with('"') || json::string(value).is_some();
    json::fields(record).filter(|fields| fields.iter().all(|(_, value)| is_writable(value.get())))
}

impl History {
    fn of(made: &Files, path: &str) -> Self {
        Self { base: bytes_at(made, path).unwrap_or_default().to_vec(), ..Self::default() }
    }
}

impl Account<'_> {
    /// The records that the last run was sent and did not rightly refuse.
    pub fn last_records(&self) -> impl Iterator<Item = &str> {
        self.writes[self.last_run_from..].iter().flat_map(|write| write.batches).flatten().map(String::as_str)
    }

    /// The broken promise, if the bytes fit none of the file's possible histories.
    pub fn audit(&self, bytes: &[u8], values: &Values<'_>) -> Option<Finding> {
        let findings: Option<Vec<_>> =
            self.histories.iter().map(|history| self.audit_as(history, bytes, values)).collect();
        // The history that explains the most of the file has the most telling finding.
        findings?.into_iter().rev().max_by_key(|finding| finding.evidence.as_ref().map(|evidence| evidence.actual.1))
    }

    fn writes_of<'s>(&'s self, history: &'s History) -> impl Iterator<Item = (&'s Write<'s>, bool)> {
        let is_own = |index: &usize| !history.replaced_by.iter().any(|range| range.contains(index));
        (history.first_write..self.writes.len()).filter(is_own).map(|index| {
            let write = &self.writes[index];
            (write, write.is_accepted && (write.is_flushed || index < history.whole_until))
        })
    }

    fn audit_as(&self, history: &History, bytes: &[u8], values: &Values<'_>) -> Option<Finding> {
        let owes_rows = self
            .writes_of(history)
            .any(|(write, is_required)| is_required && write.batches.iter().any(|batch| !batch.is_empty()));
        if bytes == history.base && !owes_rows {
            return None;
        }
        let (delimiter, has_header, codec) = (self.config.delimiter()?, self.config.has_header(), self.config.codec());
        let (old, new) = (codec.decode(&history.base), codec.decode(bytes));
        let texts = [old.members.concat(), new.members.concat()];
        let [old_text, text] = texts.each_ref().map(|text| self.config.decoded(text));
        let old_table = Table::read(&old_text, delimiter);
        if old.damage.is_some() || first_flaw(&old_table, has_header, |_| false).is_some() {
            let (kind, message) = match bytes.starts_with(&history.base) {
                true if !owes_rows => return None,
                true => ("rows-after-damage", "the new rows follow damaged data, so they cannot be read safely"),
                false => ("old-bytes", "bytes that the sink did not write were changed or deleted"),
            };
            return Some(Finding::new(Verdict::Corrupt, kind, message).showing(Some((&old_text, 0)), (&text, 0)));
        }
        if let Some(damage) = new.damage.filter(|_| self.is_closed) {
            return Some(super::files::undecodable(codec, new.members.len(), &damage));
        }
        let (wanted, concurrent) = self.wanted(history, &old_table, values);
        let table = Table::read(&text, delimiter);
        let whole = table.without_torn_row().filter(|_| !self.is_closed);
        let losses = [Some(&table), whole.as_ref()].into_iter().flatten().flat_map(|table| {
            Matcher::readings(&wanted, table, has_header, values).into_iter().map(|matcher| {
                let mut wanted = wanted.clone();
                concurrent.iter().for_each(|batches| matcher.order_batches(&mut wanted, batches));
                first_flaw(table, has_header, |_| false).or_else(|| matcher.first_loss(&wanted))
            })
        });
        let loss = losses.collect::<Option<Vec<_>>>()?.into_iter().next()?;
        Some(loss.finding.showing(None, (&text, loss.offset)))
    }

    /// The old rows and the written ones, and where the batches of each concurrent write stand among them.
    fn wanted<'t>(
        &self,
        history: &History,
        old: &Table<'t>,
        values: &Values<'_>,
    ) -> (Wanted<'t>, Vec<Vec<Range<usize>>>) {
        let (mut wanted, mut concurrent) = (Wanted::default(), Vec::new());
        let mut old_rows = old.rows.iter();
        if self.config.has_header() {
            wanted.names.extend(old_rows.next().into_iter().flat_map(|row| &row.cells).map(|cell| cell.text.to_vec()));
        } else {
            let width = old.rows.first().map_or(0, |row| row.cells.len());
            wanted.names.extend(values.names.keys().cloned());
            wanted.names.extend((values.names.len()..width).map(|index| format!("column {}", index + 1).into_bytes()));
        }
        for row in old_rows {
            let cells = row.cells.iter().map(|cell| Want { text: cell.text.clone(), kind: Kind::Text }).collect();
            wanted.rows.push(WantedRow { cells, ..WantedRow::default() });
        }
        let is_spreadsheet = self.config.is_spreadsheet();
        for (write, is_required) in self.writes_of(history) {
            let mut ranges = Vec::new();
            for batch in write.batches {
                ranges.push(wanted.rows.len()..wanted.rows.len() + batch.len());
                for fields in batch.iter().map(|record| writable_fields(record)) {
                    let (is_optional, may_drop_fields) = (!is_required, write.may_drop_fields);
                    let mut row =
                        WantedRow { cells: Vec::new(), is_optional, may_drop_fields, is_anything: fields.is_none() };
                    for (key, value) in fields.unwrap_or_default() {
                        let name = Want::of_text(key, is_spreadsheet).text.into_owned();
                        wanted.set(&mut row, name, Want::of_json(value.get(), is_spreadsheet));
                    }
                    row.is_optional |= wanted.names.is_empty() && !row.is_anything;
                    wanted.rows.push(row);
                }
            }
            if let [_, _, ..] = ranges[..] {
                concurrent.push(ranges);
            }
        }
        (wanted.flattened(values).unwrap_or(wanted), concurrent)
    }
}
