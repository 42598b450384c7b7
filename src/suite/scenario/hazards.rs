//! What a scenario asks to have done to a run at each of its system calls.

use schemars::JsonSchema;
use serde::Deserialize;

/// The run is played once as it is, and then once more for each mishap that these ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hazards {
    /// Each call of these kinds fails in turn.
    pub fail_each: Vec<CallKind>,
    pub after_error: AfterError,
    pub crash: Option<Crash>,
    /// The descriptors that the sink holds are counted at each flush.
    pub no_leaks: bool,
}

/// A family of system calls on the scenario's folder.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, Ord, PartialEq, PartialOrd)]
#[serde(rename_all = "snake_case")]
pub enum CallKind {
    /// Opens or creates a file, or makes a folder.
    Open,
    Write,
    Sync,
    /// Renames or links a file.
    Rename,
    /// Sets a file's length.
    Truncate,
    Close,
    Remove,
}

/// What follows an error that the sink reports under `fail_each`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum AfterError {
    #[default]
    Abort,
    Continue,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Crash {
    Kill,
    PowerCut(FileSystem),
}

/// What a power cut is allowed to lose.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum FileSystem {
    /// What ext4 may lose with its default options.
    Ext4,
    /// Whatever was not synced.
    Posix,
}

impl Hazards {
    /// Whether they can be played only to a sink whose system calls can be watched.
    pub fn need_watching(&self) -> bool {
        self.have_mishaps() || self.no_leaks
    }

    pub fn have_mishaps(&self) -> bool {
        !self.fail_each.is_empty() || self.crash.is_some()
    }

    pub fn cut_power(&self) -> bool {
        matches!(self.crash, Some(Crash::PowerCut(_)))
    }
}
