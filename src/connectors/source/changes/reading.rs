//! What a source tells the tracker about reading its files.

use std::io;
use std::time::Duration;

use faucet_core::compression::Compression;
use schemars::JsonSchema;
use serde::Deserialize;

use super::look::Look;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::csv::Rows;
use crate::connectors::source::format::Body;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Format, Problem, ReadOptions, SourceError};

/// What to do with a file that was rewritten, and still has rows that an earlier run gave.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum OnRewrite {
    /// Fail the run.
    #[default]
    Refuse,
    /// It is a new file: give all its rows.
    ReadAll,
    /// It is the same file: pass over as many rows as were given, and give the rest.
    ReadRest,
}

/// The steps of reading that only one of the sources has.
pub trait Tracked {
    fn is_sealed(&self) -> bool {
        false
    }

    fn unseal(&self, body: Body) -> Result<Body, Problem> {
        Ok(body)
    }

    fn check_columns(&self, _names: Vec<String>) -> Result<(), Problem> {
        Ok(())
    }

    fn records_of(&self, _name: &str, rows: Rows) -> Result<Box<dyn Batch>, SourceError> {
        Ok(Box::new(rows))
    }
}

pub struct Reading<'a> {
    pub source: &'a dyn Tracked,
    pub options: ReadOptions,
    pub on_rewrite: OnRewrite,
    /// How long a last row with no line ending must lie still.
    pub settling_time: Duration,
    /// Whether the same files will be looked at again and again.
    pub follows: bool,
    /// Records between bookmarks, or `usize::MAX`.
    pub checkpoint_records: usize,
    /// Otherwise a bookmark waits for the end of its file.
    pub checkpoints_inside_files: bool,
}

/// One of the source's paths, and so every file that has had that name.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub format: Format,
    pub reading: &'a Reading<'a>,
}

impl Subject<'_> {
    /// Whether whole rows can be taken from it while it is being written.
    pub fn has_lines(&self) -> bool {
        matches!(self.format, Format::Csv | Format::JsonLines)
    }

    pub fn codec(&self, look: &Look) -> io::Result<Compression> {
        Ok(input::codec(&look.some_bytes(0, 4)?, self.name, self.reading.options.compression))
    }

    /// The file's bytes after `nuls`, decrypted and decompressed.
    pub fn content(&self, look: &Look, nuls: u64) -> Result<Bytes, Problem> {
        if look.length() <= nuls {
            return Ok(Box::new(io::empty()));
        }
        let bytes = self.reading.source.unseal(Body::Stream(look.bytes_from(nuls)))?.into_bytes();
        Ok(input::decompressed(bytes, self.name, self.reading.options.compression)?)
    }
}
