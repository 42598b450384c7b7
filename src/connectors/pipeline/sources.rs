//! The sources that a pipeline can name.

use std::path::Path;

use faucet_core::Source;
use serde_json::Value;

use super::settings::{self, Mistake};
use super::spellings;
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

    pub fn checkpoint_records(&mut self) -> Option<&mut u64> {
        match self {
            Self::Csv(config) => Some(&mut config.checkpoint_records),
            Self::File(config) => Some(&mut config.checkpoint_records),
            #[cfg(feature = "sftp")]
            Self::Sftp(_) => None,
        }
    }

    /// Fails if the source would read the file that the sink writes, or a part in the folder that it fills.
    pub fn check_apart_from(&self, output: &str) -> Result<(), String> {
        // Comparing would open it, and opening a FIFO waits. The sink refuses whatever is no file.
        if Path::new(output).metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Ok(());
        }
        let inputs: Vec<String> = match self {
            Self::Csv(config) => config.paths().filter(|_| !Path::new(output).is_dir()).map(String::from).collect(),
            Self::File(config) if Path::new(output).exists() => config.local_files(),
            _ => Vec::new(),
        };
        let is_output = |path: &Path| same_file::is_same_file(path, output).unwrap_or(false);
        let is_written = |path: &&String| {
            std::path::absolute(path).is_ok_and(|path| path.is_file() && path.ancestors().take(2).any(is_output))
        };
        inputs
            .iter()
            .find(is_written)
            .map_or(Ok(()), |path| Err(format!("{path}: the input and the output are the same file")))
    }
}

fn checked<C: Reads + serde::de::DeserializeOwned>(settings: Value) -> Result<C, Mistake> {
    let config: C = settings::parse(settings)?;
    config.validate().map(|()| config).map_err(Mistake::new)
}
