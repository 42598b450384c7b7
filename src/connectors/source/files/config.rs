use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::store::Object;
use super::url;
use crate::connectors::source::bookmark::default_checkpoint_records;
use crate::connectors::source::{OnRewrite, Problem, ReadOptions, Secret, number};

/// The settings of a [`FileSource`](crate::connectors::source::FileSource).
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FileSourceConfig {
    /// A file, a folder, a glob such as `data/**/*.jsonl`, or an `http://` or `https://` URL.
    pub path: String,
    #[serde(flatten)]
    pub read: ReadOptions,
    /// Also read the folders inside a folder.
    #[serde(default)]
    pub recursive: bool,
    /// Give only the records that are new since the last run. It needs the pipeline's `state`.
    pub incremental: Option<Incremental>,
    /// Under `incremental`, a bookmark follows the file that brings this many records since the last one; with
    /// 0, only the last file. The default is 100,000.
    #[serde(default = "default_checkpoint_records")]
    pub checkpoint_records: u64,
    /// Under `incremental`, how long a last row with no line ending must lie still to be read. The default is 30.
    #[serde(default = "number::<30>")]
    pub settle_secs: u64,
    /// Under `incremental`, what to do with a file that was rewritten and still has rows that were read. The default
    /// is `refuse`.
    #[serde(default)]
    pub on_rewrite: OnRewrite,
    /// Leave a file that changed less than this many seconds ago for a later run.
    #[serde(default)]
    pub stable_for_secs: u64,
    /// Read at most this many files in a run. The default, 0, is all.
    #[serde(default)]
    pub max_files: u64,
    /// Headers for a URL. They go to no other scheme, host or port.
    #[serde(default)]
    pub headers: BTreeMap<String, Secret>,
    /// Further tries after a connection error, a timeout, 202, 429 or 5xx. The default is 3.
    #[serde(default = "number::<3>")]
    pub http_retries: u64,
    /// How long a connection may take to open. The default is 30.
    #[serde(default = "number::<30>")]
    pub http_connect_timeout_secs: u64,
    /// How long a response may go without a byte. The default is 300.
    #[serde(default = "number::<300>")]
    pub http_read_timeout_secs: u64,
    /// The keys for files that faucet-sink-file sealed. A file that is not sealed then fails.
    pub encryption: Option<Encryption>,
}

/// How a run tells new files.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Incremental {
    pub by: NewBy,
}

/// Either way, a local file gives each of its records once.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NewBy {
    /// Files are read in the order of their paths, and a URL again when its `Last-Modified` changes.
    Mtime,
    /// Numbers in paths sort by value, no file overtakes one that `stable_for_secs` holds back, and a URL is read once.
    Name,
}

/// Keys for AES-256-GCM.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Encryption {
    pub key: Secret,
    /// Tried in turn if `key` does not fit.
    #[serde(default)]
    pub previous_keys: Vec<Secret>,
    /// Only `aes-256-gcm`.
    pub algorithm: Option<String>,
}

impl FileSourceConfig {
    /// The default settings for reading `path`.
    pub fn new(path: impl Into<String>) -> Self {
        serde_json::from_value(serde_json::json!({ "path": path.into() })).expect("every other key has a default")
    }

    pub(crate) fn is_url(&self) -> bool {
        let scheme = self.path.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
        matches!(scheme.as_deref(), Some("http" | "https"))
    }

    /// The path, with nothing of a URL that could be a secret.
    pub(crate) fn shown_path(&self) -> String {
        if self.is_url() { url::shown(&self.path) } else { self.path.clone() }
    }

    pub(super) fn is_stable(&self, object: &Object) -> bool {
        object.stamp.is_none_or(|stamp| stamp.age().as_secs() >= self.stable_for_secs)
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        let cause = match &self.encryption {
            _ if self.path.is_empty() => "`path` is empty",
            _ if self.path.contains("://") && !self.is_url() => "a URL in `path` must start with http:// or https://",
            _ if self.http_connect_timeout_secs == 0 || self.http_read_timeout_secs == 0 => {
                "a timeout must be at least 1"
            }
            Some(keys) if keys.key.0.trim().is_empty() => "`encryption.key` is empty",
            Some(keys) if keys.algorithm.as_ref().is_some_and(|name| name != "aes-256-gcm") => {
                "`encryption.algorithm` can only be aes-256-gcm"
            }
            _ => return self.read.validate(),
        };
        Err(Problem::Config(cause.into()))
    }
}

impl std::fmt::Debug for FileSourceConfig {
    /// A URL may hold secrets.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let path = &self.shown_path();
        formatter.debug_struct("FileSourceConfig").field("path", path).field("read", &self.read).finish_non_exhaustive()
    }
}
