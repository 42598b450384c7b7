//! A run's config. It is kept as JSON because scenarios send bad configs on purpose.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use super::features::{Feature, Features};
use super::role::Role;
use crate::common::{template, yaml};
use crate::suite::members::Codec;

const KEYS: [&str; 14] = [
    "path",
    "delimiter",
    "write_headers",
    "append",
    "on_unknown_field",
    "compression",
    "batch_size",
    "columns",
    "spreadsheet",
    "encoding",
    "rolling",
    "singer",
    "source",
    "pipeline",
];

/// In a file source's path, this stands for the scenario's HTTP server.
pub const URL: &str = "{url}";

/// In the order of choice for a scenario that names none. `warn` hides the least.
const POLICIES: [Feature; 3] = [Feature::Warn, Feature::Widen, Feature::Error];

#[derive(Clone, Debug, Default)]
pub struct Config(pub Map<String, Value>);

impl Config {
    /// This is the one place where keys are read to tell what a config is for.
    pub fn role(&self) -> Role {
        match self.0.get("source").map(Value::as_str) {
            Some(Some("csv")) => Role::CsvSource,
            Some(Some("sftp")) => Role::SftpSource,
            Some(_) if self.text("path").is_some_and(|path| path.contains(URL)) => Role::HttpSource,
            Some(_) => Role::FileSource,
            None if self.0.contains_key("pipeline") => Role::Pipeline,
            None if self.0.contains_key("singer") => Role::Bridge,
            None if self.0.contains_key("rolling") => Role::RollingSink,
            None => Role::Sink,
        }
    }

    pub fn path(&self) -> &str {
        self.text("path").unwrap_or(if self.role().is_source() { "in.csv" } else { "out.csv" })
    }

    /// `None` if rules DELIM-2 and DELIM-3 refuse it.
    pub fn delimiter(&self) -> Option<u8> {
        let byte = match self.0.get("delimiter") {
            None => Some(b','),
            Some(Value::String(text)) if text == r"\t" => Some(b'\t'),
            Some(Value::String(text)) => match (text.parse(), text.as_bytes()) {
                (Ok(byte), _) | (_, &[byte]) => Some(byte),
                _ => None,
            },
            Some(number) => number.as_u64().and_then(|byte| byte.try_into().ok()),
        };
        byte.filter(|byte| !b"\"\r\n".contains(byte))
    }

    /// The delimiter as the rules write it and, for a byte above 127, as a sink that takes it for a character does.
    pub fn delimiter_spellings(&self) -> Vec<Vec<u8>> {
        match self.delimiter() {
            None => Vec::new(),
            Some(byte) if byte.is_ascii() => vec![vec![byte]],
            Some(byte) => vec![vec![byte], char::from(byte).to_string().into_bytes()],
        }
    }

    pub fn has_header(&self) -> bool {
        self.0.get("write_headers").or(self.0.get("has_headers")) != Some(&Value::Bool(false))
    }

    pub fn appends(&self) -> bool {
        self.0.get("append") == Some(&Value::Bool(true))
    }

    pub fn is_spreadsheet(&self) -> bool {
        self.0.get("spreadsheet") == Some(&Value::Bool(true))
    }

    /// The text of a file in this config's encoding, as UTF-8.
    pub fn decoded<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let encoding = self.text("encoding").and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        encoding.map_or(bytes.into(), |encoding| {
            encoding.decode_without_bom_handling(bytes).0.into_owned().into_bytes().into()
        })
    }

    pub fn policy(&self) -> Option<Feature> {
        POLICIES.into_iter().find(|policy| self.text("on_unknown_field") == Some(policy.name()))
    }

    pub fn columns(&self) -> Option<Vec<String>> {
        serde_json::from_value(self.0.get("columns")?.clone()).ok()
    }

    pub fn codec(&self) -> Codec {
        let named = [Codec::Plain, Codec::Gzip, Codec::Zstd]
            .into_iter()
            .find(|codec| self.text("compression") == Some(codec.name()));
        named.unwrap_or_else(|| self.codec_of_suffix())
    }

    fn codec_of_suffix(&self) -> Codec {
        match self.path().rsplit_once('.') {
            Some((_, "gz")) => Codec::Gzip,
            Some((_, "zst")) => Codec::Zstd,
            _ => Codec::Plain,
        }
    }

    /// Why a sink that takes the protocol's plain values could not read this config.
    pub fn mistake(&self) -> Option<String> {
        if self.role().is_source() {
            return self.source_mistake();
        }
        self.0.iter().find_map(|(key, value)| {
            let is_valid = match key.as_str() {
                "path" | "encoding" => value.is_string(),
                "delimiter" => value.as_u64().is_some_and(|byte| byte < 256),
                "write_headers" | "append" | "spreadsheet" => value.is_boolean(),
                "on_unknown_field" => self.policy().is_some(),
                "compression" => matches!(value.as_str(), Some("auto" | "none" | "gzip" | "zstd")),
                "batch_size" => value.is_u64(),
                "columns" => self.columns().is_some(),
                "rolling" | "singer" | "pipeline" => value.is_object(),
                _ => return Some(format!("unknown config key `{key}`{}", yaml::suggestion(key, KEYS))),
            };
            let hint = if key == "delimiter" { " (give a byte value, such as 59 for `;`)" } else { "" };
            (!is_valid).then(|| format!("`{key}` cannot be {value}{hint}"))
        })
    }

    /// Whether the feature is turned on, which is more than being needed: `spreadsheet: false` needs it too.
    pub fn uses(&self, feature: Feature) -> bool {
        match feature {
            Feature::Spreadsheet => self.is_spreadsheet(),
            Feature::Gzip | Feature::Zstd => self.codec().name() == feature.name(),
            _ => self.features().contains(&feature),
        }
    }

    pub fn features(&self) -> Vec<Feature> {
        if self.role().is_source() {
            return self.source_features();
        }
        if self.role() == Role::Bridge {
            return vec![Feature::SingerBridge];
        }
        let uses = |codec| self.codec() == codec || self.codec_of_suffix() == codec;
        let needs = [
            (Feature::Delimiter, self.delimiter() != Some(b',')),
            (Feature::NoHeaders, !self.has_header()),
            (Feature::Append, self.appends()),
            (Feature::Gzip, uses(Codec::Gzip)),
            (Feature::Zstd, uses(Codec::Zstd)),
            (Feature::Columns, self.0.contains_key("columns")),
            (Feature::Spreadsheet, self.0.contains_key("spreadsheet")),
            (Feature::Encoding, self.0.contains_key("encoding")),
            (Feature::Rolling, self.role() == Role::RollingSink),
        ];
        needs.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature)).chain(self.policy()).collect()
    }

    /// The config as the protocol sends it to a sink with these features, whose files go in `folder`.
    pub fn completed(&self, folder: &str, features: &Features) -> Self {
        let policy = POLICIES.into_iter().find(|policy| features.contains(policy)).unwrap_or(Feature::Warn);
        let defaults = [
            ("path", json!("")),
            ("delimiter", json!(b',')),
            ("write_headers", json!(true)),
            ("append", json!(false)),
            ("on_unknown_field", json!(policy.name())),
            ("compression", json!("auto")),
            ("batch_size", json!(1000)),
        ];
        let mut keys: Map<_, _> = defaults.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        keys.extend(self.0.clone());
        keys["path"] = format!("{folder}/{}", self.path()).into();
        keys.retain(|key, _| self.role().is_sink() || key == "pipeline");
        for (_, settings) in keys.iter_mut().filter(|(key, _)| matches!(key.as_str(), "singer" | "pipeline")) {
            template::map_strings(settings, &mut |text| {
                template::fill(text, |name| (name == "folder").then(|| folder.to_owned()))
            });
        }
        Self(keys)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }
}
