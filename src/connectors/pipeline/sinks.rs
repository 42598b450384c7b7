//! The sinks that a pipeline can name.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::settings;
use super::spellings;
use super::target::Target;
use crate::common::yaml::Mistake;
use crate::connectors::output::place::STDOUT;
use crate::connectors::output::{
    JsonLinesSink, JsonLinesSinkConfig, PartNames, RollingConfig, RollingSink, file_name_of,
};
use crate::connectors::singer::{SingerSink, SingerSinkConfig, WriteMode};
use crate::file::FileOptions;
use crate::file::held::Hold;
use crate::{CsvSink, CsvSinkConfig};

#[derive(Clone)]
pub enum SinkConfig {
    Csv(CsvSinkConfig),
    Rolling(CsvSinkConfig, RollingConfig),
    JsonLines(JsonLinesSinkConfig),
    Singer(Box<SingerSinkConfig>),
}

/// The settings of the `csv` sink in a pipeline.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CsvOutput {
    #[serde(flatten)]
    csv: CsvSinkConfig,
    /// By default `append` decides. Under `rolling`, `path` is a folder.
    mode: Option<Mode>,
    #[serde(flatten)]
    rolling: RollingConfig,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Append,
    Overwrite,
    Rolling,
}

/// What a sink takes from the rest of its pipeline.
#[derive(Default)]
pub struct Stream<'a> {
    pub topic: Option<&'a str>,
    pub name: Option<&'a str>,
    pub key_field: Option<&'a str>,
}

impl SinkConfig {
    pub fn schemas() -> Vec<(&'static str, Value)> {
        vec![
            ("csv", settings::schema::<CsvOutput>()),
            ("jsonl", settings::schema::<JsonLinesSinkConfig>()),
            ("singer", settings::schema::<SingerSinkConfig>()),
        ]
    }

    /// A mistake's place starts with `type` or `config`.
    pub(super) fn parse(kind: &str, config: Value, stream: &Stream<'_>) -> Result<Self, Mistake> {
        let parsed = match kind {
            "csv" => parse_csv(config, stream),
            "jsonl" => settings::parse(config).map(Self::JsonLines),
            "singer" => settings::parse(config).map(|mut config: SingerSinkConfig| {
                config.stream = config.stream.or(stream.topic.or(stream.name).map(String::from));
                let key = stream.key_field.filter(|_| config.key.is_empty()).map(|name| vec![name.to_owned()]);
                config.key_properties = config.key_properties.or(key);
                Self::Singer(config.into())
            }),
            _ => return Err(Mistake::new(format!("there is no sink `{kind}`, only csv, jsonl and singer; to write elsewhere, use sinkspec's sources as a library in a faucet_core::Pipeline")).under("type")),
        };
        let built = parsed.and_then(|config| config.build().map(|_| config).map_err(Mistake::new));
        built.map_err(|mistake| mistake.under("config"))
    }

    /// Touches no file.
    pub fn build(&self) -> Result<Box<dyn Target>, Box<dyn std::error::Error + Send + Sync>> {
        self.build_with(None)
    }

    /// Under a hold, a sink that writes files leaves each flush for the caller to release.
    pub(super) fn build_with(
        &self,
        hold: Option<&Hold>,
    ) -> Result<Box<dyn Target>, Box<dyn std::error::Error + Send + Sync>> {
        Ok(match self.clone() {
            Self::Csv(config) => {
                config.validate()?;
                let options = FileOptions { hold: hold.cloned(), ..config.file_options() };
                Box::new(CsvSink::with_file_options(config, options))
            }
            Self::Rolling(csv, rolling) => Box::new(RollingSink::with_hold(csv, &rolling, hold)?),
            Self::JsonLines(config) => Box::new(JsonLinesSink::with_hold(config, hold)),
            Self::Singer(config) => Box::new(SingerSink::new(*config)?),
        })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::JsonLines(config) if config.path == STDOUT)
    }

    /// The file that it writes, or one like its parts.
    pub(super) fn typical_file(&self) -> Option<PathBuf> {
        let path = Path::new(self.path()?);
        match self {
            Self::Rolling(_, rolling) => Some(path.join(PartNames::new(rolling).ok()?.next().ok()?)),
            _ => Some(path.to_owned()),
        }
    }

    /// The file that it writes, or the folder that it fills.
    pub fn path(&self) -> Option<&str> {
        match self {
            _ if self.is_stdout() => None,
            Self::Csv(config) | Self::Rolling(config, _) => Some(&config.path),
            Self::JsonLines(config) => Some(&config.path),
            Self::Singer(_) => None,
        }
    }

    pub fn replaces(&self) -> bool {
        match self {
            Self::Csv(config) => !config.append,
            Self::JsonLines(config) => !config.append && config.path != STDOUT,
            Self::Singer(config) => config.write_mode == WriteMode::Overwrite,
            Self::Rolling(..) => false,
        }
    }

    /// What makes it add to its output, for a message.
    pub(super) fn append_setting(&self) -> &'static str {
        match self {
            Self::Csv(_) | Self::Rolling(..) => "mode: append",
            Self::JsonLines(_) => "append: true",
            Self::Singer(_) => "write_mode: append",
        }
    }

    pub fn stop_replacing(&mut self) {
        match self {
            Self::Csv(CsvSinkConfig { append, .. }) | Self::JsonLines(JsonLinesSinkConfig { append, .. }) => {
                *append = true
            }
            Self::Singer(config) if config.write_mode == WriteMode::Overwrite => config.write_mode = WriteMode::Append,
            _ => {}
        }
    }
}

fn parse_csv(mut config: Value, stream: &Stream<'_>) -> Result<SinkConfig, Mistake> {
    let usual_mode = spellings::is_dotted(&config).then_some(Mode::Append);
    if usual_mode.is_some() {
        config = spellings::undotted(&config);
    }
    let has_topic = !config["topic"].is_null();
    let rolling_key = ["max_records_per_file", "file_name_pattern"].into_iter().find(|key| !config[key].is_null());
    let CsvOutput { mut csv, mode, mut rolling } = settings::parse(config)?;
    // A connector lists the topics that it takes.
    let listed: Vec<&str> = rolling.topic.split(',').map(str::trim).collect();
    let own =
        if has_topic { stream.topic.filter(|topic| listed.contains(topic)) } else { stream.topic.or(stream.name) };
    rolling.topic = own.unwrap_or(listed[0]).to_owned();
    let mode = mode.or(usual_mode);
    match (mode, rolling_key) {
        _ if csv.path == STDOUT => {
            Err(Mistake::new("only the jsonl sink, or `sinkspec convert`, writes to stdout").under("path"))
        }
        (Some(Mode::Rolling), _) => Ok(SinkConfig::Rolling(csv, rolling)),
        (Some(Mode::Overwrite), _) if csv.append => Err(Mistake::new("`append` contradicts `mode`").under("append")),
        (None, Some(key)) => Err(Mistake::new(format!("`{key}` needs `mode: rolling`")).under(key)),
        _ => {
            if csv.path.ends_with('/') || Path::new(&csv.path).is_dir() {
                csv.path = Path::new(&csv.path).join(file_name_of(&rolling.topic) + ".csv").display().to_string();
            }
            csv.append |= mode == Some(Mode::Append);
            Ok(SinkConfig::Csv(csv))
        }
    }
}
