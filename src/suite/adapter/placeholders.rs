//! The `{names}` of an adapter file, and the program that they make for a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::child::Program;
use super::{braces, columns};
use crate::common::{json, yaml};
use crate::suite::scenario::{Config, Feature};

pub const NAMES: [&str; 13] = [
    "dir",
    "input",
    "output",
    "output_dir",
    "output_name",
    "output_stem",
    "delimiter",
    "delimiter_byte",
    "compression",
    "config",
    "columns",
    "columns_json",
    "schema",
];

/// Those that tell of a run's records, which only a one-shot tool is given all at once.
pub const OF_RECORDS: [&str; 4] = ["input", "columns", "columns_json", "schema"];

/// The values of those.
#[derive(Default)]
pub struct Records {
    pub input: PathBuf,
    pub schema: PathBuf,
    pub columns: IndexSet<String>,
}

/// An argument. YAML's numbers and booleans count as their text, and so does an unquoted `{input}`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct Argument(pub String);

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub enum Word {
    Always(Argument),
    Sometimes(Conditional),
}

/// Arguments for the runs whose config uses a feature, or does not.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditional {
    when: Option<Feature>,
    unless: Option<Feature>,
    args: Vec<Argument>,
}

impl TryFrom<Box<RawValue>> for Argument {
    type Error = &'static str;

    fn try_from(raw: Box<RawValue>) -> Result<Self, Self::Error> {
        let text = raw.get();
        let placeholder =
            || NAMES.iter().find(|name| text == format!("{{\"{name}\":null}}")).map(|name| format!("{{{name}}}"));
        let scalar = || (!text.starts_with(['[', '{']) && text != "null").then(|| text.to_owned());
        json::string(text)
            .or_else(placeholder)
            .or_else(scalar)
            .map(Self)
            .ok_or("an argument must be text: put it in quotes")
    }
}

impl TryFrom<Box<RawValue>> for Word {
    type Error = String;

    fn try_from(raw: Box<RawValue>) -> Result<Self, String> {
        match Argument::try_from(raw.clone()) {
            Err(_) if raw.get().starts_with('{') => {
                yaml::from_json(raw.get()).map(Self::Sometimes).map_err(|mistake| mistake.cause)
            }
            argument => Ok(Self::Always(argument?)),
        }
    }
}

impl Word {
    /// With no config, every argument that it may give.
    fn arguments(&self, config: Option<&Config>) -> &[Argument] {
        let uses = |feature| config.map(|config| config.uses(feature));
        match self {
            Self::Always(argument) => std::slice::from_ref(argument),
            Self::Sometimes(Conditional { when, unless, args }) => {
                if when.and_then(uses) == Some(false) || unless.and_then(uses) == Some(true) { &[] } else { args }
            }
        }
    }
}

#[derive(Clone)]
pub struct Template {
    pub words: Vec<Word>,
    pub env: BTreeMap<String, Argument>,
    /// The adapter file's folder.
    pub dir: String,
}

impl Template {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.words.iter().flat_map(|word| word.arguments(None)).chain(self.env.values()).map(|argument| &argument.0)
    }

    pub fn uses(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.texts().flat_map(|text| braces::names(text)).any(is_wanted)
    }

    pub fn program(&self, config: &Config, records: &Records) -> Program {
        let chosen = self.words.iter().flat_map(|word| word.arguments(Some(config)));
        Program {
            words: chosen.map(|word| self.fill(&word.0, config, records)).collect(),
            env: self.env.iter().map(|(name, value)| (name.clone(), self.fill(&value.0, config, records))).collect(),
        }
    }

    /// Another program of the same adapter, which belongs to no run.
    pub fn plain(&self, words: &[Argument]) -> Program {
        Self { words: words.iter().cloned().map(Word::Always).collect(), ..self.clone() }
            .program(&Config::default(), &Records::default())
    }

    pub fn fill(&self, text: &str, config: &Config, records: &Records) -> String {
        let output = Path::new(config.path());
        braces::fill(text, |name| {
            Some(match name {
                "dir" => self.dir.clone(),
                "input" => records.input.display().to_string(),
                "schema" => records.schema.display().to_string(),
                "columns" => columns::as_csv(&records.columns),
                "columns_json" => columns::as_json(&records.columns),
                "output" => output.display().to_string(),
                "output_dir" => output.parent()?.display().to_string(),
                "output_name" => output.file_name()?.display().to_string(),
                "output_stem" => output.file_stem()?.display().to_string(),
                "delimiter" => char::from(delimiter_byte(config)?).to_string(),
                "delimiter_byte" => delimiter_byte(config)?.to_string(),
                "compression" => config.codec().name().to_owned(),
                "config" => serde_json::to_string(&config.0).ok()?,
                _ => return None,
            })
        })
    }
}

/// As configured, even if the sink ought to refuse it.
pub fn delimiter_byte(config: &Config) -> Option<u8> {
    config.delimiter().or_else(|| config.0.get("delimiter")?.as_u64()?.try_into().ok())
}

/// A delimiter that no argument or JSON string can spell as one byte.
pub fn has_unspellable_delimiter(config: &Config) -> bool {
    !matches!(delimiter_byte(config), Some(1..128))
}
