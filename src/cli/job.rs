//! What `convert` and `run` share: Ctrl-C, warnings as they come, and how a job's end is told.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use faucet_core::CancellationToken;

use super::{Error, Outcome, Status, complain, interrupt};
use crate::protocol::Log;

/// After Ctrl-C, work that has not stopped by then is cut short. The next run clears what it leaves.
const PATIENCE: Duration = Duration::from_secs(2);

/// Runs `work`, whose token is cancelled by Ctrl-C.
pub fn watched<T>(work: impl FnOnce(CancellationToken) -> T) -> Result<T, Error> {
    interrupt::watch(Some(PATIENCE))?;
    let warnings = Log::new(tracing::Level::WARN);
    tracing::dispatcher::set_global_default(warnings.dispatch())?;
    let tell = || warnings.take().iter().for_each(|warning| complain(format_args!("warning: {warning}")));
    let (running, ended) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let tell = &tell;
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
                tell();
            }
        });
        // The thread ends when this is dropped.
        let _running = running;
        work(interrupt::token())
    });
    tell();
    Ok(result)
}

pub fn failed(error: impl Display) -> Outcome {
    complain(format_args!("error: {error}"));
    Ok(Status::Failure)
}
