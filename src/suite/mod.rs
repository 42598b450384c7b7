//! The conformance suite. Data goes one way: scenario, adapter, runner, judge, report.

pub mod adapter;
#[cfg(feature = "cli")]
pub mod fuzz;
pub mod harness;
pub mod judge;
pub mod members;
pub mod observation;
pub mod report;
pub mod runner;
pub mod scenario;
pub mod snapshot;
