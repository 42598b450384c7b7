//! The servers that a scenario can ask for. They listen on loopback, and serve the scenario's folder.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// The answer to one HTTP request. The last in the list answers every further one.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HttpAnswer {
    /// Without one, the answer is 200 with the requested file, or 404.
    pub status: Option<u16>,
    /// In a value, `{other_url}` is this server at another origin.
    pub headers: BTreeMap<String, String>,
    /// Break off after this many bytes of the body.
    pub cut_after: Option<usize>,
    /// How to break off. Without `cut_after` it happens before any answer.
    pub then: Option<Break>,
    /// Answer 401 unless the request's head holds all these texts, in any letter case.
    pub needs: Vec<String>,
    /// Answer 400 if it holds one of these.
    pub forbids: Vec<String>,
    /// Answer 400 if the last request was less than this many seconds ago.
    pub not_within_secs: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Break {
    /// Close the connection.
    Drop,
    /// Keep it open and say nothing more.
    Stall,
}

/// How the SFTP server behaves. Its password, and the passphrase of a locked key, is `open-sesame`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SftpServer {
    /// What `known_hosts` says of it at first.
    pub known_as: Option<KnownAs>,
    /// Break off each connection after sending this many bytes.
    pub cut_after: Option<u64>,
    pub then: Option<Break>,
    /// Show another host key from the second connection on.
    pub changes_key: bool,
    /// Never answer a request for a listing.
    pub stalls_listing: bool,
    /// Give at most this many bytes for one read.
    pub max_read: Option<u32>,
    /// The client's private key needs the passphrase.
    pub locks_key: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum KnownAs {
    ItsKey,
    OtherKey,
    /// A key of an algorithm that the server has no key for.
    OtherKind,
    Revoked,
}
