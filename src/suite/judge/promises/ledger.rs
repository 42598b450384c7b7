//! Follows a scenario's calls and their replies, and keeps an account for each output.
//!
//! Say that `out.csv` holds row 0, and a run replaces it:
//!
//! | Call, and its reply | The file may then hold |
//! | --- | --- |
//! | `open`: ok | row 0, or nothing |
//! | `write` row 1: ok | row 0, or nothing, or row 1. An accepted row is not yet promised |
//! | `flush`: ok | row 1. The flush confirms the new file, so the old history is dropped |
//! | `write` row 2: ok, then `flush`: error | row 1, or rows 1 and 2. A failed call promises nothing |
//! | `close`: ok | rows 1 and 2. A success promises every accepted row, so losing row 2 is `corrupt` |

use std::collections::BTreeMap;

use super::account::{Account, History, LateFields, Write};
use crate::suite::observation::{Entry, Files, Outcome, StepResult, bytes_at, parts_named, resolve};
use crate::suite::scenario::{Action, Expected, Feature, Role, Run, Scenario, Step};

pub struct Ledger<'a> {
    scenario: &'a Scenario,
    /// What `existing` and `put` made.
    pub made: Files,
    /// By resolved path.
    pub accounts: BTreeMap<String, Account<'a>>,
    runs: [Option<OpenRun<'a>>; 2],
}

struct OpenRun<'a> {
    run: &'a Run,
    path: String,
    /// Indexes into its account's writes.
    writes: Vec<usize>,
    warnings: Vec<&'a str>,
    /// Until a flush confirms the new file.
    is_replacing: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, made: scenario.existing.clone(), accounts: BTreeMap::new(), runs: [None, None] }
    }

    pub fn take(&mut self, step: &'a Step, result: &'a StepResult) {
        match (&step.action, &result.outcome) {
            (Action::Put(changes), Outcome::Done { .. }) => {
                changes.iter().for_each(|(name, entry)| self.put(name, entry.as_ref()))
            }
            (Action::Move(names), Outcome::Done { .. }) => names.keys().for_each(|old| self.put(old, None)),
            (_, Outcome::Skipped) | (Action::Check(_), _) => {}
            (Action::Open(run), _) if self.scenario.role.is_sink() => self.open(step.writer, run),
            _ => self.call(step, result),
        }
        if step.ends_run() {
            self.runs[step.writer] = None;
        }
    }

    /// The account of the file with this name. A rolling sink has one account for all its parts.
    pub fn account(&self, name: &str) -> Option<&Account<'a>> {
        if self.scenario.role == Role::RollingSink {
            return self.accounts.values().next();
        }
        self.accounts.get(&resolve(&self.made, name))
    }

    /// The names of the files that make up the output at `path`, in order.
    pub fn output(&self, path: &str, files: &Files) -> Vec<String> {
        if self.scenario.role != Role::RollingSink {
            return vec![path.to_owned()];
        }
        let glob = self.scenario.expect.iter().find(|(_, expected)| matches!(expected, Expected::Parts(_)));
        let glob = glob.map_or_else(|| format!("{}/*", globset::escape(path)), |(glob, _)| glob.clone());
        parts_named(&glob, files).into_iter().cloned().collect()
    }

    fn as_made(&self, path: &str) -> History {
        let bytes = |name: &String| bytes_at(&self.made, name).unwrap_or_default().to_vec();
        History { base: self.output(path, &self.made).iter().map(bytes).collect(), ..History::default() }
    }

    fn put(&mut self, name: &str, entry: Option<&Entry>) {
        let path = resolve(&self.made, name);
        self.made.remove(&path);
        self.made.extend(entry.map(|entry| (path.clone(), entry.clone())));
        let history = self.as_made(&path);
        if let Some(account) = self.accounts.get_mut(&path) {
            account.histories = vec![History { first_write: account.writes.len(), ..history }];
        }
    }

    fn open(&mut self, writer: usize, run: &'a Run) {
        let path = resolve(&self.made, run.config.path());
        let history = self.as_made(&path);
        let account = self.accounts.entry(path.clone()).or_insert(Account {
            config: &run.config,
            histories: vec![history],
            writes: Vec::new(),
            last_run_from: 0,
            is_closed: false,
        });
        let next = account.writes.len();
        account.config = &run.config;
        account.last_run_from = next;
        account.is_closed = false;
        // A second writer that gets in must not cost the first one its rows.
        let is_shared = self.runs[1 - writer].as_ref().is_some_and(|other| other.path == path);
        let is_replacing = !run.config.appends() && !is_shared && self.scenario.role != Role::RollingSink;
        if is_replacing {
            account.histories.iter_mut().for_each(|history| history.replaced_by.push(next..next));
            account.histories.push(History { first_write: next, ..History::default() });
        }
        self.runs[writer] = Some(OpenRun { run, path, writes: Vec::new(), warnings: Vec::new(), is_replacing });
    }

    fn call(&mut self, step: &'a Step, result: &'a StepResult) {
        let Some(open) = &mut self.runs[step.writer] else { return };
        let Some(account) = self.accounts.get_mut(&open.path) else { return };
        let is_done = matches!(result.outcome, Outcome::Done { .. });
        let is_refused = matches!(result.outcome, Outcome::Refused(_));
        let is_rightly_refused = is_refused && (step.error.is_some() || open.run.must_refuse.is_some());
        if !step.action.batches().is_empty() && !is_rightly_refused {
            open.record(account, step, is_done, self.scenario.features.contains(&Feature::AtomicReplace));
        }
        if open.run.may_fail {
            open.excuse_late_fields(account, step, result);
        }
        if is_done && matches!(step.action, Action::Flush | Action::Checkpoint | Action::Close) {
            account.is_closed = matches!(step.action, Action::Close);
            open.confirm(account);
        }
    }
}

impl<'a> OpenRun<'a> {
    fn record(&mut self, account: &mut Account<'a>, step: &'a Step, is_accepted: bool, replaces_atomically: bool) {
        let drops_late_fields = self.run.config.policy() == Some(Feature::Warn) && self.run.must_refuse.is_none();
        let late_fields = if drops_late_fields { LateFields::MayGo } else { LateFields::MustStay };
        self.writes.push(account.writes.len());
        account.writes.push(Write { batches: step.action.batches(), is_accepted, is_flushed: false, late_fields });
        if self.is_replacing
            && let Some((new, old)) = account.histories.split_last_mut()
        {
            for range in old.iter_mut().filter_map(|history| history.replaced_by.last_mut()) {
                range.end = account.writes.len();
            }
            new.whole_until = if replaces_atomically { account.writes.len() } else { 0 };
        }
    }

    /// Where no policy is set, a late field may be dropped with an error or a warning, but not in silence.
    fn excuse_late_fields(&mut self, account: &mut Account<'a>, step: &Step, result: &'a StepResult) {
        self.warnings.extend(result.warnings.iter().map(String::as_str));
        let is_refused = matches!(result.outcome, Outcome::Refused(_));
        for index in &self.writes {
            let write = &mut account.writes[*index];
            let has_failed = !write.is_accepted || is_refused && step.ends_run() && !write.is_flushed;
            if has_failed {
                write.late_fields = LateFields::MayGo;
            } else if !matches!(write.late_fields, LateFields::MayGo) {
                write.late_fields = LateFields::MayGoIfNamed(self.warnings.clone());
            }
        }
    }

    fn confirm(&mut self, account: &mut Account<'a>) {
        self.writes.iter().for_each(|index| account.writes[*index].is_flushed = true);
        let writes = || self.writes.iter().map(|index| &account.writes[*index]);
        let has_rows = writes().any(|write| write.is_accepted && write.has_records());
        // A run whose every row was refused may keep the old file. One that was sent none may not.
        let is_empty_run = account.is_closed && writes().all(|write| write.is_accepted);
        if self.is_replacing && (has_rows || is_empty_run) {
            account.histories.drain(..account.histories.len() - 1);
            self.is_replacing = false;
        }
    }
}
