//! Gives each row of a file once, across runs, while the file grows, is rotated, replaced or edited.
//!
//! The CSV source and the incremental file source both read through a [`Tracker`]. Its `ledger` has a mark for each
//! file, and is the bookmark. `change` decides what has become of a marked file, with what `search` finds beside it.
//! `delivery` then sends the new records, which a `cursor` reads from the mark on.

mod change;
mod csv_rows;
mod cursor;
mod delivery;
mod heading;
mod held;
mod json_lines;
mod ledger;
mod look;
mod outlet;
mod reading;
mod sample;
mod search;
mod siblings;
mod system;
mod tracker;
mod upgrade;

pub(super) use self::delivery::Delivery;
pub(super) use self::ledger::{Ledger, Mark, Version1};
pub(super) use self::look::Look;
pub use self::reading::OnRewrite;
pub(super) use self::reading::{Reading, Tracked};
pub(super) use self::system::Writer;
pub(super) use self::tracker::Tracker;
