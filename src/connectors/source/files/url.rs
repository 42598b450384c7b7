//! A URL without its secrets.

use reqwest::Url;

/// With nothing in it that could be a secret.
pub fn shown(url: &str) -> String {
    Url::parse(url).map_or_else(|_| "the URL".into(), |url| url.origin().ascii_serialization() + url.path())
}

pub fn without_credentials(url: &str) -> String {
    shown(url) + url.split_once('?').map_or("", |(_, query)| query)
}
