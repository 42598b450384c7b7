//! Holds a scenario's replies and files to what it expects, or else to the ledger.

mod calls;
mod content;
mod files;
mod kept;
mod leaks;
mod notes;
mod records;
mod scenario;
mod sorts;
mod table;

pub use self::scenario::judge;
