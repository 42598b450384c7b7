use faucet_core::compression::CompressionConfig;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::connectors::source::{CsvOptions, Problem, input};

/// How a file's bytes are laid out.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// By each file's extension
    Auto,
    /// One JSON value a line: .jsonl, .ndjson
    #[serde(alias = "jsonl", alias = "ndjson")]
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    JsonLines,
    /// An array of records, or a lone one: .json
    #[serde(alias = "json")]
    #[cfg_attr(feature = "cli", value(alias = "json"))]
    JsonArray,
    /// One record a file, with `path` and `content`: .txt
    RawText,
    /// .csv, .tsv, .tab
    Csv,
    /// .xml
    Xml,
    /// An Excel workbook: .xlsx, .xlsm
    #[serde(alias = "excel")]
    Xlsx,
    /// .avro
    Avro,
    /// .orc
    Orc,
    /// .parquet
    Parquet,
}

impl Format {
    /// As the setting `format` spells it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::JsonLines => "json_lines",
            Self::JsonArray => "json_array",
            Self::RawText => "raw_text",
            Self::Csv => "csv",
            Self::Xml => "xml",
            Self::Xlsx => "xlsx",
            Self::Avro => "avro",
            Self::Orc => "orc",
            Self::Parquet => "parquet",
        }
    }

    /// What a name's extension stands for, in any letter case and before any compression suffix.
    pub fn of_name(name: &str) -> Option<Self> {
        Some(match &*input::extension(name).0 {
            "jsonl" | "ndjson" => Self::JsonLines,
            "json" => Self::JsonArray,
            "txt" => Self::RawText,
            "csv" | "tsv" | "tab" => Self::Csv,
            "xml" => Self::Xml,
            "xlsx" | "xlsm" => Self::Xlsx,
            "avro" => Self::Avro,
            "orc" => Self::Orc,
            "parquet" => Self::Parquet,
            _ => return None,
        })
    }
}

/// How files are read, wherever they are.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The default is `auto` for the file source, and `json_lines` for SFTP.
    pub format: Option<Format>,
    /// The default, `auto`, recognises gzip and zstd.
    pub compression: CompressionConfig,
    /// Refuse a listed file whose extension names no format, instead of skipping it with a warning.
    pub strict: bool,
    /// Succeed if every file is empty, although that empties an output which is replaced. `run` and `convert` turn it
    /// on for an output that is added to.
    pub allow_empty: bool,
    /// Records in a page; 0 for a page a file. The default is 1,000.
    pub batch_size: u64,
    /// How many files are opened ahead of the one being read. The default is 4.
    pub concurrency: usize,
    /// The largest file once decompressed. JSON Lines and CSV may be any size, and it bounds one row; plain local
    /// Avro, ORC and Parquet may too. The default is 2 GiB for a file, and 256 MiB for a row.
    pub max_object_bytes: Option<u64>,
    /// The most that a workbook's parts, or one page of Excel or Avro records, may expand to. The default, 0, is
    /// 64 times `max_object_bytes` and at most 16 GiB.
    pub max_decoded_bytes: u64,
    pub csv: CsvOptions,
    pub json: JsonOptions,
    pub excel: ExcelOptions,
    pub xml: XmlOptions,
    pub avro: AvroOptions,
    pub orc: Projection,
    pub parquet: Projection,
}

/// Where a JSON document has its records.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct JsonOptions {
    /// A JSON Pointer to their array, such as `/data`. Empty text stands for the whole document, which is also the
    /// default, except that an object that may only wrap an array of records is then refused.
    pub pointer: Option<String>,
}

/// Which table of a workbook to read.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExcelOptions {
    /// A sheet's name, or else its number from 0, or `*` for all that are visible. The default is the one visible
    /// sheet that has data.
    pub sheet: Option<String>,
    /// The row of names, from 0. If it is empty, the next one that is not.
    pub header_row: u32,
    /// Skip a title that is set off from the table, and refuse a first row that may be one. The default is true.
    pub detect_title: bool,
    /// Skip a row that repeats the header, or if false, read it as a record. By default it is refused.
    pub ignore_repeated_headers: Option<bool>,
}

impl Default for ExcelOptions {
    fn default() -> Self {
        Self { sheet: None, header_row: 0, detect_title: true, ignore_repeated_headers: None }
    }
}

/// Which elements are records.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct XmlOptions {
    /// Their name, at any depth. The default is `record`, or else the one name that the root's children have, looking
    /// past elements that only wrap others.
    pub record_element: Option<String>,
    /// Accepted so that one block can serve a reader and a writer. It has no effect.
    pub root_element: Option<String>,
}

/// How to read Avro.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AvroOptions {
    /// A reader schema, which every file is resolved against.
    pub schema: Option<Value>,
    /// Accepted so that one block can serve a reader and a writer. Each file states its own.
    pub codec: Option<String>,
}

/// Which columns to read.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Projection {
    /// Top-level names. They keep the file's order. The default is all.
    pub columns: Option<Vec<String>>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            compression: CompressionConfig::Auto,
            strict: false,
            allow_empty: false,
            batch_size: 1000,
            concurrency: 4,
            max_object_bytes: None,
            max_decoded_bytes: 0,
            csv: CsvOptions::default(),
            json: JsonOptions::default(),
            excel: ExcelOptions::default(),
            xml: XmlOptions::default(),
            avro: AvroOptions::default(),
            orc: Projection::default(),
            parquet: Projection::default(),
        }
    }
}

impl ReadOptions {
    pub(in crate::connectors::source) fn validate(&self) -> Result<(), Problem> {
        let is_empty = |projection: &Projection| projection.columns.as_ref().is_some_and(Vec::is_empty);
        let cause = match self {
            _ if is_empty(&self.orc) || is_empty(&self.parquet) => "`columns` is empty",
            Self { max_object_bytes: Some(0), .. } => "`max_object_bytes` must be at least 1",
            Self { concurrency: 257.., .. } => "`concurrency` is at most 256",
            _ => return self.csv.validate(),
        };
        Err(Problem::Config(cause.into()))
    }

    pub(in crate::connectors::source) fn file_limit(&self) -> u64 {
        self.max_object_bytes.unwrap_or(2 << 30)
    }

    pub(in crate::connectors::source) fn row_limit(&self) -> u64 {
        self.max_object_bytes.unwrap_or(crate::connectors::source::DEFAULT_ROW_LIMIT)
    }

    pub(super) fn decoded_limit(&self) -> u64 {
        match self.max_decoded_bytes {
            0 => self.file_limit().saturating_mul(64).min(16 << 30),
            limit => limit,
        }
    }
}
