//! Sources that read records from files, as `faucet_core::Source`s. They know nothing of the suite.
//!
//! A source's blocking code runs on a thread of its own and makes batches, which `feed` turns into
//! pages. `format` reads one file, `files` reads a listing, and `offsets` is the resumable CSV source.

pub(crate) mod batch;
mod bookmark;
mod connector;
mod csv;
mod error;
pub(crate) mod feed;
pub(crate) mod files;
pub(crate) mod format;
pub(crate) mod input;
mod offsets;
mod secret;
#[cfg(feature = "sftp")]
mod sftp;
pub(crate) mod weight;

#[cfg(feature = "cli")]
pub(crate) use self::bookmark::key_part;
pub use self::connector::Connector;
pub(crate) use self::connector::Reads;
pub use self::csv::CsvOptions;
pub use self::error::{Problem, SourceError};
pub use self::files::{Dataset, Encryption, FileSourceConfig, Incremental, NewBy};
pub use self::format::{AvroOptions, ExcelOptions, Format, Projection, ReadOptions, XmlOptions};
pub use self::offsets::CsvSourceConfig;
pub use self::secret::Secret;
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

/// Low enough that a quote which never closes cannot fill memory.
pub(crate) const DEFAULT_ROW_LIMIT: u64 = 256 << 20;

/// A default for serde.
fn number<const N: u64>() -> u64 {
    N
}

/// For the settings in which 0 means no limit.
fn or_unlimited(count: u64) -> usize {
    usize::try_from(count).ok().filter(|count| *count > 0).unwrap_or(usize::MAX)
}
