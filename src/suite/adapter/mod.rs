//! Ways to drive an implementation.

mod braces;
mod child;
mod columns;
mod command;
mod driver;
mod file;
mod function;
mod in_process;
mod launch;
mod lines;
mod model;
mod needs;
mod old_files;
mod placeholders;
mod process;
mod secrets;
mod singer;
mod timeouts;

pub(crate) use self::driver::{Answer, Connection, Wait};
pub(crate) use self::launch::Launch;
pub use self::model::{Adapter, Feed};
pub use self::needs::Need;
pub use self::secrets::Secrets;
pub use self::timeouts::{Limit, Seconds, Timeouts};
