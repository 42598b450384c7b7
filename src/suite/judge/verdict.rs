use serde::{Deserialize, Serialize};

/// In rising order of gravity.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The scenario needs something that the adapter does not declare.
    Unsupported,
    Pass,
    /// The same cells under the same names, in other bytes.
    Dialect,
    /// Failed loudly on valid input, and lost nothing.
    Refused,
    /// Broke a rule without losing data.
    Fail,
    /// Data is lost, changed, misplaced or unreadable.
    Corrupt,
    /// The adapter or the set-up broke.
    Error,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The very bytes
    #[default]
    Exact,
    /// The same cells under the same names
    Data,
}

impl Level {
    pub fn name(self) -> &'static str {
        if self == Self::Exact { "exact" } else { "data" }
    }
}

impl Verdict {
    /// In the order in which reports list them.
    pub const ALL: [Self; 7] =
        [Self::Corrupt, Self::Error, Self::Fail, Self::Refused, Self::Dialect, Self::Pass, Self::Unsupported];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unsupported => "unsupported",
            Self::Pass => "pass",
            Self::Dialect => "dialect",
            Self::Refused => "refused",
            Self::Fail => "fail",
            Self::Corrupt => "corrupt",
            Self::Error => "error",
        }
    }

    /// Whether it fails a gate.
    pub fn fails(self, level: Level) -> bool {
        self > if level == Level::Data { Self::Dialect } else { Self::Pass }
    }
}
