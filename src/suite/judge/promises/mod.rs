//! What the sink's replies promised of each file. This judges runs for which no single text is right: faults,
//! concurrency, and sinks that left the script.

mod account;
mod audit;
mod ledger;

pub use self::account::Account;
pub use self::audit::{audit, undecodable};
pub use self::ledger::Ledger;
