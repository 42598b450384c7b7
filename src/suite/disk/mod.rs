//! What a sink does to its disk, and what the disk may do to it (`docs/system-calls.md`).
//!
//! `watch` stops the sink at each system call on the scenario's folder, fails the call if that is asked for, and keeps
//! a `trace`. The rest is pure, and reads a trace: `failures` lists the calls to fail, `states` builds what a crash may
//! leave, and `story` puts either into words.

mod contents;
mod failures;
mod orders;
mod states;
mod story;
mod trace;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod watch;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "unwatched.rs"]
mod watch;

pub use self::failures::failures;
pub use self::orders::{Failure, Orders};
pub use self::states::{State, states};
pub use self::story::{Loss, Unsynced, calls_around, calls_before, failure_in_words, loss};
pub use self::trace::{Event, Inode, Node, Trace};
pub use self::watch::{Watcher, obstacle};
