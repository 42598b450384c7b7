//! Does this output hold these records? The judge's reader and its rule for cells, on streams of any length.
//!
//! Each layer uses only those before it:
//!
//! 1. `read` turns both sides into entries whose cells stand in the same columns.
//! 2. `report` counts faults, and words them as causes.
//! 3. `compare` pairs records with rows, in order or not.
//! 4. `trial` runs a sink on the records, and shrinks each cause to a scenario.

mod compare;
mod read;
mod report;
#[cfg(feature = "cli")]
pub mod trial;

pub use self::compare::verify;
pub use self::read::{Bytes, Input, Job, VerifyError};
pub use self::report::{Cause, Example, Verification, render};
