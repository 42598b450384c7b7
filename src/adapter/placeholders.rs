//! The `{names}` of an adapter file, and the program that they make for a run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::child::Program;
use crate::scenario::syntax::Short;
use crate::scenario::{Config, Feature};
use crate::template;

pub const NAMES: [&str; 10] = [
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
];

pub type Word = Short<String, Conditional>;

/// Arguments for the runs whose config uses a feature, or does not.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditional {
    pub when: Option<Feature>,
    pub unless: Option<Feature>,
    pub args: Vec<String>,
}

#[derive(Clone)]
pub struct Template {
    pub words: Vec<Word>,
    pub env: BTreeMap<String, String>,
    /// The adapter file's folder.
    pub dir: String,
}

impl Template {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let words = self.words.iter().flat_map(|word| match word {
            Short::Bare(text) => std::slice::from_ref(text),
            Short::Keys(conditional) => &conditional.args,
        });
        words.chain(self.env.values())
    }

    pub fn uses(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.texts().flat_map(|text| template::placeholders(text)).any(is_wanted)
    }

    pub fn program(&self, config: &Config, input: &Path) -> Program {
        let uses = |feature| config.features().any(|used| used == feature);
        let chosen = self.words.iter().flat_map(|word| match word {
            Short::Bare(text) => std::slice::from_ref(text),
            Short::Keys(Conditional { when, unless, args }) if when.is_none_or(uses) && !unless.is_some_and(uses) => {
                args
            }
            Short::Keys(_) => &[],
        });
        Program {
            words: chosen.map(|word| self.fill(word, config, input)).collect(),
            env: self.env.iter().map(|(name, value)| (name.clone(), self.fill(value, config, input))).collect(),
        }
    }

    /// Another program of the same adapter, which belongs to no run.
    pub fn plain(&self, words: &[String]) -> Program {
        Self { words: words.iter().cloned().map(Short::Bare).collect(), ..self.clone() }
            .program(&Config::default(), Path::new(""))
    }

    pub fn fill(&self, text: &str, config: &Config, input: &Path) -> String {
        let output = Path::new(config.path());
        template::fill(text, |name| {
            Some(match name {
                "dir" => self.dir.clone(),
                "input" => input.display().to_string(),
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
