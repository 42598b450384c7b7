//! The conformance suite. Data goes one way: scenario, adapter, runner, judge, causes, report.

pub mod adapter;
pub mod causes;
#[cfg(feature = "cli")]
pub mod detect;
pub mod disk;
#[cfg(feature = "cli")]
pub mod fuzz;
pub mod harness;
pub mod judge;
pub mod members;
pub mod observation;
pub mod report;
pub mod runner;
pub mod scenario;
pub mod shrink;
pub mod snapshot;
pub mod verify;
