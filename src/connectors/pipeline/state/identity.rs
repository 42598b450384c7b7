//! Which pipeline a bookmark belongs to.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::connectors::pipeline::paths::{is_same_place, real};

/// It is stored, so it holds no secret: see `docs/pipelines.md`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Identity {
    /// The pipeline's, or each connector's, sorted.
    pub names: Vec<String>,
    /// The source's type, and for a URL its state key.
    pub source: String,
    /// The file source's path. The CSV source has none, so that its list of files can change.
    pub input: Option<PathBuf>,
    /// The kind of sink, and for a Singer target a checksum of its stream.
    pub sink: String,
    pub output: Option<PathBuf>,
    /// The sink's path as written, if it has variables. It is one sink whatever their values, as with a date.
    pub template: Option<String>,
    /// A checksum of what else tells sinks apart: the parts' names, or a Singer target's command and config.
    pub settings: u32,
    /// The file that describes the sink. If that is the same, other settings are an edit and not a second pipeline.
    pub file: Option<PathBuf>,
}

impl Identity {
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        [&mut self.input, &mut self.output, &mut self.file].into_iter().flatten()
    }

    pub fn is(&self, stored: &Self) -> bool {
        let has_same_template = self.template.is_some() && self.template == stored.template;
        self.is_apart_from_output(stored) && (has_same_template || is_same(&self.output, &stored.output))
    }

    /// Whether someone has moved the stored pipeline's output, and has changed its file to match.
    pub fn is_after_move_of(&self, stored: &Self) -> bool {
        let exists = |path: &Option<PathBuf>| path.as_ref().is_some_and(|path| path.exists());
        self.is_apart_from_output(stored) && self.has_file_of(stored) && exists(&self.output) && !exists(&stored.output)
    }

    /// Differs between pipelines, and is the same for two first runs of one. Paths count from `root` if they are in it.
    pub fn checksum(&self, root: &Path) -> u32 {
        let output = if self.template.is_some() { None } else { self.output.as_ref() };
        let paths: Vec<PathBuf> = self.input.iter().chain(output).map(|path| real(path)).collect();
        let paths = paths.iter().map(|path| path.strip_prefix(root).unwrap_or(path).as_os_str().as_encoded_bytes());
        let words = self.names.iter().chain([&self.source, &self.sink]).chain(&self.template).map(String::as_bytes);
        let mut checksum = crc32fast::Hasher::new_with_initial(self.settings);
        for part in words.chain(paths) {
            checksum.update(part);
            checksum.update(b"\0");
        }
        checksum.finalize()
    }

    fn is_apart_from_output(&self, stored: &Self) -> bool {
        (&self.names, &self.source, &self.sink) == (&stored.names, &stored.source, &stored.sink)
            && is_same(&self.input, &stored.input)
            && (self.settings == stored.settings || self.has_file_of(stored))
    }

    fn has_file_of(&self, stored: &Self) -> bool {
        self.file.is_some() && is_same(&self.file, &stored.file)
    }
}

fn is_same(one: &Option<PathBuf>, other: &Option<PathBuf>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => is_same_place(one, other),
        _ => one == other,
    }
}
