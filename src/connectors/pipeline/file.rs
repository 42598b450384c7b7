//! Reads pipeline files and connector files (`docs/pipelines.md`).

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::settings::Mistake;
use super::sinks::Stream;
use super::{Plan, SinkConfig, SourceConfig, singer, spellings, variables};
use crate::common::yaml::{Document, FileError, FormatVersion};

/// What the command line adds to the files.
#[derive(Default)]
pub struct Options {
    pub state: Option<PathBuf>,
    pub follow: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PipelineFile {
    #[serde(default, rename = "version")]
    _version: FormatVersion,
    name: Option<Value>,
    pipeline: Option<Blocks>,
    /// Instead of `pipeline`, in a connector's file.
    config: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Blocks {
    source: Block,
    sink: Block,
    state: Option<Block>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Block {
    /// A connector has `connector.class` instead.
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(rename = "name")]
    _name: Option<String>,
    config: Value,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct StateConfig {
    path: PathBuf,
}

/// A block, and where it stands.
struct Placed<'a> {
    block: Block,
    document: &'a Document,
    keys: &'static [&'static str],
}

/// From one pipeline file, or from a source connector's file, a sink connector's, or both.
pub fn load(paths: &[PathBuf], options: &Options) -> Result<Plan, FileError> {
    plan(&paths.iter().map(|path| Document::read(path)).collect::<Result<Vec<_>, _>>()?, options)
}

/// From what stands under a file's `pipeline`.
pub fn of_value(blocks: &Value) -> Result<Plan, FileError> {
    plan(&[Document::new("pipeline", &json!({ "pipeline": blocks }).to_string())?], &Options::default())
}

fn plan(documents: &[Document], options: &Options) -> Result<Plan, FileError> {
    let (mut source, mut sink, mut state, mut name) = (None, None, None, None);
    for document in documents {
        let placed = |block, keys| Some(Placed { block, document, keys });
        let file: PipelineFile = document.parse()?;
        match (file.pipeline, file.config) {
            (Some(blocks), None) if documents.len() == 1 => {
                (source, sink) =
                    (placed(blocks.source, &["pipeline", "source"]), placed(blocks.sink, &["pipeline", "sink"]));
                state = blocks.state.and_then(|block| placed(block, &["pipeline", "state"]));
            }
            (None, Some(config)) => {
                let is_source = config["connector.class"]
                    .as_str()
                    .map_or(!config["csv.file.path"].is_null(), |class| class.contains("Source"));
                let end = if is_source { &mut source } else { &mut sink };
                if end.is_some() {
                    return Err(document.error("config", "give one source connector and one sink connector"));
                }
                *end = placed(Block { kind: None, _name: None, config }, &[]);
            }
            _ => return Err(document.error("", "give one file with `pipeline`, or connectors' files with `config`")),
        }
        name = name.or(file.name.map(|name| name.as_str().map_or_else(|| name.to_string(), String::from)));
    }
    let standard = |kind: &str, config| Placed {
        block: Block { kind: Some(kind.into()), _name: None, config },
        document: &documents[0],
        keys: &[],
    };
    let source = source.unwrap_or_else(|| standard("file", json!({"path": "/dev/stdin", "format": "json_lines"})));
    let sink = sink.unwrap_or_else(|| standard("jsonl", json!({"path": "-"})));
    assemble(name, [&source, &sink], state.as_ref(), options)
}

fn assemble(
    name: Option<String>,
    [from, to]: [&Placed<'_>; 2],
    state: Option<&Placed<'_>>,
    options: &Options,
) -> Result<Plan, FileError> {
    let today = variables::today();
    let state = options.state.clone().or(state.map(|state| state.parse(&today, state_folder)).transpose()?);
    let mut source = from.parse(&today, |kind, config| {
        let mut source = SourceConfig::parse(kind, config)?;
        let needs_state =
            |key: &str| Mistake::new(format!("`{key}` needs the pipeline's `state`")).under(key).under("config");
        match &mut source {
            SourceConfig::Csv(config) if config.offsets && state.is_none() => return Err(needs_state("offsets")),
            SourceConfig::Csv(config) => {
                (config.offsets, config.follow) = (state.is_some(), config.follow || options.follow)
            }
            SourceConfig::File(config) if config.incremental.is_some() && state.is_none() => {
                return Err(needs_state("incremental"));
            }
            _ if options.follow => return Err(Mistake::new("only the csv source can follow its files").under("type")),
            _ => {}
        }
        Ok(source)
    })?;
    let mut stream = Stream { name: name.as_deref(), ..Stream::default() };
    if let SourceConfig::Csv(config) = &source {
        (stream.topic, stream.key_field) = (config.topic.as_deref(), config.key_field.as_deref());
    }
    let mut sink = to.parse(&today, |kind, config| {
        let sink = SinkConfig::parse(kind, config, &stream)?;
        let apart = sink.path().map_or(Ok(()), |path| source.check_apart_from(path));
        apart.map(|()| sink).map_err(|cause| Mistake::new(cause).under("path").under("config"))
    })?;
    if let SinkConfig::Singer(config) = &mut sink {
        to.parse(&today, |_, written| singer::start_target_once(&mut source, config, &written))?;
    }
    Ok(Plan { name, source, sink, state })
}

fn state_folder(kind: &str, config: Value) -> Result<PathBuf, Mistake> {
    if kind != "file" {
        return Err(Mistake::new(format!("there is no state store `{kind}`, only file")).under("type"));
    }
    let config: StateConfig = super::settings::parse(config).map_err(|mistake| mistake.under("config"))?;
    Ok(Path::new(".").join(config.path))
}

impl Placed<'_> {
    fn parse<T>(&self, today: &str, parse: impl FnOnce(&str, Value) -> Result<T, Mistake>) -> Result<T, FileError> {
        let Block { kind, config, .. } = &self.block;
        let class = config["connector.class"].as_str().map(|class| class.rsplit('.').next().unwrap_or(class));
        let is_csv = matches!(class, Some("CsvSourceConnector" | "CsvSinkConnector"))
            || class.is_none() && spellings::is_dotted(config);
        let kind =
            kind.as_deref().or(is_csv.then_some("csv")).or(class).ok_or_else(|| Mistake::new("`type` is missing"));
        let mut filled = config.clone();
        let result = kind.and_then(|kind| {
            // A type that we lack is the better news, whatever its config needs.
            let unfilled = variables::fill(&mut filled, today).map_err(|mistake| mistake.under("config"));
            match (parse(&kind.to_lowercase(), filled), unfilled) {
                (Err(mistake), _) if mistake.place == ["type"] => Err(mistake),
                (parsed, unfilled) => unfilled.and(parsed),
            }
        });
        result.map_err(|Mistake { mut place, cause }| {
            let mut written = config.as_object().into_iter().flatten().map(|(key, _)| key);
            if let Some(ours) = place.get_mut(1) {
                ours.clone_from(&written.find(|key| spellings::our_key(key) == *ours).unwrap_or(ours).clone());
            }
            self.document.error_at(self.keys.iter().copied().chain(place.iter().map(String::as_str)), cause)
        })
    }
}
