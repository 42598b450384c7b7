use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type Features = BTreeSet<Feature>;

macro_rules! features {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// An optional behaviour. A scenario that needs one is played only to adapters that declare it.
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
    ExactNumbers "exact_numbers" "Keeps numbers that neither a 64-bit integer nor a double holds",
    Concurrent "concurrent" "Several batches at once on one sink",
    AtomicReplace "atomic_replace" "The old file stays whole until the new one replaces it",
    CrashRecovery "crash_recovery" "The next run clears what a crash or a full disk left",
    Locking "locking" "Refuses a second writer on the same path",
    Columns "columns" "The `columns` key",
    Spreadsheet "spreadsheet" "The `spreadsheet` key",
    ConfigValidation "config_validation" "Reads its own config: refuses unknown keys and bad values, takes a delimiter as text",
    SingerBridge "singer_bridge" "The `singer` key: it is a bridge to Singer targets",
    Encoding "encoding" "The `encoding` key, and for a source, UTF-16 with a byte order mark",
    Rolling "rolling" "The `rolling` key: a series of files in a folder",
    Sink "sink" "It is a sink. This goes without saying, unless it also declares a source or `pipeline`",
    CsvSource "csv_source" "It is a CSV source",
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
    FileSource "file_source" "It is a source of local files",
    Sidecars "sidecars" "A file source knows the reference sink's unfinished files",
    HttpSource "http_source" "A file source reads a URL",
    SftpSource "sftp_source" "It is an SFTP source",
    Xml "xml" "A source reads XML",
    Excel "excel" "A source reads Excel workbooks",
    Avro "avro" "A source reads Avro",
    Orc "orc" "A source reads ORC",
    Parquet "parquet" "A source reads Parquet",
    Encryption "encryption" "A source decrypts sealed files",
    Pipeline "pipeline" "It runs pipelines",
}

impl Feature {
    /// Those that make an implementation something other than a sink.
    pub(crate) const ROLES: [Self; 5] =
        [Self::CsvSource, Self::FileSource, Self::HttpSource, Self::SftpSource, Self::Pipeline];

    /// Whether this build's reference has it.
    pub(crate) fn is_built_in(self) -> bool {
        let optional = [
            (Self::SftpSource, cfg!(feature = "sftp")),
            (Self::Xml, cfg!(feature = "xml")),
            (Self::Excel, cfg!(feature = "excel")),
            (Self::Avro, cfg!(feature = "avro")),
            (Self::Orc, cfg!(feature = "orc")),
            (Self::Parquet, cfg!(feature = "parquet")),
            (Self::Encryption, cfg!(feature = "encryption")),
            // Its scenarios are shell scripts.
            (Self::SingerBridge, cfg!(unix)),
        ];
        !optional.contains(&(self, false))
    }
}
