//! Runs a sink on the user's records, and shrinks what goes wrong to scenarios.

mod run;
mod scenarios;

pub use self::run::{Trial, TrialError};
pub use self::scenarios::{Saved, shrunk};
