//! One plain run with the user's own records, which may be too many for a scenario.

use std::path::Path;
use std::time::Duration;

use super::link::{Link, Watching};
use super::model::Runner;
use crate::suite::adapter::{Launch, Wait};
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Batch, Config, Run};

/// A sink may do all its work at `close`, so a call gets a second more for each so many bytes sent.
const BYTES_A_SECOND: u64 = 500_000;

impl Runner<'_> {
    /// Opens, writes each batch and closes. Returns the first outcome that is no success, or else the last.
    /// `Err` is a broken set-up.
    pub fn write_all(
        &self,
        config: &Config,
        folder: &Path,
        batches: impl Iterator<Item = Result<Batch, String>>,
    ) -> Result<Outcome, String> {
        let secrets = &self.adapter.secrets;
        let folder = folder.display().to_string();
        let config = config.completed(&folder, &self.adapter.features);
        let run = Run::plain(config);
        let idle = self.take_idle(Watching::No).map(|link| link.connection);
        let connection = idle.map_or_else(|| self.adapter.driver.connect(&Launch::default(), self.start_up_wait()), Ok);
        let mut connection = connection.map_err(|cause| secrets.masked(&cause))?;
        let writes = batches.map(|batch| batch.map(Action::Write));
        let mut bytes = 0;
        for action in [Ok(Action::Open(run))].into_iter().chain(writes).chain([Ok(Action::Close)]) {
            let action = action?;
            bytes += action.batches().iter().flatten().map(|record| record.len() as u64).sum::<u64>();
            let wait = self.wait();
            let timeout = wait.timeout.saturating_add(Duration::from_secs(bytes / BYTES_A_SECOND));
            let answer = connection.call(&action, Wait { timeout, ..wait }).map_err(|cause| secrets.masked(&cause))?;
            let portable = |words: &str| secrets.masked(&words.replace(&folder, "{folder}"));
            match answer.outcome {
                Outcome::Done { .. } => {}
                Outcome::Refused(words) => return Ok(Outcome::Refused(portable(&words))),
                Outcome::Broke(words) => return Ok(Outcome::Broke(portable(&words))),
                other => return Ok(other),
            }
        }
        connection.take_stderr();
        self.idle().push(Link { connection, watcher: None });
        Ok(Outcome::Done { written: None })
    }
}
