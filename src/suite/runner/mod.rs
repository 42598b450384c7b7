//! The one runner: the command line, the harness and the golden tests all play scenarios through it.

mod attempt;
mod bulk;
mod folder;
mod link;
mod mishaps;
mod model;
mod play;
mod reading;
mod servers;
mod session;
mod stage;

pub use self::model::{Played, Runner};
pub use self::servers::OwnSftpServer;
