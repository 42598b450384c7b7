//! What is particular to the config of a source, or of a pipeline.

use serde_json::Value;

use super::config::{Config, URL};
use super::features::Feature;
use super::role::Role;

/// A CSV source's keys, and the feature that each is behind.
const CSV_KEYS: [(&str, Feature); 23] = [
    ("delimiter", Feature::Delimiter),
    ("has_headers", Feature::NoHeaders),
    ("columns", Feature::Columns),
    ("encoding", Feature::Encoding),
    ("quote", Feature::Quote),
    ("trim", Feature::Trim),
    ("ignore_blank_lines", Feature::BlankLines),
    ("ignore_empty_rows", Feature::BlankLines),
    ("skip_lines", Feature::SkipLines),
    ("detect_title", Feature::DialectDetection),
    ("ignore_repeated_headers", Feature::DialectDetection),
    ("flexible", Feature::Flexible),
    ("max_object_bytes", Feature::SizeLimit),
    ("topic", Feature::Metadata),
    ("key_field", Feature::Metadata),
    ("metadata", Feature::Metadata),
    ("offsets", Feature::Offsets),
    ("checkpoint_records", Feature::Offsets),
    ("settle_secs", Feature::Offsets),
    ("on_rewrite", Feature::Offsets),
    ("follow", Feature::Follow),
    ("delete_after_read", Feature::AfterRead),
    ("move_after_read", Feature::AfterRead),
];

/// These need no feature, or go with a key above.
const OTHER_CSV_KEYS: [&str; 6] =
    ["source", "path", "batch_size", "compression", "poll_interval_ms", "processed_directory"];
/// The runner gives these, so that a scenario reaches no server but its own.
const SFTP_ADDRESS: [&str; 4] = ["host", "port", "username", "private_key"];
const FOLDER: &str = "{folder}/";

impl Config {
    pub(super) fn source_mistake(&self) -> Option<String> {
        let known = || CSV_KEYS.iter().map(|(key, _)| *key).chain(OTHER_CSV_KEYS);
        match self.text("source") {
            Some("csv") => {
                let key = self.0.keys().find(|key| known().all(|name| name != *key))?;
                Some(format!("unknown config key `{key}`{}", crate::common::yaml::suggestion(key, known())))
            }
            Some("file" | "sftp") => None,
            _ => Some("`source` is csv, file or sftp".into()),
        }
    }

    pub(super) fn source_features(&self) -> Vec<Feature> {
        let mut needs = Vec::new();
        if self.role() == Role::CsvSource {
            needs.extend(CSV_KEYS.iter().filter(|(key, _)| self.0.contains_key(*key)).map(|(_, feature)| *feature));
        }
        needs.extend(self.path().contains(';').then_some(Feature::FileList));
        needs.extend(self.0.contains_key("encryption").then_some(Feature::Encryption));
        needs.extend([Feature::Gzip, Feature::Zstd].into_iter().filter(|codec| self.codec().name() == codec.name()));
        needs
    }

    /// Every path that the config names, relative to the scenario's folder.
    pub(super) fn paths(&self) -> Result<Vec<&str>, String> {
        if let Some(blocks) = self.0.get("pipeline") {
            let mut paths = Vec::new();
            add_paths(blocks, &mut paths);
            let relative = paths.into_iter().flat_map(|list| list.split(';')).map(|path| path.strip_prefix(FOLDER));
            return relative.collect::<Option<_>>().ok_or_else(|| format!("a pipeline's paths start with {FOLDER}"));
        }
        if !self.role().is_source() {
            return Ok(vec![self.path()]);
        }
        if SFTP_ADDRESS.iter().any(|key| self.0.contains_key(*key)) || self.path().contains("..") {
            return Err(format!(
                "a source's scenario sets none of {}, and has no `..` in `path`",
                SFTP_ADDRESS.join(", ")
            ));
        }
        let files = self.path().split(';').filter(|path| !path.contains(URL));
        Ok(files.chain(self.text("processed_directory")).collect())
    }

    /// With absolute paths. `server` is the address of the scenario's HTTP server.
    pub fn completed_for_source(&self, folder: &str, server: &str) -> Self {
        let mut keys = self.0.clone();
        let path = match self.path().split_once(URL) {
            Some((login, rest)) => {
                format!("http://{}{server}/{}", login.replace(['/', '?', '#', '\\'], ""), rest.trim_start_matches('/'))
            }
            None => self.path().split(';').map(|path| format!("{folder}/{path}")).collect::<Vec<_>>().join(";"),
        };
        keys.insert("path".into(), path.into());
        if let Some(name) = self.text("processed_directory") {
            keys["processed_directory"] = format!("{folder}/{name}").into();
        }
        Self(keys)
    }
}

fn add_paths<'a>(value: &'a Value, paths: &mut Vec<&'a str>) {
    for (key, value) in value.as_object().into_iter().flatten() {
        paths.extend(value.as_str().filter(|_| key.ends_with("path") || key.ends_with("directory")));
        add_paths(value, paths);
    }
}
