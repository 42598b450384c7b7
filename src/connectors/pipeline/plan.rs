//! A loaded pipeline, and what can be said of it without running it.

use std::path::{Path, PathBuf};

use faucet_core::FaucetError;
use faucet_core::check::{CheckContext, CheckReport};
use serde_json::{Value, json};

use super::paths::absolute;
use super::sinks::SinkConfig;
use super::sources::SourceConfig;
use super::state::{Identity, OldBookmark};
use crate::connectors::source::key_part;
use crate::file::preflight;

#[derive(Clone)]
pub struct Plan {
    /// The pipeline's, or those of its connectors in the order given.
    pub(super) names: Vec<String>,
    pub source: SourceConfig,
    pub(super) sink: SinkConfig,
    /// The sink's config with our keys, and with its variables still in it.
    pub(super) sink_as_written: Value,
    pub(super) sink_file: Option<PathBuf>,
    /// The user's word that the sink has the rows of earlier runs, though its settings have changed.
    pub is_same_sink: bool,
    /// The folder of the bookmarks.
    pub(super) state: Option<PathBuf>,
}

impl Plan {
    /// It changes neither the output nor a bookmark.
    pub async fn check(&self) -> Result<Vec<(&'static str, CheckReport)>, FaucetError> {
        let context = CheckContext::default();
        let mut reports = vec![
            ("source", self.source.build()?.check(&context).await?),
            ("sink", self.sink.build()?.check(&context).await?),
        ];
        if let Some(folder) = &self.state {
            reports.push(("state", preflight(folder.join("bookmark")).await));
        }
        Ok(reports)
    }

    pub(super) fn identity(&self) -> Identity {
        let written = &self.sink_as_written;
        let checksum = |values: Value| crc32fast::hash(values.to_string().as_bytes());
        let (sink, settings) = match &self.sink {
            _ if self.sink.is_stdout() => ("stdout".to_owned(), 0),
            SinkConfig::Csv(_) => ("csv".to_owned(), 0),
            SinkConfig::JsonLines(_) => ("jsonl".to_owned(), 0),
            SinkConfig::Rolling(_, parts) => {
                ("rolling".to_owned(), checksum(json!([parts.file_name_pattern, parts.topic, parts.partition])))
            }
            SinkConfig::Singer(config) => (
                format!("singer-{:08x}", checksum(written["stream"].clone())),
                checksum(json!([
                    config.stream,
                    written["target_command"],
                    written["args"],
                    written["target_config"],
                    written["env"]
                ])),
            ),
        };
        let (source, input) = match &self.source {
            SourceConfig::File(config) if config.is_url() => (self.source.state_key().unwrap_or_default(), None),
            SourceConfig::File(config) => ("file".to_owned(), Some(absolute(&config.path))),
            _ => ("csv".to_owned(), None),
        };
        let mut names = self.names.clone();
        names.sort();
        Identity {
            names,
            source,
            input,
            sink,
            output: self.sink.path().map(absolute),
            template: written["path"].as_str().filter(|path| path.contains("${")).map(String::from),
            settings,
            file: self.sink_file.as_ref().map(absolute),
        }
    }

    /// Its key depended on how the source's path was spelled.
    pub(super) fn old_bookmark(&self) -> OldBookmark {
        let mut sources = vec![self.source.clone()];
        if let SourceConfig::File(config) = &self.source
            && !config.is_url()
        {
            for spelling in spellings_of(&config.path) {
                let mut respelled = config.clone();
                respelled.path = spelling;
                sources.push(SourceConfig::File(respelled));
            }
        }
        let prefix = self.names.first().map(|name| key_part(name, name) + ":").unwrap_or_default();
        OldBookmark {
            keys: sources.iter().filter_map(SourceConfig::state_key).map(|key| format!("{prefix}{key}")).collect(),
            csv_files: match &self.source {
                SourceConfig::Csv(config) => Some(config.paths().map(PathBuf::from).collect()),
                _ => None,
            },
        }
    }
}

fn spellings_of(path: &str) -> Vec<String> {
    let whole = absolute(path);
    let mut forms = vec![whole.clone()];
    if let Ok(inside) = whole.strip_prefix(absolute(".")) {
        forms.extend([inside.to_owned(), Path::new(".").join(inside)]);
    }
    forms.iter().flat_map(|form| [format!("{}", form.display()), format!("{}/", form.display())]).collect()
}
