//! Verdicts as a report. The JSON form is the report itself; every other format is made from it.

mod baseline;
mod baseline_file;
mod cause;
mod detail;
mod diff;
mod entry;
mod excerpt;
pub mod html;
pub mod junit;
pub mod markdown;
mod model;
mod scoreboard;
pub(crate) mod steps;
pub mod text;

pub use self::baseline::Baseline;
pub use self::cause::{Cause, causes, counted};
pub use self::detail::Detail;
pub use self::diff::Diff;
pub use self::entry::Entry;
pub use self::model::Report;
pub use self::scoreboard::Scoreboard;
