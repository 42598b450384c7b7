//! Groups failures by what is wrong with the sink: what triggers the fault, and what the damage is.

mod case;
mod grouping;
mod scenario_triggers;
mod titles;
mod trigger;
mod value_triggers;

pub use self::case::Case;
pub use self::scenario_triggers::triggers_of;
pub use self::titles::{Group, group};
pub use self::trigger::{Trigger, Triggers};
pub use self::value_triggers::of_value;
