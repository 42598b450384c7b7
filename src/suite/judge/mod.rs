//! Observation and expectation in, verdict out. Pure: no I/O, and no knowledge of who is under test.
//!
//! Each layer uses only those before it:
//!
//! 1. `csv` reads text into rows.
//! 2. `matching` lines rows up with records, and `losses` says what became of those that are not there.
//! 3. `promises` keeps the ledger of what the sink's replies promised.
//! 4. `verdicts` holds a scenario's replies and files to all that.
//! 5. `mishaps` tells what it finds as the result of a failed call or a crash.

mod any_order;
pub mod csv;
mod dialect;
mod finding;
mod kind;
mod losses;
pub mod matching;
mod mishaps;
mod output;
mod promises;
mod renaming;
mod verdict;
mod verdicts;

pub use self::dialect::Dialect;
pub use self::finding::{Evidence, Finding, Judgement, Place};
pub use self::kind::Kind;
pub use self::mishaps::{Judging, Mishap, blame, judge_confirmed};
pub use self::output::{Output, PartOrder};
pub use self::verdict::{Level, Verdict};
pub use self::verdicts::judge;
