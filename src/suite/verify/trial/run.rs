//! One run of a sink, verified.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use walkdir::WalkDir;

use crate::common::escape;
use crate::suite::judge::{Kind, Verdict};
use crate::suite::observation::{Entry, Files, Outcome, gist};
use crate::suite::runner::Runner;
use crate::suite::scenario::{Batch, Config, Feature};
use crate::suite::verify::compare::verify;
use crate::suite::verify::read::{Input, Job, VerifyError};
use crate::suite::verify::report::{Cause, Example, Verification};

/// As many as a source has in a page.
pub(super) const BATCH: usize = 1000;

pub struct Trial<'a> {
    pub runner: &'a Runner<'a>,
    /// Reads a file that the sink has written, which is shown under the given name.
    pub output: &'a dyn Fn(&Path, &str) -> Input,
    pub is_ordered: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TrialError {
    #[error(transparent)]
    Verify(#[from] VerifyError),
    #[error("{0}")]
    SetUp(String),
}

impl Trial<'_> {
    /// The sink writes its files in `folder`.
    pub fn run(&self, records: &Input, has_own_lines: bool, folder: &Path) -> Result<Verification, TrialError> {
        let dialect = &self.runner.adapter.dialect;
        let job = Job { has_own_lines, is_ordered: self.is_ordered, ..Job::new(records, &[], dialect) };
        // A record that is not valid is no fault of the sink, so all are read before it gets any.
        let unwritten = verify(&Job { is_ordered: true, ..job })?;
        let batches = batches(records).map_err(|error| TrialError::SetUp(error.to_string()))?;
        let outcome = self.runner.write_all(&self.config(), folder, batches).map_err(TrialError::SetUp)?;
        let (verdict, kind, title, words) = match outcome {
            Outcome::Refused(words) => (Verdict::Refused, Kind::Refused, "the sink refused the records", words),
            Outcome::Broke(words) => (Verdict::Fail, Kind::Broke, "the sink hung, crashed or left the protocol", words),
            _ => {
                let outputs = self.outputs(folder);
                let is_ordered = job.is_ordered && !dialect.takes_parts_in_any_order(outputs.len());
                return Ok(verify(&Job { outputs: &outputs, is_ordered, delimiter: Some(b','), ..job })?);
            }
        };
        // Its words may quote a record, so they are given as a value.
        let place = Example { actual: Some(escape::prose(gist(&words))), length: 1, ..Example::default() };
        let causes = vec![Cause::new(verdict, kind, title.to_owned(), vec![place])];
        Ok(Verification { passed: false, ordered: self.is_ordered, causes, ..unwritten })
    }

    /// The defaults, except that a sink which can add a column for a late field is asked to.
    pub(super) fn config(&self) -> Config {
        let widens = self.runner.adapter.features.contains(&Feature::Widen);
        Config(widens.then(|| ("on_unknown_field".to_owned(), Feature::Widen.name().into())).into_iter().collect())
    }

    fn outputs(&self, folder: &Path) -> Vec<Input> {
        let config = self.config();
        let output = |name: &str| (self.output)(&folder.join(name), name);
        let Some(glob) = &self.runner.adapter.dialect.output else { return vec![output(config.path())] };
        let found = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let names = found.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.display().to_string()));
        let files: Files = names.map(|name| (name, Entry::File { bytes: Vec::new(), mode: None })).collect();
        glob.parts(config.path(), &files).into_iter().map(|name| output(name)).collect()
    }
}

/// The records' lines that are not blank.
pub(super) fn lines(records: &Input) -> io::Result<impl Iterator<Item = io::Result<String>> + use<>> {
    let lines = BufReader::new((records.open)()?).lines().map(|line| line.map(|line| line.trim_ascii().to_owned()));
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty)))
}

fn batches(records: &Input) -> io::Result<impl Iterator<Item = Result<Batch, String>>> {
    let mut lines = lines(records)?;
    Ok(std::iter::from_fn(move || {
        let batch: Result<Batch, _> = lines.by_ref().take(BATCH).collect();
        let is_past_end = batch.as_ref().is_ok_and(Vec::is_empty);
        (!is_past_end).then(|| batch.map_err(|error| error.to_string()))
    }))
}
