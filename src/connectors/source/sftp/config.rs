use schemars::JsonSchema;
use serde::Deserialize;

use crate::connectors::source::{Problem, ReadOptions, Secret, number};

/// The settings of an [`SftpSource`](crate::connectors::source::SftpSource).
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SftpSourceConfig {
    pub host: String,
    /// The default is 22.
    #[serde(default = "ssh_port")]
    pub port: u16,
    pub username: String,
    /// Tried after `private_key`, if both are given.
    pub password: Option<Secret>,
    /// The path of an OpenSSH or PEM private key.
    pub private_key: Option<String>,
    /// For an encrypted `private_key`.
    pub passphrase: Option<Secret>,
    #[serde(default)]
    pub known_hosts: KnownHosts,
    /// A file or a folder on the server.
    pub path: String,
    /// Of a folder's files, read those whose names match, such as `*.csv`.
    pub glob: Option<String>,
    #[serde(flatten)]
    pub read: ReadOptions,
    /// How long connecting and logging in may take, then starting SFTP, and later any wait with no reply. The default is 30.
    #[serde(default = "number::<30>")]
    pub connect_timeout_secs: u64,
    /// The time between keepalives on a quiet connection, which ends after three go unanswered; 0 for none. The default is 15.
    #[serde(default = "number::<15>")]
    pub keepalive_interval_secs: u64,
    /// The most entries that a folder may have, matching or not. The default is 1,000,000.
    #[serde(default = "number::<1_000_000>")]
    pub max_listed_entries: u64,
    /// How long listing a folder may take. The default is 300.
    #[serde(default = "number::<300>")]
    pub list_timeout_secs: u64,
}

/// How the server's key is checked.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct KnownHosts {
    pub mode: HostKeyPolicy,
    /// The default is `~/.ssh/known_hosts`.
    pub path: Option<String>,
}

/// What happens to a host key that is not recorded. A changed one is refused, unless the policy is `insecure`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum HostKeyPolicy {
    /// Refuse it.
    Strict,
    /// Record and accept it.
    #[default]
    AcceptNew,
    /// Check nothing, so that anyone on the way can pose as the server.
    Insecure,
}

impl SftpSourceConfig {
    /// The default settings. Set `password` or `private_key` too.
    pub fn new(host: &str, username: &str, path: &str) -> Self {
        let keys = serde_json::json!({ "host": host, "username": username, "path": path });
        serde_json::from_value(keys).expect("every other key has a default")
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        let cause = match self {
            _ if [&self.host, &self.username, &self.path].iter().any(|text| text.is_empty()) => {
                "`host`, `username` and `path` cannot be empty"
            }
            _ if self.host.contains(['@', '/', ' ', ',', '\n']) => "`host` is only a name or an address",
            Self { password: None, private_key: None, .. } => "set `password` or `private_key`",
            Self { max_listed_entries: 0, .. } => "`max_listed_entries` must be at least 1",
            _ => return self.matcher().and_then(|_| self.read.validate()),
        };
        Err(Problem::Config(cause.into()))
    }

    pub(super) fn matcher(&self) -> Result<globset::GlobMatcher, Problem> {
        let glob = globset::Glob::new(self.glob.as_deref().unwrap_or("*"));
        Ok(glob.map_err(|error| Problem::Config(format!("`glob`: {error}")))?.compile_matcher())
    }
}

fn ssh_port() -> u16 {
    22
}
