use std::{collections::BTreeMap, fmt, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use serde_json::{Map, Value};

use super::error::SingerError;

/// The settings of a [`SingerSink`](super::SingerSink).
///
/// `Debug` leaves out whatever may hold a secret. `Serialize` does not.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SingerSinkConfig {
    /// The target: a program, or a list of a program and its leading arguments. No shell is used.
    pub target_command: TargetCommand,
    /// Arguments that follow `--config FILE`. Their values are scrubbed from stderr.
    #[serde(default, deserialize_with = "null_as_default")]
    pub args: Vec<String>,
    /// The target's own config. It goes in a private file, and its strings and numbers are scrubbed from stderr.
    #[serde(default, deserialize_with = "secret_object")]
    pub target_config: Map<String, Value>,
    /// Variables set on top of the inherited ones. Their values are scrubbed from stderr.
    #[serde(default, deserialize_with = "secret_strings")]
    pub env: BTreeMap<String, String>,
    /// Which of this process's variables the target gets. Default: all.
    #[serde(default, deserialize_with = "null_as_default")]
    pub inherit_env: InheritEnv,
    /// The stream's name. Default: in a pipeline, the source's `topic` or the pipeline's `name`; or else `faucet`.
    pub stream: Option<String>,
    /// The stream's JSON Schema. Default: inferred, and sent again when a batch widens it.
    pub schema: Option<Map<String, Value>>,
    /// The `key_properties` of the SCHEMA message. Default: `key` under upsert, else none.
    pub key_properties: Option<Vec<String>>,
    /// How the target confirms a flush. Default: `exit`, and in a pipeline only one flush, after the last record.
    #[serde(default, deserialize_with = "null_as_default")]
    pub flush_on: FlushOn,
    /// How long the target may take to confirm, or to take more input. Default: 600.
    #[serde(default = "default_timeout")]
    pub flush_timeout_secs: f64,
    /// What happens to the rows that the destination already has. Default: `append`.
    #[serde(default, deserialize_with = "null_as_default")]
    pub write_mode: WriteMode,
    /// The key columns: required under upsert, otherwise ignored.
    #[serde(default, deserialize_with = "null_as_default")]
    pub key: Vec<String>,
    /// Refused: Singer has no message that deletes a row.
    pub delete_marker: Option<Value>,
    /// Refused: what a target has written cannot be taken back.
    pub rollback: Option<Value>,
    /// The table version under overwrite. Default: the clock, in milliseconds.
    #[serde(rename = "_activate_version")]
    pub activate_version: Option<u64>,
    /// Set by a pipeline, whose first flush under overwrite comes after the last record that replaces the old ones.
    #[serde(skip)]
    pub(crate) activates_on_flush: bool,
    /// Set by a pipeline, to keep records back until their schema is whole: how many bytes of them may stay in memory.
    #[serde(skip)]
    pub(crate) backlog_memory: Option<usize>,
}

/// The program to run.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`target_command` must be a string or a list of strings")]
pub enum TargetCommand {
    /// A name on `PATH`, or a path.
    Program(String),
    /// A program and the arguments that come before `--config`, as in `python3 -m my_target`.
    Words(Vec<String>),
}

/// Which variables of this process reach the target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`inherit_env` must be true, false or a list of names")]
pub enum InheritEnv {
    /// `true`: every one. `false`: only `PATH`, `HOME`, `LANG`, `LC_ALL` and `TMPDIR`.
    All(bool),
    /// Those five, and these.
    Named(Vec<String>),
}

/// What counts as the target's word that it has stored its records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FlushOn {
    /// Its input is closed and it exits with status 0. The next write starts it again.
    #[default]
    Exit,
    /// It echoes a STATE, and keeps running.
    State,
}

/// What happens to the rows that the destination already has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WriteMode {
    /// They stay.
    #[default]
    Append,
    /// The target replaces those whose `key` matches a new record's.
    Upsert,
    /// The target drops them once the run has succeeded.
    Overwrite,
    /// Refused: Singer has no message that deletes a row.
    Delete,
}

impl SingerSinkConfig {
    /// The defaults, for the target `program`.
    pub fn new(program: impl Into<String>) -> Self {
        Self {
            target_command: TargetCommand::Program(program.into()),
            args: Vec::new(),
            target_config: Map::new(),
            env: BTreeMap::new(),
            inherit_env: InheritEnv::default(),
            stream: None,
            schema: None,
            key_properties: None,
            flush_on: FlushOn::default(),
            flush_timeout_secs: default_timeout(),
            write_mode: WriteMode::default(),
            key: Vec::new(),
            delete_marker: None,
            rollback: None,
            activate_version: None,
            activates_on_flush: false,
            backlog_memory: None,
        }
    }

    pub(super) fn validate(&self) -> Result<(), SingerError> {
        const NO_DELETES: &str = "is refused: Singer has no message that deletes a row";
        let refuse = |key, reason| Err(SingerError::Config { key, reason });
        let upsert = self.write_mode == WriteMode::Upsert;
        let bad_name = |name: &String| name.is_empty() || name.contains(['=', '\0']);

        if self.target_command.split().0.is_empty() {
            refuse("target_command", "must name a program")
        } else if self.env.keys().any(bad_name) {
            refuse("env", "has a name that is empty or holds `=` or NUL")
        } else if self.stream().is_empty() {
            refuse("stream", "must not be empty")
        } else if self.schema.as_ref().is_some_and(|schema| !has_properties(schema)) {
            refuse("schema", "must have `properties`, from which a target takes its columns")
        } else if self.timeout().is_zero() {
            refuse("flush_timeout_secs", "must be a positive number of seconds")
        } else if self.write_mode == WriteMode::Delete {
            refuse("write_mode: delete", NO_DELETES)
        } else if self.delete_marker.is_some() {
            refuse("delete_marker", NO_DELETES)
        } else if self.rollback.is_some() {
            refuse("rollback", "is refused: what a Singer target has written cannot be taken back")
        } else if upsert && self.key.is_empty() {
            refuse("key", "must name a column under `write_mode: upsert`")
        } else if upsert && self.key_properties().is_empty() {
            refuse("key_properties", "must not be empty under `write_mode: upsert`")
        } else {
            Ok(())
        }
    }

    pub(super) fn stream(&self) -> &str {
        self.stream.as_deref().unwrap_or("faucet")
    }

    pub(super) fn key_properties(&self) -> &[String] {
        match &self.key_properties {
            Some(given) => given,
            None if self.write_mode == WriteMode::Upsert => &self.key,
            None => &[],
        }
    }

    /// Zero for a value that is no duration, which `validate` refuses.
    pub(super) fn timeout(&self) -> Duration {
        Duration::try_from_secs_f64(self.flush_timeout_secs).unwrap_or_default()
    }
}

impl fmt::Debug for SingerSinkConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SingerSinkConfig")
            .field("program", &self.target_command.split().0)
            .field("target_config_keys", &Vec::from_iter(self.target_config.keys()))
            .field("env_names", &self.env.keys())
            .field("inherit_env", &self.inherit_env)
            .field("stream", &self.stream())
            .field("key_properties", &self.key_properties())
            .field("flush_on", &self.flush_on)
            .field("flush_timeout_secs", &self.flush_timeout_secs)
            .field("write_mode", &self.write_mode)
            .finish_non_exhaustive()
    }
}

impl TargetCommand {
    /// The program and its leading arguments.
    pub(super) fn split(&self) -> (&str, &[String]) {
        match self {
            Self::Program(program) => (program, &[]),
            Self::Words(words) => match words.split_first() {
                Some((program, arguments)) => (program, arguments),
                None => ("", &[]),
            },
        }
    }
}

impl InheritEnv {
    pub(super) fn passes(&self, name: &std::ffi::OsStr) -> bool {
        const BASELINE: [&str; 5] = ["PATH", "HOME", "LANG", "LC_ALL", "TMPDIR"];
        BASELINE.iter().any(|known| name == *known)
            || match self {
                Self::All(all) => *all,
                Self::Named(names) => names.iter().any(|known| name == known.as_str()),
            }
    }
}

impl Default for InheritEnv {
    fn default() -> Self {
        Self::All(true)
    }
}

fn has_properties(schema: &Map<String, Value>) -> bool {
    schema.get("properties").and_then(Value::as_object).is_some_and(|properties| !properties.is_empty())
}

fn default_timeout() -> f64 {
    600.0
}

fn null_as_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

// serde's own type errors quote the offending value, which in these two may be a secret.

fn secret_object<'de, D: Deserializer<'de>>(from: D) -> Result<Map<String, Value>, D::Error> {
    match Value::deserialize(from)? {
        Value::Null => Ok(Map::new()),
        Value::Object(object) => Ok(object),
        _ => Err(D::Error::custom("`target_config` must be a mapping")),
    }
}

fn secret_strings<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    null_as_default(Value::deserialize(from)?).map_err(|_| D::Error::custom("`env` must map names to strings"))
}
