//! Hands the suite both sides as text that can be read more than once.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use faucet_core::compression::CompressionConfig;
use indicatif::ProgressBar;
use serde_json::json;
use tempfile::TempDir;

use super::options::Comparison;
use crate::Charset;
use crate::cli::convert::input::{self as records, STDIN};
use crate::cli::{Error, interrupt};
use crate::common::yaml::FileError;
use crate::connectors::source::files::Store;
use crate::connectors::source::files::local::{Local, WILDCARDS};
use crate::connectors::source::{Format, input};
use crate::suite::verify::{Bytes, Input};

/// Copies of the inputs that are pipes. They last as long as this does.
#[derive(Default)]
pub struct Copies(Vec<TempDir>);

/// It fails after Ctrl-C, so that the work ends and its temporary files are removed.
struct Interruptible(Bytes);

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if interrupt::has_come() { Err(io::Error::other("interrupted")) } else { self.0.read(buffer) }
    }
}

impl Copies {
    /// The path itself, or that of a copy if it is a pipe.
    fn rereadable(&mut self, path: &str) -> Result<String, FileError> {
        let is_pipe = std::fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
        if path != STDIN && !is_pipe {
            return Ok(path.to_owned());
        }
        let mut copy = || -> io::Result<PathBuf> {
            let source: Bytes = if path == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let folder = tempfile::tempdir()?;
            let copy = folder.path().join(Path::new(shown(path)).file_name().unwrap_or_default());
            self.0.push(folder);
            io::copy(&mut Interruptible(source), &mut File::create(&copy)?)?;
            Ok(copy)
        };
        copy().map(|copy| copy.display().to_string()).map_err(|error| FileError::new(shown(path), error))
    }

    /// The records as JSON Lines, and whether those are the file's own lines.
    pub fn records(&mut self, path: &str, options: &Comparison) -> Result<(Input, bool), Error> {
        let readable = self.rereadable(path)?;
        let format = records::format_of(&readable, options.from);
        let mut source = records::Input::new(&readable, format, options.from.is_some(), json!({}), &options.set)?;
        source.allow_empty();
        let name = if readable == path { source.name() } else { shown(path) }.to_owned();
        let is_plain = source.is_plain_json_lines();
        if is_plain {
            source.text()?;
        }
        let open = move || {
            let text =
                if is_plain { source.text().map_err(io::Error::other)? } else { Box::new(source.clone().records()) };
            Ok(Box::new(Interruptible(text)) as Bytes)
        };
        Ok((Input { name, open: Box::new(open) }, is_plain))
    }

    /// The files that a path stands for, with their names. One that stands for none is kept, to be reported.
    pub fn parts(&mut self, path: &str) -> Result<Vec<(PathBuf, String)>, Error> {
        let is_many = Path::new(path).is_dir() || path.contains(WILDCARDS) && !Path::new(path).exists();
        if !is_many {
            return Ok(vec![(self.rereadable(path)?.into(), shown(path).to_owned())]);
        }
        let place = Local { path, is_recursive: true };
        let mut parts = if place.root().is_some_and(Path::exists) { place.list()? } else { Vec::new() };
        // A folder may also hold notes, manifests, or the records themselves.
        let is_table = |name: &str| Format::of_name(name) == Some(Format::Csv);
        if Path::new(path).is_dir() && parts.iter().any(|part| is_table(&part.name)) {
            parts.retain(|part| is_table(&part.name));
        }
        parts.retain(|part| !part.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        parts.sort_by_cached_key(|part| natural_key(&part.name));
        if parts.is_empty() {
            return Ok(vec![(PathBuf::new(), path.to_owned())]);
        }
        Ok(parts.into_iter().map(|part| (part.path, part.name)).collect())
    }
}

/// One file of the output, decompressed and decoded. `progress` counts its bytes on disk.
pub fn output(
    path: &Path,
    name: &str,
    charset: Charset,
    progress: impl Fn() -> ProgressBar + Send + Sync + 'static,
) -> Input {
    let (path, file_name) = (path.to_owned(), name.to_owned());
    let open = move || {
        let bytes = Box::new(Interruptible(Box::new(progress().wrap_read(File::open(&path)?))));
        Ok(input::text(input::decompressed(bytes, &file_name, CompressionConfig::Auto)?, charset)?.0)
    };
    Input { name: name.to_owned(), open: Box::new(open) }
}

/// `--output` names the report, and is easily taken for the way to name the output that is to be verified.
pub fn check_apart(input: &Path, report: Option<&Path>) -> Result<(), Error> {
    match report {
        Some(report) if input.is_file() && same_file::is_same_file(input, report).unwrap_or(false) => {
            Err(FileError::new(report, "--output names the report, which would replace this input").into())
        }
        _ => Ok(()),
    }
}

fn shown(path: &str) -> &str {
    if path == STDIN { "stdin" } else { path }
}

/// Sorts `part-2` before `part-10`.
fn natural_key(name: &str) -> Vec<u8> {
    let pieces = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padding = |piece: &[u8]| if piece[0].is_ascii_digit() { 40_usize.saturating_sub(piece.len()) } else { 0 };
    pieces.flat_map(|piece| std::iter::repeat_n(b'0', padding(piece)).chain(piece.iter().copied())).collect()
}
