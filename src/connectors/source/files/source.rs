//! The file source as a connector.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::config::FileSourceConfig;
use super::http::Http;
use super::listing::{read_all, readable, require_content, require_content_of_pipe};
use super::local::Local;
use super::partitions::Partitioned;
use super::store::{Object, Store};
use super::{incremental, url};
use crate::connectors::source::changes::Tracked;
use crate::connectors::source::feed::{self, Feed};
use crate::connectors::source::format::Body;
use crate::connectors::source::{Connector, Format, Problem, Reads, SourceError, bookmark, or_unlimited};

/// A file that a run would consider.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dataset {
    pub path: String,
    pub format: Format,
}

impl FileSourceConfig {
    fn local(&self) -> Local<'_> {
        Local { path: &self.path, is_recursive: self.recursive }
    }

    fn store(&self) -> Result<Box<dyn Store + '_>, SourceError> {
        Ok(if self.is_url() { Box::new(Http::new(self)?) } else { Box::new(self.local()) })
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

    pub(crate) fn unsealed(&self, body: Body) -> Result<Body, Problem> {
        match (body, &self.encryption) {
            (body, None) => Ok(body),
            #[cfg(feature = "encryption")]
            (body, Some(keys)) => super::sealed::open(body, keys, self.read.file_limit()),
            #[cfg(not(feature = "encryption"))]
            _ => Err(Problem::NotBuiltIn("encryption")),
        }
    }

    fn require_content(&self, store: &dyn Store, files: &[(Object, Format)]) -> Result<(), SourceError> {
        let cause = match files {
            // A URL's emptiness shows when it is opened.
            _ if self.is_url() => return Ok(()),
            [_, ..] => return require_content(files, &|object| store.open(object), &self.read),
            [] if self.local().hides_folders() => "its files are in folders, which `recursive` would read",
            [] if !store.list()?.is_empty() => "no file has an extension that names a format; set `format`",
            [] if Path::new(&self.path).is_dir() => "the folder is empty",
            [] => "no file matches",
        };
        Err(Problem::NothingToRead(cause).into())
    }

    fn read_everything(
        &self,
        store: &dyn Store,
        mut files: Vec<(Object, Format)>,
        feed: &dyn Feed,
    ) -> Result<(), SourceError> {
        let listed = files.len();
        files.retain(|(object, _)| self.is_stable(object));
        if files.is_empty() && listed > 0 {
            return Err(Problem::NothingToRead("every file has changed within `stable_for_secs`").into());
        }
        files.truncate(or_unlimited(self.max_files));
        self.require_content(store, &files)?;
        let open = |object: &Object| {
            let mut body = store.open(object)?;
            if files.len() == 1 && object.stamp.is_none() && !self.is_url() {
                body = Body::Stream(require_content_of_pipe(body.into_bytes(), &object.name, &self.read)?);
            }
            self.unsealed(body)
        };
        read_all(&files, &open, &self.read, feed)
    }
}

impl Tracked for FileSourceConfig {
    fn is_sealed(&self) -> bool {
        self.encryption.is_some()
    }

    fn unseal(&self, body: Body) -> Result<Body, Problem> {
        self.unsealed(body)
    }
}

impl Reads for FileSourceConfig {
    const NAME: &str = "file";

    fn validate(&self) -> Result<(), Problem> {
        self.check()
    }

    fn read(&self, stored: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError> {
        let (store, local) = (self.store()?, self.local());
        let files = self.readable(&*store)?;
        let root = if self.is_url() { None } else { local.root() };
        let partitioned = root.map(|root| Partitioned::new(feed, root, &files));
        let feed = partitioned.as_ref().map_or(feed, |partitioned| partitioned);
        let named = |error: SourceError| error.in_file(self.shown_path());
        let Some(how) = self.incremental else { return self.read_everything(&*store, files, feed).map_err(named) };
        // Once there is a bookmark, files that were read may well have been cleared away.
        if stored.is_none() {
            self.require_content(&*store, &files).map_err(named)?;
        }
        incremental::read_new(self, how.by, &*store, files, stored.as_ref(), feed).map_err(named)
    }

    fn state_key(&self) -> Option<String> {
        let exact = if self.is_url() { url::without_credentials(&self.path) } else { self.path.clone() };
        self.incremental.map(|_| format!("file:{}", bookmark::key_part(&self.shown_path(), &exact)))
    }
}

impl Connector<FileSourceConfig> {
    /// The files that a first run would consider, in order. It blocks, and reads none of them.
    pub fn datasets(&self) -> Result<Vec<Dataset>, SourceError> {
        let list = || self.config().readable(&*self.config().store()?);
        // An HTTP client must not be made on an async thread.
        let files = std::thread::scope(|scope| scope.spawn(list).join()).map_err(|_| feed::cut_off())??;
        Ok(files.into_iter().map(|(object, format)| Dataset { path: object.name, format }).collect())
    }
}
