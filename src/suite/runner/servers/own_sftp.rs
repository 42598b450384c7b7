//! The SFTP server that `--sftp-server` names.

use std::path::PathBuf;

use serde::Deserialize;

/// An SFTP server on this machine's loopback, to use instead of the built-in one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnSftpServer {
    pub port: u16,
    pub username: String,
    pub private_key: PathBuf,
    /// The public half, as a line of a `.pub` file.
    pub host_key: String,
}
