//! Many files as one source: choosing them, opening ahead, and bookmarks. A [`Store`] only lists and opens.

mod config;
mod http;
mod incremental;
pub(crate) mod local;
#[cfg(feature = "encryption")]
mod sealed;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

pub use self::config::{Encryption, FileSourceConfig, Incremental, NewBy};
use self::incremental::Seen;
use super::bookmark::{self, Stamp};
use super::feed::{Feed, decoding};
use super::format::{self, Body};
use super::{FileSource, Format, Problem, ReadOptions, Reads, SourceError};

/// A listed file.
#[derive(Clone)]
pub struct Object {
    /// For messages and bookmarks, so it holds no secret.
    pub name: String,
    pub path: PathBuf,
    /// `None` if nobody asked, or the store cannot tell.
    pub stamp: Option<Stamp>,
    /// Whether the config names this very file, rather than a folder or glob that has it.
    pub is_named: bool,
    /// Whether a sink is in the middle of adding to it.
    pub is_growing: bool,
}

pub trait Store: Sync {
    fn list(&self) -> Result<Vec<Object>, SourceError>;
    fn open(&self, object: &Object) -> Result<Body, Problem>;
}

/// A file that a run would consider.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dataset {
    pub path: String,
    pub format: Format,
}

impl Object {
    pub fn new(path: impl Into<PathBuf>, stamp: Option<Stamp>, is_named: bool) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), path, stamp, is_named, is_growing: false }
    }
}

/// Whether a listing passes over this file or folder: a sink's work in progress, or an editor's.
pub fn is_scratch(name: &str) -> bool {
    [crate::file::claim::SIDECAR_MARK, ".faucet-"].iter().any(|mark| name.contains(mark))
        || ["._", "~$", ".~lock."].iter().any(|start| name.starts_with(start))
}

/// The store's files that have a format, sorted by path.
pub fn readable(
    store: &dyn Store,
    format: Format,
    options: &ReadOptions,
) -> Result<Vec<(Object, Format)>, SourceError> {
    let (mut objects, mut found) = (store.list()?, Vec::new());
    objects.sort_by(|a, b| a.name.cmp(&b.name));
    for object in objects {
        match if format == Format::Auto { Format::of_name(&object.name) } else { Some(format) } {
            Some(format) => found.push((object, format)),
            None if options.strict || object.is_named => return Err(Problem::UnknownFormat.in_file(object.name)),
            None => tracing::warn!("{} is skipped, since its extension names no format", object.name),
        }
    }
    Ok(found)
}

/// Reads `files` in order, while later ones are being opened. `done` gets each one's count of records.
pub fn read_all(
    files: &[(Object, Format)],
    open: &(dyn Fn(&Object) -> Result<Body, Problem> + Sync),
    options: &ReadOptions,
    feed: &dyn Feed,
    mut done: impl FnMut(&Object, u64) -> Result<(), Problem>,
) -> Result<(), SourceError> {
    std::thread::scope(|scope| {
        let (mut unopened, mut opening) = (files.iter().skip(1), VecDeque::new());
        for (object, format) in files {
            let early = opening.pop_front();
            let more = unopened.by_ref().take(options.concurrency - opening.len());
            let more: Vec<_> = more.map(|(later, _)| scope.spawn(|| open(later))).collect();
            opening.extend(more);
            let count = decoding(&object.name, || {
                let body =
                    early.map_or_else(|| open(object), |thread| thread.join().unwrap_or(Err(Problem::Abandoned)));
                format::read(body?, &object.name, *format, options, feed)
            })?;
            done(object, count)?;
        }
        Ok(())
    })
}

impl FileSourceConfig {
    fn store(&self) -> Result<Box<dyn Store + '_>, SourceError> {
        Ok(if self.is_url() {
            Box::new(http::Http::new(self)?)
        } else {
            Box::new(local::Local {
                path: &self.path,
                is_recursive: self.recursive,
                may_be_empty: self.incremental.is_some(),
            })
        })
    }

    fn readable(&self, store: &dyn Store) -> Result<Vec<(Object, Format)>, SourceError> {
        readable(store, self.read.format.unwrap_or(Format::Auto), &self.read)
    }

    /// The files on this machine that a run would read. A listing that fails is left for the run to report.
    #[cfg(feature = "cli")]
    pub(crate) fn local_files(&self) -> Vec<String> {
        let list = || if self.is_url() { None } else { self.readable(&*self.store().ok()?).ok() };
        let found = tracing::dispatcher::with_default(&tracing::Dispatch::none(), list);
        found.into_iter().flatten().map(|(object, _)| object.name).collect()
    }

    fn is_settled(&self, object: &Object) -> bool {
        let is_young = |stamp: Stamp| stamp.age() < Duration::from_secs(self.stable_for_secs);
        if object.is_growing {
            tracing::warn!("{} is left for a later run, since a sink has not finished writing it", object.name);
        }
        !object.is_growing && !object.stamp.is_some_and(is_young)
    }

    pub(crate) fn unsealed(&self, body: Body) -> Result<Body, Problem> {
        match (body, &self.encryption) {
            (body, None) => Ok(body),
            #[cfg(feature = "encryption")]
            (body, Some(keys)) => sealed::open(body, keys, self.read.file_limit()),
            #[cfg(not(feature = "encryption"))]
            _ => Err(Problem::NotBuiltIn("encryption")),
        }
    }
}

impl Reads for FileSourceConfig {
    const NAME: &str = "file";

    fn validate(&self) -> Result<(), Problem> {
        self.check()
    }

    fn read(&self, stored: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError> {
        let store = self.store()?;
        let mut files = self.readable(&*store)?;
        let mut seen = self.incremental.map(|how| Seen::resume(how.by, stored, &files)).transpose()?;
        files.retain(|(object, _)| seen.as_ref().is_none_or(|seen| seen.is_new(object)));
        if self.incremental.is_some_and(|how| how.by == NewBy::Name) {
            // The bookmark must not pass a file that has to wait.
            files.truncate(files.iter().take_while(|(object, _)| self.is_settled(object)).count());
        } else {
            files.retain(|(object, _)| self.is_settled(object));
        }
        files.truncate(super::or_unlimited(self.max_files));
        let (last, mut untold) = (files.last().map(|(object, _)| &object.path), 0);
        read_all(&files, &|object| self.unsealed(store.open(object)?), &self.read, feed, |object, count| {
            let Some(seen) = &mut seen else { return Ok(()) };
            seen.add(object);
            untold += count as usize;
            if untold >= super::or_unlimited(self.checkpoint_records) || Some(&object.path) == last {
                untold = 0;
                feed.bookmark(bookmark::stored(seen))?;
            }
            Ok(())
        })
    }

    fn state_key(&self) -> Option<String> {
        let path = &self.path;
        let (shown, exact) =
            if self.is_url() { (&http::shown(path), &http::without_credentials(path)) } else { (path, path) };
        self.incremental.map(|_| format!("file:{}", bookmark::key_part(shown, exact)))
    }
}

impl FileSource {
    /// The files that a first run would consider, in order. It blocks, and reads none of them.
    pub fn datasets(&self) -> Result<Vec<Dataset>, SourceError> {
        let list = || self.config().readable(&*self.config().store()?);
        // An HTTP client must not be made on an async thread.
        let files = std::thread::scope(|scope| scope.spawn(list).join()).map_err(|_| super::feed::cut_off())??;
        Ok(files.into_iter().map(|(object, format)| Dataset { path: object.name, format }).collect())
    }
}
