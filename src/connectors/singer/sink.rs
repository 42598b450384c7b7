use std::{env, ffi::OsString, fmt, path::PathBuf, time::Duration};

use faucet_core::check::{CheckContext, CheckReport, Probe};
use faucet_core::{FaucetError, Sink, async_trait};
use serde_json::Value;
use tokio::sync::Mutex;

use super::{config::SingerSinkConfig, error::SingerError, run::Run};

/// Sends records to a Singer target, which it runs as a child process.
///
/// Delivery is at least once: a `flush` succeeds only when the target has confirmed every record
/// so far, and once a target dies holding unconfirmed records, every later call fails. A cancelled
/// call leaves the sink usable; a cancelled write may deliver the first records of its batch.
/// Dropping the sink kills the target and its process group.
///
/// It needs a Tokio runtime with I/O and time enabled.
///
/// ```no_run
/// use faucet_core::{Sink, json};
/// use sinkspec::singer::{SingerSink, SingerSinkConfig};
///
/// # async fn example() -> Result<(), faucet_core::FaucetError> {
/// let mut config = SingerSinkConfig::new("target-jsonl");
/// config.target_config.insert("destination_path".into(), "out".into());
/// let sink = SingerSink::new(config)?;
/// sink.write_batch(&[json!({ "id": 1 })]).await?;
/// sink.finish().await?;
/// # Ok(()) }
/// ```
pub struct SingerSink {
    run: Mutex<Run>,
    /// The target, and the `PATH` that it is looked for on.
    program: (String, OsString),
}

impl SingerSink {
    /// Checks `config`. The target starts with the first record.
    pub fn new(config: SingerSinkConfig) -> Result<Self, SingerError> {
        config.validate()?;
        let search_path = config.env.get("PATH").map(OsString::from).or_else(|| env::var_os("PATH"));
        let program = (config.target_command.split().0.to_owned(), search_path.unwrap_or_default());
        Ok(Self { program, run: Mutex::new(Run::new(config)) })
    }

    /// Lets `prepare` adjust the command each time that the target is started.
    #[cfg(feature = "suite")]
    pub(crate) fn preparing(
        mut self,
        prepare: impl Fn(&mut std::process::Command) -> std::io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.run.get_mut().prepare_with(Box::new(prepare));
        self
    }

    /// `write_batch`, with the bridge's own error type.
    pub async fn send(&self, records: &[Value]) -> Result<usize, SingerError> {
        self.run.lock().await.write(records).await.map(|()| records.len())
    }

    /// Ends a successful run: sends ACTIVATE_VERSION under overwrite, and waits for the target to confirm
    /// every record and exit cleanly. No flush need come before it. After a failed run, drop the sink instead.
    pub async fn finish(&self) -> Result<(), SingerError> {
        self.run.lock().await.finish().await
    }

    /// Does the long part of the next flush.
    #[cfg(feature = "cli")]
    pub(crate) async fn send_backlog(&self) -> Result<(), SingerError> {
        self.run.lock().await.send_backlog().await
    }

    /// Sends a STATE, and says whether the target echoed it within `patience`. Unlike a flush, this
    /// leaves a target that does not answer running, with its records unconfirmed.
    pub async fn checkpoint(&self, patience: Duration) -> Result<bool, SingerError> {
        self.run.lock().await.checkpoint(patience).await
    }

    /// Kills the target and waits for it to be gone, which dropping the sink cannot do.
    pub async fn abort(self) {
        self.run.into_inner().kill().await;
    }
}

#[async_trait]
impl Sink for SingerSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        Ok(self.send(records).await?)
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        Ok(self.run.lock().await.flush().await?)
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(SingerSinkConfig).into()
    }

    /// Only looks for the program, since starting a target may write to its destination.
    async fn check(&self, _: &CheckContext) -> Result<CheckReport, FaucetError> {
        let (program, search_path) = &self.program;
        let is_in = |folder: PathBuf| folder.join(program).is_file();
        let is_found = if program.contains('/') { is_in(".".into()) } else { env::split_paths(search_path).any(is_in) };
        Ok(CheckReport::single(if is_found {
            Probe::pass("target", Duration::ZERO)
        } else {
            Probe::fail("target", Duration::ZERO, format!("the program {program} is not found"))
        }))
    }

    fn connector_name(&self) -> &'static str {
        "singer"
    }
}

impl fmt::Debug for SingerSink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SingerSink").finish_non_exhaustive()
    }
}
