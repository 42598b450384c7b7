use std::{fmt, io, process::ExitStatus, time::Duration};

use faucet_core::FaucetError;

/// Why a call on a [`SingerSink`](super::SingerSink) failed. No variant holds a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SingerError {
    /// A setting cannot be honoured.
    #[error("`{key}` {reason}")]
    Config {
        /// The setting.
        key: &'static str,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A record is not a JSON object. Nothing of its batch was sent.
    #[error("record {position} of the batch is not a JSON object")]
    NotAnObject {
        /// The record's place in its batch, from 1.
        position: usize,
    },
    /// A record to be upserted has no value for a key column. Nothing of its batch was sent.
    #[error("record {position} of the batch has no value for the key column {column:?}")]
    MissingKey {
        /// The record's place in its batch, from 1.
        position: usize,
        /// The key column.
        column: String,
    },
    /// No record so far has a field, so there is no schema to send. Nothing of the batch was sent.
    #[error("no record so far has a field, so the stream would have no columns; set `schema`")]
    NoFields,
    /// A run with no record could not empty the table.
    #[error("the run had no record, so the target got no SCHEMA; set `schema` to empty the table: {0}")]
    EmptyOverwrite(Box<SingerError>),
    /// The target could not be started.
    #[error("cannot start the target {program:?}: {cause}")]
    Start {
        /// The program, without its arguments.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The target failed, or left before it was told to.
    #[error("the target ended without confirming its input ({status}){}", Tail(.stderr))]
    Exited {
        /// How it ended.
        status: ExitStatus,
        /// The last lines of its stderr, scrubbed.
        stderr: Vec<String>,
    },
    /// The target overran `flush_timeout_secs`, and was killed.
    #[error("the target did not {awaited} within {limit:?}, and was killed{}", Tail(.stderr))]
    Timeout {
        /// What it should have done.
        awaited: &'static str,
        /// How long it had.
        limit: Duration,
        /// The last lines of its stderr, scrubbed.
        stderr: Vec<String>,
    },
    /// A pipe to the target broke, or its status could not be read.
    #[error("cannot talk to the target: {0}")]
    Io(#[from] io::Error),
    /// The records that wait for the target could not be written or read back.
    #[error("the records cannot wait in the temporary folder: {0}; set TMPDIR, or give `schema` so that they need not")]
    Backlog(#[source] io::Error),
    /// An earlier failure took unconfirmed records with it, so the run cannot go on.
    #[error("unconfirmed records may be lost, so the run cannot go on: {cause}")]
    Lost {
        /// How many were sent since the last confirmation.
        records: usize,
        /// The earlier failure.
        cause: String,
    },
    /// A write came after [`finish`](super::SingerSink::finish).
    #[error("the run has finished")]
    Finished,
}

impl From<SingerError> for FaucetError {
    fn from(error: SingerError) -> Self {
        match error {
            SingerError::Config { .. } => Self::Config(error.to_string()),
            _ => Self::Sink(error.to_string()),
        }
    }
}

struct Tail<'a>(&'a [String]);

impl fmt::Display for Tail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.is_empty() {
            f.write_str("; its stderr ends:")?;
        }
        self.0.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
