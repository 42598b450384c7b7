//! The CSV source: it resumes inside files, follows them, and clears them away once their rows are safe.

mod config;
mod metadata;
mod progress;
mod removal;
mod run;

use serde_json::Value;

pub use self::config::CsvSourceConfig;
use self::progress::Progress;
use super::feed::Feed;
use super::{Problem, Reads, SourceError, bookmark};

impl Reads for CsvSourceConfig {
    const NAME: &str = "csv";

    fn validate(&self) -> Result<(), Problem> {
        self.check()
    }

    fn read(&self, bookmark: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError> {
        run::Run::new(self, bookmark::parse(bookmark)?, feed).all()
    }

    /// The same whatever the files, so that the list can change between runs.
    fn state_key(&self) -> Option<String> {
        self.offsets.then(|| Self::NAME.to_owned())
    }

    fn is_resumed_by(&self, stored: &Value) -> bool {
        let knows = |progress: Progress| self.paths().any(|path| progress.files.contains_key(&progress::key(path)));
        bookmark::parse(Some(stored.clone())).map_or(true, knows)
    }

    fn read_only(&self) -> Self {
        Self { follow: false, delete_after_read: false, move_after_read: false, ..self.clone() }
    }
}
