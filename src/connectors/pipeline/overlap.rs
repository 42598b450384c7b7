//! Keeps a run from reading its own output, or that of an earlier run.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use same_file::Handle;

use super::paths::real;
use super::sinks::SinkConfig;
use super::sources::SourceConfig;
use super::stdout;
use crate::connectors::output::place::STDOUT;
use crate::connectors::source::files::local::WILDCARDS;
use crate::connectors::source::{FileSourceConfig, Format};

#[derive(Debug, thiserror::Error)]
pub enum Overlap {
    #[error("{0}: the input and the output are the same file")]
    SameFile(String),
    #[error(
        "{output} would be among the files of {input}, so the next run would read its rows again; write it elsewhere, or \
         give the source a glob that leaves it out"
    )]
    WouldBeRead { output: String, input: String },
}

impl SourceConfig {
    /// Fails if it would now read the file at `output`, which may be `-` for what stdout is redirected to.
    pub fn check_apart_from(&self, output: &str) -> Result<(), Overlap> {
        let output = if output == STDOUT { stdout::file() } else { regular_file(output) };
        let Some(output) = output else { return Ok(()) };
        let inputs = match self {
            Self::Csv(config) => config.paths().map(String::from).collect(),
            Self::File(config) => config.local_files(),
            #[cfg(feature = "sftp")]
            Self::Sftp(_) => Vec::new(),
        };
        match inputs.into_iter().find(|input| regular_file(input).is_some_and(|input| input == output)) {
            Some(input) => Err(Overlap::SameFile(input)),
            None => Ok(()),
        }
    }
}

/// Also fails if the source would read the output once it exists. By then the output may have another name, such as
/// the next day's, and nothing would tell the old one from an input.
pub fn check_pipeline(source: &SourceConfig, sink: &SinkConfig) -> Result<(), Overlap> {
    source.check_apart_from(if sink.is_stdout() { STDOUT } else { sink.path().unwrap_or_default() })?;
    let Some(output) = sink.typical_file() else { return Ok(()) };
    let input = match source {
        SourceConfig::Csv(config) => config.paths().find(|input| real(Path::new(input)) == real(&output)),
        SourceConfig::File(config) if would_list(config, &real(&output)) => Some(config.path.as_str()),
        _ => None,
    };
    match input {
        Some(input) => Err(Overlap::WouldBeRead { output: output.display().to_string(), input: input.to_owned() }),
        None => Ok(()),
    }
}

/// Opening a pipe would wait for its other end.
fn regular_file(path: &str) -> Option<Handle> {
    if Path::new(path).is_file() { Handle::from_path(path).ok() } else { None }
}

fn would_list(config: &FileSourceConfig, file: &Path) -> bool {
    let has_format = config.read.strict
        || config.read.format.is_some_and(|format| format != Format::Auto)
        || Format::of_name(&file.to_string_lossy()).is_some();
    if config.is_url() || !has_format {
        return false;
    }
    let (root, pattern): (PathBuf, &str) = match config.path.find(WILDCARDS) {
        Some(wildcard) if !Path::new(&config.path).exists() => {
            let (root, pattern) = config.path.split_at(config.path[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
            (Path::new(".").join(root), pattern)
        }
        _ => (config.path.clone().into(), if config.recursive { "**" } else { "*" }),
    };
    let Ok(glob) = GlobBuilder::new(pattern).literal_separator(true).build() else { return false };
    file.strip_prefix(real(&root)).is_ok_and(|inside| glob.compile_matcher().is_match(inside))
}
