//! One run of the CSV source: passes over its files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};

use serde_json::Value;

use super::progress::{FileProgress, LastRow, Progress, key};
use super::{CsvSourceConfig, metadata, removal};
use crate::connectors::source::batch::Batch;
use crate::connectors::source::bookmark::{self, Stamp};
use crate::connectors::source::csv::Reader;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Problem, SourceError, input, or_unlimited};
use crate::file::claim::if_present;

pub struct Run<'a> {
    config: &'a CsvSourceConfig,
    feed: &'a dyn Feed,
    progress: Progress,
    /// The progress in the last bookmark.
    told: Progress,
    /// Records sent since then.
    untold: usize,
    /// Each file as this run last read it, and whether it had settled then.
    seen: HashMap<&'a str, (Stamp, bool)>,
}

impl<'a> Run<'a> {
    pub fn new(config: &'a CsvSourceConfig, mut progress: Progress, feed: &'a dyn Feed) -> Self {
        let listed: Vec<String> = config.paths().map(key).collect();
        progress.files.retain(|path, _| listed.contains(path) || fs::exists(path).unwrap_or(true));
        Self { config, feed, told: progress.clone(), progress, untold: 0, seen: HashMap::new() }
    }

    pub fn all(mut self) -> Result<(), SourceError> {
        let config = self.config;
        if config.removes_files() && !config.follow {
            let youngest = config.paths().filter_map(|path| stamp(path).ok()).map(Stamp::age).min();
            self.feed.sleep(youngest.map(|age| config.settling_time().saturating_sub(age)).unwrap_or_default())?;
        }
        loop {
            for path in config.paths() {
                self.visit(path).map_err(|error| error.in_file(path))?;
            }
            self.end_pass()?;
            if !config.follow {
                return Ok(());
            }
            self.feed.sleep(config.poll_interval())?;
        }
    }

    fn file(&mut self, path: &str) -> &mut FileProgress {
        self.progress.files.entry(key(path)).or_default()
    }

    fn visit(&mut self, path: &'a str) -> Result<(), SourceError> {
        let Some(stamp) = if_present(stamp(path))? else {
            if !self.config.follow && !self.file(path).is_done {
                return Err(io::Error::new(ErrorKind::NotFound, "there is no such file").into());
            }
            // One that went by itself may come back, as when an editor saves it.
            return if self.file(path).is_done { self.forget(path) } else { Ok(()) };
        };
        let state = (stamp, stamp.age() >= self.config.settling_time());
        if self.seen.insert(path, state) == Some(state) {
            return Ok(());
        }
        let mut reader = self.open(path)?;
        if let Some(position) = self.file(path).position
            && !reader.skip_to(position)?
        {
            tracing::warn!("{path} was replaced or edited, so it is read from its start");
            self.forget(path)?;
            reader = self.open(path)?;
        }
        self.file(path).is_done = false;
        self.read_rows(path, &mut reader)?;
        self.read_last_row(path, reader)
    }

    fn open(&self, path: &'a str) -> Result<Reader<'a>, SourceError> {
        let bytes = input::decompressed(Box::new(File::open(path)?), path, self.config.compression)?;
        let reader = Reader::open(bytes, path, &self.config.csv, self.config.max_object_bytes)?;
        metadata::check(self.config, reader.names().cloned().collect())?;
        Ok(reader)
    }

    /// For a file that is gone. A row that was held back was its last after all.
    fn forget(&mut self, path: &str) -> Result<(), SourceError> {
        let held = self.file(path).last_row.take().filter(|row| !row.is_sent);
        self.file(path).position = None;
        self.send(path, Box::new(Vec::from_iter(held.map(|row| row.record))))
    }

    fn read_rows(&mut self, path: &str, reader: &mut Reader<'_>) -> Result<(), SourceError> {
        let between_bookmarks = or_unlimited(if self.keeps_offsets() { self.config.checkpoint_records } else { 0 });
        loop {
            let room = between_bookmarks.saturating_sub(self.untold).clamp(1, or_unlimited(self.config.batch_size));
            let has_last_row = self.file(path).last_row.is_some();
            let batch = metadata::added(self.config, path, reader.rows(if has_last_row { 1 } else { room })?)?;
            if batch.count() == 0 {
                return Ok(());
            }
            if has_last_row {
                self.succeed_last_row(path, batch.into_values()?.remove(0))?;
            } else {
                self.send(path, batch)?;
            }
            if self.keeps_offsets() {
                self.file(path).position = Some(reader.position());
            }
            if self.untold >= between_bookmarks {
                self.tell()?;
            }
        }
    }

    /// Sends the record that now stands where an earlier pass saw a row with no line ending.
    fn succeed_last_row(&mut self, path: &str, record: Value) -> Result<(), SourceError> {
        match self.file(path).last_row.take() {
            Some(earlier) if earlier.is_sent && earlier.record == record => return Ok(()),
            Some(earlier) if earlier.is_sent => {
                tracing::warn!("{path}: a last row changed after it was read, so it is read again")
            }
            Some(held) if !held.may_grow_into(&record) => self.send(path, Box::new(vec![held.record]))?,
            _ => {}
        }
        self.send(path, Box::new(vec![record]))
    }

    fn read_last_row(&mut self, path: &'a str, reader: Reader<'_>) -> Result<(), SourceError> {
        let (before, had_settled) = self.seen[path];
        let is_final = self.config.settling_time().is_zero() || had_settled && stamp(path).ok() == Some(before);
        let (may_wait, line) = (!is_final && reader.may_be_unfinished(), reader.position().line);
        let last = reader.last_row().and_then(|rows| metadata::added(self.config, path, rows)?.into_values());
        self.file(path).is_done = is_final && self.config.removes_files();
        let record = match last.map(|mut records| records.pop()) {
            Err(error) if !may_wait => return Err(error),
            Ok(None) => return Ok(()),
            Ok(Some(record)) if is_final => {
                self.succeed_last_row(path, record.clone())?;
                self.file(path).last_row = Some(LastRow { record, is_sent: true });
                return Ok(());
            }
            unfinished => unfinished.ok().flatten(),
        };
        if !self.config.follow {
            tracing::warn!(
                "{path}, line {line}: the last row has no line ending and may still be being written, so it is left \
                 for the next run; `settle_secs: 0` reads it at once"
            );
        }
        if !self.file(path).last_row.as_ref().is_some_and(|row| row.is_sent) {
            self.file(path).last_row = record.map(|record| LastRow { record, is_sent: false });
        }
        Ok(())
    }

    fn keeps_offsets(&self) -> bool {
        self.config.offsets || self.config.follow
    }

    fn send(&mut self, path: &str, batch: Box<dyn Batch>) -> Result<(), SourceError> {
        self.untold += batch.count();
        Ok(self.feed.records(path, batch)?)
    }

    fn tell(&mut self) -> Result<tokio::sync::oneshot::Receiver<()>, Problem> {
        (self.told, self.untold) = (self.progress.clone(), 0);
        self.feed.bookmark(bookmark::stored(&self.progress))
    }

    fn end_pass(&mut self) -> Result<(), SourceError> {
        let is_done = |path: &&str| self.progress.files.get(&key(path)).is_some_and(|file| file.is_done);
        let done: Vec<&str> = self.config.paths().filter(is_done).filter(|path| self.seen.contains_key(path)).collect();
        if done.is_empty() {
            let has_news = self.keeps_offsets() && (self.untold > 0 || self.progress != self.told);
            return Ok(has_news.then(|| self.tell()).transpose().map(drop)?);
        }
        self.tell()?.blocking_recv().map_err(|_| Problem::Abandoned)?;
        for path in done {
            if self.seen.remove(path).map(|(stamp, _)| stamp) == stamp(path).ok() {
                removal::remove(self.config, path).map_err(|error| {
                    Problem::from(error).in_file(format_args!("{path} was read, but cannot be cleared away"))
                })?;
                // A file that takes its name is a new one, even if it starts the same.
                *self.file(path) = FileProgress { is_done: true, ..FileProgress::default() };
            } else {
                tracing::warn!("{path} changed after it was read, so it stays");
            }
        }
        Ok(self.tell().map(drop)?)
    }
}

fn stamp(path: &str) -> io::Result<Stamp> {
    fs::metadata(path).map(|metadata| Stamp::of(&metadata))
}
