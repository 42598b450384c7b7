//! Ways to drive an implementation.

mod child;
mod command;
mod driver;
mod file;
mod function;
mod in_process;
mod lines;
mod model;
mod needs;
mod placeholders;
mod process;
mod secrets;
mod singer;

pub(crate) use self::driver::{Answer, Connection, Wait};
pub use self::model::{Adapter, Feed};
pub use self::needs::Need;
pub use self::secrets::Secrets;
