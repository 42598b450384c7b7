//! Watches a child process through a seccomp filter that hands its file calls to a thread of the runner.
//!
//! `filter` installs it, `listener` takes the stopped calls, `request` and `task` find out what each is about, and
//! `supervisor` decides its fate, with the `recorder` keeping the trace.

mod filter;
mod listener;
mod recorder;
mod request;
mod size_limit;
mod supervisor;
mod task;
mod watcher;

pub use self::watcher::{Watcher, obstacle};
