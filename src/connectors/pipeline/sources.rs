//! The sources that a pipeline can name.

use std::path::{Path, PathBuf};

use faucet_core::Source;
use serde_json::Value;

use super::settings;
use super::spellings;
use crate::common::yaml::Mistake;
#[cfg(feature = "sftp")]
use crate::connectors::source::SftpSourceConfig;
use crate::connectors::source::{Connector, CsvSourceConfig, FileSourceConfig, Reads, SourceError};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a run has only one")]
pub enum SourceConfig {
    Csv(CsvSourceConfig),
    File(FileSourceConfig),
    #[cfg(feature = "sftp")]
    Sftp(SftpSourceConfig),
}

impl SourceConfig {
    pub fn schemas() -> Vec<(&'static str, Value)> {
        vec![
            ("csv", settings::schema::<CsvSourceConfig>()),
            ("file", settings::schema::<FileSourceConfig>()),
            #[cfg(feature = "sftp")]
            ("sftp", settings::schema::<SftpSourceConfig>()),
        ]
    }

    /// A mistake's place starts with `type` or `config`.
    pub fn parse(kind: &str, config: Value) -> Result<Self, Mistake> {
        let parsed = match kind {
            "csv" if spellings::is_dotted(&config) => checked(spellings::undotted(&config)).map(Self::Csv),
            "csv" => checked(config).map(Self::Csv),
            "file" => checked(config).map(Self::File),
            #[cfg(feature = "sftp")]
            "sftp" => {
                let mut config = config;
                config.as_object_mut().map(spellings::from_faucet_sftp);
                checked(config).map(Self::Sftp)
            }
            #[cfg(not(feature = "sftp"))]
            "sftp" => return Err(Mistake::new(crate::connectors::source::Problem::NotBuiltIn("sftp")).under("type")),
            _ => {
                let advice = "to write another source's records to CSV, use sinkspec::CsvSink as a library in a faucet_core::Pipeline";
                return Err(Mistake::new(format!("there is no source `{kind}`, only csv, file and sftp; {advice}"))
                    .under("type"));
            }
        };
        parsed.map_err(|mistake| mistake.under("config"))
    }

    pub fn build(&self) -> Result<Box<dyn Source>, SourceError> {
        Ok(match self.clone() {
            Self::Csv(config) => Box::new(Connector::new(config)?),
            Self::File(config) => Box::new(Connector::new(config)?),
            #[cfg(feature = "sftp")]
            Self::Sftp(config) => Box::new(Connector::new(config)?),
        })
    }

    pub fn is_resumed_by(&self, bookmark: &Value) -> bool {
        if let Self::Csv(config) = self { config.is_resumed_by(bookmark) } else { true }
    }

    /// For an output that is added to, which an empty file cannot harm.
    pub fn allow_empty(&mut self) {
        match self {
            Self::Csv(config) => config.allow_empty = true,
            Self::File(config) => config.read.allow_empty = true,
            #[cfg(feature = "sftp")]
            Self::Sftp(config) => config.read.allow_empty = true,
        }
    }

    pub fn checkpoint_records(&mut self) -> Option<&mut u64> {
        match self {
            Self::Csv(config) => Some(&mut config.checkpoint_records),
            Self::File(config) => Some(&mut config.checkpoint_records),
            #[cfg(feature = "sftp")]
            Self::Sftp(_) => None,
        }
    }

    /// `None` if the source keeps no bookmark.
    pub fn state_key(&self) -> Option<String> {
        match self {
            Self::Csv(config) => config.state_key(),
            Self::File(config) => config.state_key(),
            #[cfg(feature = "sftp")]
            Self::Sftp(_) => None,
        }
    }

    pub fn follows(&self) -> bool {
        matches!(self, Self::Csv(config) if config.follow)
    }

    /// The files that it deletes or moves once their rows are safe.
    pub fn inputs_to_clear(&self) -> Vec<PathBuf> {
        match self {
            Self::Csv(config) if config.delete_after_read || config.move_after_read => {
                config.paths().map(PathBuf::from).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it reads something that cannot be read a second time.
    pub fn is_pipe(&self) -> bool {
        let is_pipe = |path: &str| Path::new(path).metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        match self {
            Self::Csv(config) => config.paths().any(is_pipe),
            Self::File(config) => is_pipe(&config.path),
            #[cfg(feature = "sftp")]
            Self::Sftp(_) => false,
        }
    }
}

fn checked<C: Reads + serde::de::DeserializeOwned>(settings: Value) -> Result<C, Mistake> {
    let config: C = settings::parse(settings)?;
    config.validate().map(|()| config).map_err(Mistake::new)
}
