//! What the writer does in its own way.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Habit {
    Crlf,
    AlwaysQuotes,
    BackslashN,
    BackslashEscapes,
    Semicolon,
    /// `_load_time`, which differs from run to run.
    ExtraColumn,
    GzippedParts,
    /// Deals the rows out to parts whose names are left to chance.
    DealsRows,

    // Each of the rest loses data.
    DropsShortLastPart,
    LosesRowAtBoundary,
    RepeatsRowAtBoundary,
    UnpaddedNumbers,
    HeaderInFirstPartOnly,
    FirstPartsHeaderForAll,
    LeavesGzipUnfinished,
    ReplaceKeepsOldParts,
    AppendOverwritesParts,
    FlushHoldsShortPart,
    ReversesEachPart,
}

pub struct Habits(pub Vec<Habit>);

impl Habits {
    pub fn has(&self, habit: Habit) -> bool {
        self.0.contains(&habit)
    }
}
