//! The one runner: the command line, the harness and the golden tests all play scenarios through it.

mod folder;
mod model;
mod play;
mod reading;
mod servers;
mod session;

pub use self::model::{Played, Runner};
pub use self::servers::OwnSftpServer;
