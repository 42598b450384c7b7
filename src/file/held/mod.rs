//! Flushes that wait beside their file, so that a caller can commit something else together with them.
//!
//! An output that has a [`Hold`] never changes its target. Each flush leaves a synced, hidden *held file*, and a
//! [`Change`] that says what is to be done with it. The caller stores the change durably and then releases it. The
//! held file is the last thing to go, so after a crash it tells whether the change was made.

mod append;
mod change;
mod hold;
mod mark;
mod tail;

pub(crate) use change::{Change, Outcome, release_all, sweep};
pub(crate) use hold::Hold;
pub(crate) use mark::Mark;
pub(super) use tail::HeldTail;
