use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::role::Role;
use crate::common::yaml;

pub type Features = BTreeSet<Feature>;

macro_rules! features {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// An optional setting or call. A scenario that needs one is played only to adapters that declare it.
        #[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, Ord, PartialEq, PartialOrd, Serialize)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }
    };
}

features! {
    Delimiter "delimiter" "A delimiter other than the comma",
    NoHeaders "no_headers" "`write_headers: false`",
    Append "append" "`append: true`",
    Flush "flush" "A flush in mid-run, and writes after it",
    Warn "warn" "Drops a late field, with a warning",
    Error "error" "Refuses a batch that has a late field",
    Widen "widen" "Makes a late field a new column",
    Gzip "gzip" "gzip output",
    Zstd "zstd" "zstd output",
    ExactNumbers "exact_numbers" "Keeps numbers that neither a 64-bit integer nor a double holds, where others may refuse them",
    Concurrent "concurrent" "Several batches at once on one sink",
    AtomicReplace "atomic_replace" "The old file stays whole until the new one replaces it",
    CrashRecovery "crash_recovery" "The next run clears what a crash or a full disk left",
    Durable "durable" "What the sink confirms survives a power cut",
    Locking "locking" "Refuses a second writer on the same path",
    Columns "columns" "The `columns` key",
    Spreadsheet "spreadsheet" "The `spreadsheet` key",
    ConfigValidation "config_validation" "Reads its own config: refuses unknown keys and bad values, takes a delimiter as text",
    SingerBridge "singer_bridge" "The `singer` key: it is a bridge to Singer targets",
    Encoding "encoding" "The `encoding` key, and for a source, UTF-16 with a byte order mark",
    Rolling "rolling" "The `rolling` key: a series of files in a folder",
    DialectDetection "dialect_detection" "A source recognises the delimiter, and notices a title",
    FileList "file_list" "A source takes several files, with `;` between them",
    Quote "quote" "The `quote` key",
    Trim "trim" "The `trim` key",
    BlankLines "blank_lines" "The `ignore_blank_lines` and `ignore_empty_rows` keys",
    SkipLines "skip_lines" "The `skip_lines` key",
    Flexible "flexible" "The `flexible` key",
    SizeLimit "size_limit" "A CSV source's `max_object_bytes`",
    Metadata "metadata" "The `metadata`, `key_field` and `topic` keys",
    Offsets "offsets" "A CSV source resumes inside a file",
    Follow "follow" "A CSV source waits for more rows",
    AfterRead "after_read" "A CSV source deletes or moves what it has read",
    Sidecars "sidecars" "A file source knows the reference sink's unfinished files",
    Xml "xml" "A source reads XML",
    Excel "excel" "A source reads Excel workbooks",
    Avro "avro" "A source reads Avro",
    Orc "orc" "A source reads ORC",
    Parquet "parquet" "A source reads Parquet",
    Encryption "encryption" "A source decrypts sealed files",
}

impl Feature {
    /// Whether this build's reference has it.
    pub(crate) fn is_built_in(self) -> bool {
        match self {
            Self::Xml => cfg!(feature = "xml"),
            Self::Excel => cfg!(feature = "excel"),
            Self::Avro => cfg!(feature = "avro"),
            Self::Orc => cfg!(feature = "orc"),
            Self::Parquet => cfg!(feature = "parquet"),
            Self::Encryption => cfg!(feature = "encryption"),
            // Its scenarios are shell scripts.
            Self::SingerBridge => cfg!(unix),
            _ => true,
        }
    }
}

/// One word of an adapter file's `features`, where roles and features share a list.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub enum Declaration {
    Role(Role),
    Feature(Feature),
}

impl Declaration {
    /// Each with its name and meaning.
    pub fn all() -> impl Iterator<Item = (Self, &'static str, &'static str)> {
        let features = Feature::ALL.iter().map(|feature| (Self::Feature(*feature), feature.name(), feature.meaning()));
        features.chain(Role::DECLARABLE.map(|(role, name, meaning)| (Self::Role(role), name, meaning)))
    }
}

impl TryFrom<String> for Declaration {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match Self::all().find(|(_, name, _)| name.eq_ignore_ascii_case(word.trim())) {
            Some((declaration, ..)) => Ok(declaration),
            None => {
                let hint = yaml::suggestion(&word, Self::all().map(|(_, name, _)| name));
                Err(format!("unknown name `{word}`{hint}"))
            }
        }
    }
}

/// What an implementation says that it is, and can do.
#[derive(Clone, Debug)]
pub struct Declared {
    /// Never empty.
    pub roles: BTreeSet<Role>,
    pub features: Features,
}

impl Declared {
    pub fn new(role: Role, features: Features) -> Self {
        Self { roles: [role.as_declared()].into(), features }
    }
}

/// A list with no role in it declares a sink.
impl FromIterator<Declaration> for Declared {
    fn from_iter<I: IntoIterator<Item = Declaration>>(declarations: I) -> Self {
        let mut declared = Self { roles: BTreeSet::new(), features: Features::new() };
        for declaration in declarations {
            match declaration {
                Declaration::Role(role) => declared.roles.insert(role),
                Declaration::Feature(feature) => declared.features.insert(feature),
            };
        }
        if declared.roles.is_empty() {
            declared.roles.insert(Role::Sink);
        }
        declared
    }
}
