//! One run of the CSV source that keeps its place: passes over its files, and clearing away those that are finished.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use faucet_core::compression::Compression;

use super::config::CsvSourceConfig;
use super::removal;
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::changes::{Look, Mark, Tracker, Writer};
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Format, Problem, SourceError, input};

/// The least pause between looks at a file that a run has to wait for.
const MIN_PAUSE: Duration = Duration::from_millis(50);

pub struct Run<'a> {
    config: &'a CsvSourceConfig,
    feed: &'a dyn Feed,
    tracker: Tracker<'a>,
    /// The files that have been read, and are to be cleared away once they are finished.
    to_clear: Vec<(&'a str, Look)>,
}

impl<'a> Run<'a> {
    pub fn new(config: &'a CsvSourceConfig, feed: &'a dyn Feed, tracker: Tracker<'a>) -> Self {
        Self { config, feed, tracker, to_clear: Vec::new() }
    }

    pub fn all(mut self) -> Result<(), SourceError> {
        let config = self.config;
        let mut paths: Vec<&str> = config.paths().collect();
        if config.removes_files() && !config.follow {
            let youngest =
                paths.iter().filter_map(|path| fs::metadata(path).ok()).map(|file| Stamp::of(&file).age()).min();
            self.feed.sleep(youngest.map(|age| config.poll_interval().saturating_sub(age)).unwrap_or_default())?;
        }
        loop {
            self.tracker.begin_pass(&paths);
            for path in &paths {
                self.visit(path).map_err(|error| error.in_file(path))?;
            }
            self.clear_finished()?;
            if config.keeps_offsets() && self.tracker.delivery.has_news() {
                self.tracker.delivery.tell()?;
            }
            if !config.follow {
                // With no bookmark to remember them by, rows that were given must leave with their file.
                paths.retain(|path| self.to_clear.iter().any(|(other, _)| other == path));
                if config.offsets || paths.is_empty() {
                    paths.iter().for_each(|path| tracing::warn!("{path} may still be being written, so it stays"));
                    return Ok(());
                }
            }
            self.feed.sleep(config.poll_interval().max(if config.follow { Duration::ZERO } else { MIN_PAUSE }))?;
        }
    }

    fn visit(&mut self, path: &'a str) -> Result<(), SourceError> {
        let look = Look::at(Path::new(path))?;
        if self.config.removes_files() {
            let is_begun = self.to_clear.iter().any(|(other, _)| *other == path);
            self.to_clear.retain(|(other, _)| *other != path);
            if let Some(look) = &look {
                let is_ready = self.is_still(look)? && self.has_whole_last_row(path, look)?;
                // Without a bookmark, the next run would give the rows of a file that stays again.
                if !is_ready && !is_begun && !self.config.keeps_offsets() {
                    tracing::warn!("{path} is left for the next run, since it may still be being written");
                    return Ok(());
                }
                self.to_clear.push((path, look.clone()));
            }
        }
        self.tracker.visit(path, Format::Csv, look.as_ref())?;
        // After a rotation, the next file may not have been made yet.
        let is_accounted_for = self.tracker.delivery.mark(path).is_some_and(|mark| mark.is_done || mark.awaits_file());
        if look.is_none() && !self.config.follow && !is_accounted_for {
            return Err(no_such_file().into());
        }
        Ok(())
    }

    fn is_still(&self, look: &Look) -> Result<bool, Problem> {
        Ok(self.config.stillness_to_clear(look.writer())?.is_some_and(|time| look.status.stamp.age() >= time))
    }

    fn has_whole_last_row(&self, path: &str, look: &Look) -> io::Result<bool> {
        let is_compressed = input::codec(&look.some_bytes(0, 4)?, path, self.config.compression) != Compression::None;
        Ok(is_compressed || look.ends_a_line()? || look.status.stamp.age() >= self.config.settling_time())
    }

    fn is_finished(&self, path: &str, look: &Look) -> bool {
        let is_read = self.tracker.delivery.mark(path).is_some_and(|mark| mark.status == look.status && !mark.has_more);
        // A writer may create its file well before it opens it to write.
        let may_be_unstarted = look.length() == 0 && look.status.stamp.age() < self.config.settling_time();
        is_read && !may_be_unstarted && self.is_still(look).unwrap_or(false)
    }

    fn clear_finished(&mut self) -> Result<(), SourceError> {
        let finished: Vec<_> =
            self.to_clear.iter().filter(|(path, look)| self.is_finished(path, look)).cloned().collect();
        if finished.is_empty() {
            return Ok(());
        }
        finished.iter().for_each(|(path, _)| self.set_done(path, true));
        self.tracker.delivery.tell()?.blocking_recv().map_err(|_| Problem::Abandoned)?;
        for (path, look) in finished {
            self.clear(path, &look).map_err(|error| error.in_file(path))?;
        }
        Ok(self.tracker.delivery.tell().map(drop)?)
    }

    fn clear(&mut self, path: &str, read: &Look) -> Result<(), SourceError> {
        if read.writer() == Writer::Open || read.again()?.status != read.status || !read.is_at(Path::new(path)) {
            self.set_done(path, false);
            return Ok(());
        }
        removal::remove(self.config, path).map_err(|error| {
            Problem::from(error).in_file(format_args!("{path} was read, but cannot be cleared away"))
        })?;
        // A writer may have opened it at the last moment.
        loop {
            let (has_writer, now) = (read.writer() == Writer::Open, read.again()?);
            let is_read = |mark: &Mark| !mark.has_more && mark.status.stamp == now.status.stamp;
            if !self.tracker.delivery.mark(path).is_some_and(is_read) {
                self.tracker.finish(path, Format::Csv, &now)?;
            }
            if !has_writer {
                break;
            }
            self.feed.sleep(MIN_PAUSE)?;
        }
        self.tracker.delivery.set_mark(path, Mark::cleared());
        self.to_clear.retain(|(other, _)| *other != path);
        Ok(())
    }

    fn set_done(&mut self, path: &str, is_done: bool) {
        let mark = self.tracker.delivery.mark(path).cloned().unwrap_or_default();
        self.tracker.delivery.set_mark(path, Mark { is_done, ..mark });
    }
}

pub fn no_such_file() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}
