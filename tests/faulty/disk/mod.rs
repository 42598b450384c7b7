//! A second small sink, whose habits are all about the disk: how it syncs, and what it does when a call fails.
//!
//! It runs as `--disk HABIT`, on Linux, where system calls can be watched.

mod calls;
mod habits;
mod serve;
mod store;
mod trials;

pub use serve::{serve, sync_for_parent};
pub use trials::trials;
