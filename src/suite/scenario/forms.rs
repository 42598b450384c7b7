//! Texts and files as a scenario writes them. The comments here become the JSON Schema's descriptions.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::model::Mentions;

pub type FileForms = IndexMap<String, Option<FileForm>>;
pub type FilesSchema = std::collections::BTreeMap<String, Option<FileForm>>;
pub type Failure = Short<bool, Mentions>;
pub type Text = Short<Pieces, Box<Part>>;
pub type FileForm = Short<Pieces, Box<FileKeys>>;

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
