//! Sources that read records from files, as `faucet_core::Source`s. They know nothing of the suite.
//!
//! A source's blocking code runs on a thread of its own and makes batches, which `feed` turns into
//! pages. `format` reads one file, `files` reads a listing, `offsets` is the resumable CSV source, and
//! `changes` keeps the place in files for both.

pub(crate) mod batch;
mod bookmark;
mod changes;
mod connector;
mod csv;
mod error;
pub(crate) mod feed;
pub(crate) mod files;
pub(crate) mod format;
pub(crate) mod input;
mod names;
mod offsets;
mod secret;
mod settings;
#[cfg(feature = "sftp")]
mod sftp;
mod signature;
mod title;
pub(crate) mod weight;

#[cfg(feature = "cli")]
pub(crate) use self::bookmark::key_part;
pub use self::changes::OnRewrite;
pub use self::connector::Connector;
pub(crate) use self::connector::Reads;
pub use self::csv::CsvOptions;
pub use self::error::{Problem, SourceError};
pub use self::files::{Dataset, Encryption, FileSourceConfig, Incremental, NewBy};
pub use self::format::{AvroOptions, ExcelOptions, Format, JsonOptions, Projection, ReadOptions, XmlOptions};
pub use self::offsets::CsvSourceConfig;
pub use self::secret::Secret;
pub(crate) use self::settings::DEFAULT_ROW_LIMIT;
use self::settings::{number, or_unlimited};
#[cfg(feature = "sftp")]
pub use self::sftp::{HostKeyPolicy, KnownHosts, SftpSourceConfig};

/// Reads CSV files, and resumes inside them, as `spec/csv-source.md` lays down.
///
/// ```
/// use faucet_core::{Source, json};
/// use sinkspec::source::{CsvSource, CsvSourceConfig};
///
/// # tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("in.csv").display().to_string();
/// std::fs::write(&path, "id;price\r\n007;1,50\r\n")?;
/// let source = CsvSource::new(CsvSourceConfig::new(&path))?;
/// assert_eq!(source.fetch_all().await?, [json!({"id": "007", "price": "1,50"})]);
/// # Ok::<(), Box<dyn std::error::Error>>(()) })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type CsvSource = Connector<CsvSourceConfig>;
/// Reads a file, folder, glob or URL in any format, as `spec/file-source.md` lays down.
pub type FileSource = Connector<FileSourceConfig>;
/// Reads a file or folder on an SFTP server, as `spec/file-source.md` lays down.
#[cfg(feature = "sftp")]
pub type SftpSource = Connector<SftpSourceConfig>;
