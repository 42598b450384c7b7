//! A scenario file as it is written. The comments here become the JSON Schema's descriptions.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{AtLimit, Feature, HttpAnswer, Mentions, SftpServer, WantedWarning};
use crate::common::yaml::FormatVersion;

/// A sinkspec scenario.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    /// The format's version.
    #[serde(default, rename = "version", skip_serializing)]
    #[schemars(with = "u64", range(min = 1, max = 1))]
    _version: FormatVersion,
    /// What the scenario pins, as a sentence.
    pub title: String,
    /// The ids of the rules that it pins, the main one first.
    pub rules: Vec<String>,
    /// Features that cannot be derived from the config and steps.
    #[serde(default)]
    pub needs: Vec<Feature>,
    /// The config of the sink, or with `source` or `pipeline`, of that. `path` is relative to the scenario's own
    /// folder, and defaults to out.csv, or for a source, in.csv.
    #[serde(default)]
    pub config: Map<String, Value>,
    /// Files that are there beforehand.
    #[serde(default)]
    #[schemars(with = "FilesSchema")]
    pub existing: FileForms,
    /// A run is opened before the first step, and every run must be ended.
    pub steps: Vec<StepForm>,
    /// The files afterwards. An existing file that is not named must be unchanged.
    #[serde(default)]
    #[schemars(with = "FilesSchema")]
    pub expect: FileForms,
    /// Some call of the first run must fail.
    pub must_refuse: Option<Failure>,
    /// The first run may fail, if it leaves the existing files untouched.
    pub may_refuse: Option<Failure>,
    #[serde(default)]
    pub warnings: Vec<WantedWarning>,
    /// Any file that the scenario does not name is a failure.
    #[serde(default)]
    pub no_other_files: bool,
    /// At the exact level another column order is `fail`, not `dialect`.
    #[serde(default)]
    pub pins_column_order: bool,
    /// What the server at `{url}` answers, request by request. By default it serves the scenario's files.
    #[serde(default)]
    pub http: Vec<HttpAnswer>,
    #[serde(default)]
    pub sftp: SftpServer,
}

pub type FileForms = IndexMap<String, Option<FileForm>>;
type FilesSchema = std::collections::BTreeMap<String, Option<FileForm>>;

pub type StepForm = Short<Word, Box<StepKeys>>;
pub type Failure = Short<bool, Mentions>;
pub type Text = Short<Pieces, Box<Part>>;
pub type FileForm = Short<Pieces, Box<FileKeys>>;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    Flush,
    Close,
    Abort,
    Kill,
    Checkpoint,
    /// Read a source to its end, where no records would be right.
    Read,
    /// Read a source to its end, without judging its records.
    TryRead,
    /// Take a source's pages up to its first bookmark, and store neither.
    ReadAndLose,
    /// Run a pipeline.
    Run,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StepKeys {
    /// A bare step, when it needs more keys.
    #[serde(rename = "do")]
    pub word: Option<Word>,
    /// One batch of records.
    #[schemars(with = "Option<Vec<Value>>")]
    pub write: Option<Vec<Box<RawValue>>>,
    /// One batch as raw JSON values, one after another.
    pub write_json: Option<Text>,
    pub write_concurrently: Option<Concurrent>,
    /// Read a source to its end. These records are due.
    #[schemars(with = "Option<Vec<Value>>")]
    pub read: Option<Vec<Box<RawValue>>>,
    /// The same, with the records as raw JSON values.
    pub read_json: Option<Text>,
    /// Read these records, up to the bookmark that follows them, and store it for the next run.
    #[schemars(with = "Option<Vec<Value>>")]
    pub read_some: Option<Vec<Box<RawValue>>>,
    /// How many records each page must hold, leaving out empty pages.
    pub pages: Option<Vec<usize>>,
    /// Compare files now.
    #[schemars(with = "Option<FilesSchema>")]
    pub check: Option<FileForms>,
    /// Someone else overwrites or deletes files.
    #[schemars(with = "Option<FilesSchema>")]
    pub put: Option<FileForms>,
    /// Set files' modification times, in seconds since 1970.
    pub touch: Option<std::collections::BTreeMap<String, u32>>,
    /// Start a run with these keys laid over `config`.
    pub open: Option<Map<String, Value>>,
    /// Play `steps` this many times; `{n}` in their records counts from 1.
    pub repeat: Option<u64>,
    pub steps: Option<Vec<StepForm>>,
    /// Another name for `{n}`.
    #[serde(rename = "as")]
    pub counter: Option<String>,
    /// This call must fail, and the run goes on.
    pub error: Option<Failure>,
    /// Kill the sink as soon as this call changes a file or returns.
    #[serde(default)]
    pub kill_during: bool,
    /// 2 addresses a second process.
    #[schemars(range(min = 1, max = 2))]
    pub writer: Option<usize>,
    pub must_refuse: Option<Failure>,
    pub may_refuse: Option<Failure>,
    /// No file that this run writes can grow past this many bytes.
    pub file_limit: Option<u64>,
    pub at_limit: Option<AtLimit>,
}

/// Several batches at once; `{batch}` in the text counts from 1.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Concurrent {
    pub batches: u64,
    pub json: Text,
}

/// Repeated text, or bytes in hexadecimal.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub text: Option<Text>,
    pub repeat: Option<u64>,
    /// Where `{n}` starts. The default is 1.
    pub from: Option<u64>,
    /// Another name for `{n}`.
    #[serde(rename = "as")]
    pub counter: Option<String>,
    pub hex: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FileKeys {
    pub text: Option<Text>,
    pub repeat: Option<u64>,
    pub from: Option<u64>,
    #[serde(rename = "as")]
    pub counter: Option<String>,
    pub hex: Option<String>,
    /// One item for each member.
    pub gzip: Option<Vec<Text>>,
    /// One item for each frame.
    pub zstd: Option<Vec<Text>>,
    /// The text may be split into members in any way.
    #[serde(default)]
    pub any_members: bool,
    /// Drop this many bytes from the end.
    pub cut: Option<usize>,
    /// Raw bytes to add at the end.
    pub then: Option<Text>,
    /// Permissions in octal, such as "640".
    pub mode: Option<String>,
    pub symlink: Option<String>,
    #[serde(default)]
    pub folder: bool,
    /// Byte for byte what `existing` or `put` last made.
    #[serde(default)]
    pub unchanged: bool,
    pub one_of: Option<Vec<Option<FileForm>>>,
    /// The rows that the sink's replies promised.
    #[serde(default)]
    pub acknowledged: bool,
    /// One JSON value a line, equal to these.
    #[schemars(with = "Option<Vec<Value>>")]
    pub json_lines: Option<Vec<Box<RawValue>>>,
    /// The name is a glob, and these are the files that match it, in the order of their names.
    pub parts: Option<Vec<FileForm>>,
}

/// A string, or a list of texts to be joined.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub enum Pieces {
    One(String),
    Many(Vec<Text>),
}

impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PiecesVisitor;

        impl<'de> Visitor<'de> for PiecesVisitor {
            type Value = Pieces;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("text (put it in quotes)")
            }

            fn visit_str<E>(self, text: &str) -> Result<Pieces, E> {
                Ok(Pieces::One(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Pieces, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items)).map(Pieces::Many)
            }
        }

        deserializer.deserialize_any(PiecesVisitor)
    }
}

/// A value with a short form and a mapping form. Unlike an untagged enum, it keeps each form's own error.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum Short<S, M> {
    Bare(S),
    Keys(M),
}

impl<'de, S: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for Short<S, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ShortVisitor<S, M>(PhantomData<(S, M)>);

        impl<'de, S: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for ShortVisitor<S, M> {
            type Value = Short<S, M>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("text in quotes, or a mapping")
            }

            fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Self::Value, E> {
                S::deserialize(flag.into_deserializer()).map(Short::Bare)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                S::deserialize(text.into_deserializer()).map(Short::Bare)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                S::deserialize(SeqAccessDeserializer::new(items)).map(Short::Bare)
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
                M::deserialize(MapAccessDeserializer::new(keys)).map(Short::Keys)
            }
        }

        deserializer.deserialize_any(ShortVisitor(PhantomData))
    }
}
