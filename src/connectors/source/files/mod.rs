//! Many files as one source: choosing them, opening ahead, and bookmarks. A [`Store`] only lists and opens.

mod config;
mod http;
mod incremental;
mod listing;
pub(crate) mod local;
mod partitions;
#[cfg(feature = "encryption")]
mod sealed;
mod source;
mod store;
mod stored;
mod url;

pub use self::config::{Encryption, FileSourceConfig, Incremental, NewBy};
#[cfg(feature = "sftp")]
pub use self::listing::{read_all, readable};
pub use self::listing::{require_content, require_content_of_pipe};
pub use self::source::Dataset;
pub use self::store::Object;
#[cfg(any(feature = "cli", feature = "sftp"))]
pub use self::store::Store;
#[cfg(feature = "sftp")]
pub use self::store::is_scratch;
