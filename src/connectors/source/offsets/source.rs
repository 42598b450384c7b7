//! The CSV source as a connector, and its plain reading, which keeps no place.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde_json::Value;

use super::config::CsvSourceConfig;
use super::run::Run;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::bookmark::{self, Stamp};
use crate::connectors::source::changes::{Delivery, Ledger, Reading, Tracked, Tracker, Version1};
use crate::connectors::source::csv::Reader;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::files::{self, Object, local};
use crate::connectors::source::{Format, Problem, Reads, SourceError, input, or_unlimited};

impl Reads for CsvSourceConfig {
    const NAME: &str = "csv";

    fn validate(&self) -> Result<(), Problem> {
        self.check()
    }

    fn read(&self, stored: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError> {
        let is_tracked = self.keeps_offsets() || self.removes_files();
        let pipe = self.paths().find(|path| local::is_pipe(path));
        if let Some(pipe) = pipe.filter(|_| is_tracked) {
            let cause = "a pipe has no place to resume from and cannot be cleared away; read it without `state`";
            return Err(Problem::Config(cause.into()).in_file(pipe));
        }
        if !self.follow && !self.removes_files() && !stored.as_ref().is_some_and(|stored| self.is_resumed_by(stored)) {
            self.require_content()?;
        }
        if !is_tracked {
            return self
                .paths()
                .try_for_each(|path| self.read_plainly(path, feed).map_err(|error| error.in_file(path)));
        }
        let reading = Reading {
            source: self,
            options: self.read_options(),
            on_rewrite: self.on_rewrite,
            settling_time: self.settling_time(),
            follows: self.follow,
            checkpoint_records: or_unlimited(if self.keeps_offsets() { self.checkpoint_records } else { 0 }),
            checkpoints_inside_files: true,
        };
        let delivery = Delivery::new(feed, ledger(stored.as_ref())?, &bookmark::stored);
        Run::new(self, feed, Tracker::new(&reading, delivery)).all()
    }

    /// The same whatever the files, so that the list can change between runs.
    fn state_key(&self) -> Option<String> {
        self.offsets.then(|| Self::NAME.to_owned())
    }

    fn is_resumed_by(&self, stored: &Value) -> bool {
        let Ok(mut ledger) = ledger(Some(stored)) else { return true };
        let paths: Vec<&str> = self.paths().collect();
        ledger.follow_names(&paths);
        paths.iter().any(|path| ledger.files.contains_key(*path))
    }

    fn read_only(&self) -> Self {
        Self { follow: false, delete_after_read: false, move_after_read: false, ..self.clone() }
    }
}

impl CsvSourceConfig {
    fn require_content(&self) -> Result<(), SourceError> {
        let mut listed = Vec::new();
        for path in self.paths() {
            let found = fs::metadata(path).map_err(|error| Problem::from(named_plainly(error)).in_file(path))?;
            listed.push((Object::new(path, found.is_file().then(|| Stamp::of(&found)), true), Format::Csv));
        }
        let open = |object: &Object| Ok(local::open(&object.path)?);
        files::require_content(&listed, &open, &self.read_options()).map_err(|error| error.in_file(&self.path))
    }

    fn read_plainly(&self, path: &str, feed: &dyn Feed) -> Result<(), SourceError> {
        let mut bytes = local::open(Path::new(path))?.into_bytes();
        if self.paths().count() == 1 && local::is_pipe(path) {
            bytes = files::require_content_of_pipe(bytes, path, &self.read_options())?;
        }
        let bytes = input::decompressed(bytes, path, self.compression)?;
        let mut reader = Reader::open(bytes, path, &self.csv, self.max_object_bytes)?;
        self.check_columns(reader.names().cloned().collect())?;
        let mut has_rows = false;
        while let rows = reader.rows(or_unlimited(self.batch_size))?
            && rows.count() > 0
        {
            has_rows = true;
            feed.records(path, self.records_of(path, rows)?)?;
        }
        let last = reader.last_row()?;
        if !has_rows && last.count() == 0 {
            feed.empty_table(path, reader.names().cloned().collect())?;
        }
        Ok(feed.records(path, self.records_of(path, last)?)?)
    }
}

fn named_plainly(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::NotFound { super::run::no_such_file() } else { error }
}

/// Version 1 had the same form, with only `position`, `last_row` and `is_done`.
fn ledger(stored: Option<&Value>) -> Result<Ledger, Problem> {
    let mut ledger: Ledger = stored.map(bookmark::parse).transpose()?.unwrap_or_default();
    if bookmark::of_version_1(stored).is_some() {
        for entry in ledger.files.values_mut().filter(|entry| entry.current.position.is_some()) {
            entry.current.version_1 = Some(Version1::Position);
        }
    }
    Ok(ledger)
}
