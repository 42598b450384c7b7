//! Finds a sink's dialect by playing a few probes to it.
//!
//! What the files show only suggests a setting. It is taken if the judge then reads the probe back whole, so no
//! setting can excuse a loss.

mod file_names;
mod probes;
mod search;
mod settings;

pub use self::search::{Detection, detect};
pub use self::settings::Settings;
