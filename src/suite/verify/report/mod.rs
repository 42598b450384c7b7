//! Counts what is wrong, and words it as causes.

mod causes;
mod change;
mod model;
pub mod render;
mod tally;

pub use self::causes::conclude;
pub use self::change::Change;
pub use self::model::{Cause, Example, Verification};
pub use self::tally::{Fault, Tally};
