//! Reads pipeline files and connector files (`docs/pipelines.md`).

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::USE_ONE_COMMAND;
use super::plan::Plan;
use super::sinks::{SinkConfig, Stream};
use super::sources::SourceConfig;
use super::{overlap, settings, singer, spellings, variables};
use crate::common::yaml::{Document, FileError, FormatVersion, Mistake};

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
    /// The document's file, if it has one.
    path: Option<&'a Path>,
    keys: &'static [&'static str],
}

/// From one pipeline file, or from a source connector's file, a sink connector's, or both.
pub fn load(paths: &[PathBuf], options: &Options) -> Result<Plan, FileError> {
    plan(&paths.iter().map(|path| Document::read(path)).collect::<Result<Vec<_>, _>>()?, paths, options)
}

/// From what stands under a file's `pipeline`.
pub fn of_value(blocks: &Value) -> Result<Plan, FileError> {
    plan(&[Document::new("pipeline", &json!({ "pipeline": blocks }).to_string())?], &[], &Options::default())
}

fn plan(documents: &[Document], paths: &[PathBuf], options: &Options) -> Result<Plan, FileError> {
    let (mut source, mut sink, mut state) = (None, None, None);
    let mut names = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        let path = paths.get(index).map(PathBuf::as_path);
        let placed = |block, keys| Some(Placed { block, document, path, keys });
        let file: PipelineFile = document.parse()?;
        match (file.pipeline, file.config) {
            (Some(blocks), None) if documents.len() == 1 => {
                source = placed(blocks.source, &["pipeline", "source"]);
                sink = placed(blocks.sink, &["pipeline", "sink"]);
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
        names.extend(file.name.map(|name| name.as_str().map_or_else(|| name.to_string(), String::from)));
    }
    let standard = |kind: &str, config| Placed {
        block: Block { kind: Some(kind.into()), _name: None, config },
        document: &documents[0],
        path: None,
        keys: &[],
    };
    let source = source.unwrap_or_else(|| standard("file", json!({"path": "/dev/stdin", "format": "json_lines"})));
    let sink = sink.unwrap_or_else(|| standard("jsonl", json!({"path": "-"})));
    assemble(names, &source, &sink, state.as_ref(), options)
}

fn assemble(
    names: Vec<String>,
    from: &Placed<'_>,
    to: &Placed<'_>,
    state: Option<&Placed<'_>>,
    options: &Options,
) -> Result<Plan, FileError> {
    let today = variables::today();
    let state = options.state.clone().or(state.map(|state| state.parse(&today, state_folder)).transpose()?);
    let mut source = from.parse(&today, |kind, config| {
        let mut source = SourceConfig::parse(kind, config)?;
        fit_source(&mut source, state.is_some(), options.follow)?;
        Ok(source)
    })?;
    let mut stream = Stream { name: names.first().map(String::as_str), ..Stream::default() };
    if let SourceConfig::Csv(config) = &source {
        stream.topic = config.topic.as_deref();
        stream.key_field = config.key_field.as_deref();
    }
    let mut sink = to.parse(&today, |kind, config| SinkConfig::parse(kind, config, &stream))?;
    let written = &to.block.config;
    overlap::check_pipeline(&source, &sink)
        .map_err(|cause| to.error(Mistake::new(cause).under("path").under("config")))?;
    check_clearing(&source, &sink).map_err(|mistake| from.error(mistake))?;
    if !sink.replaces() {
        source.allow_empty();
    }
    if let SinkConfig::Singer(config) = &mut sink {
        singer::start_target_once(&mut source, config, written).map_err(|mistake| to.error(mistake))?;
    }
    let sink_as_written = if spellings::is_dotted(written) { spellings::undotted(written) } else { written.clone() };
    Ok(Plan {
        names,
        source,
        sink,
        sink_as_written,
        sink_file: to.path.map(Path::to_owned),
        is_same_sink: false,
        state,
    })
}

/// Settles whether the source keeps a bookmark, and whether it follows its files.
fn fit_source(source: &mut SourceConfig, has_state: bool, follow: bool) -> Result<(), Mistake> {
    let needs_state =
        |key: &str| Mistake::new(format!("`{key}` needs the pipeline's `state`")).under(key).under("config");
    let clears = !source.inputs_to_clear().is_empty();
    match source {
        SourceConfig::Csv(config) if config.offsets && !has_state => return Err(needs_state("offsets")),
        SourceConfig::Csv(config) => {
            config.follow |= follow;
            // Without a bookmark, a run that is killed before it clears a file away would deliver it again.
            config.offsets = has_state || clears;
            if clears && !has_state && !config.follow {
                config.checkpoint_records = 0;
            }
        }
        SourceConfig::File(config) if config.incremental.is_some() && !has_state => {
            return Err(needs_state("incremental"));
        }
        _ if follow => return Err(Mistake::new("only the csv source can follow its files").under("type")),
        _ => {}
    }
    Ok(())
}

/// An input may be cleared away only into an output that confirms its rows, and keeps them.
fn check_clearing(source: &SourceConfig, sink: &SinkConfig) -> Result<(), Mistake> {
    let key = match source {
        SourceConfig::Csv(config) if config.delete_after_read => "delete_after_read",
        SourceConfig::Csv(config) if config.move_after_read => "move_after_read",
        _ => return Ok(()),
    };
    let cause = if sink.is_stdout() {
        format!("stdout cannot confirm that its rows were stored; {USE_ONE_COMMAND}")
    } else if sink.replaces() {
        let setting = sink.append_setting();
        format!("the next run would replace the output that has its rows; give the sink `{setting}`")
    } else {
        return Ok(());
    };
    Err(Mistake::new(format!("`{key}` would clear the input away, but {cause}")).under(key).under("config"))
}

fn state_folder(kind: &str, config: Value) -> Result<PathBuf, Mistake> {
    if kind != "file" {
        return Err(Mistake::new(format!("there is no state store `{kind}`, only file")).under("type"));
    }
    let config: StateConfig = settings::parse(config).map_err(|mistake| mistake.under("config"))?;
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
        result.map_err(|mistake| self.error(mistake))
    }

    /// On the line of the key, however the block spells it.
    fn error(&self, Mistake { mut place, cause }: Mistake) -> FileError {
        let mut written = self.block.config.as_object().into_iter().flatten().map(|(key, _)| key);
        if let Some(ours) = place.get_mut(1)
            && let Some(theirs) = written.find(|key| spellings::our_key(key) == *ours)
        {
            ours.clone_from(theirs);
        }
        self.document.error_at(self.keys.iter().copied().chain(place.iter().map(String::as_str)), cause)
    }
}
