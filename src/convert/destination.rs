//! Where the rows go: the sink's own file handling, or stdout.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use faucet_core::compression::Compression;

use crate::sink::existing::Existing;
use crate::sink::file::codec::Compressor;
use crate::sink::file::{Output, Piece};
use crate::sink::table::Table;
use crate::sink::{CsvSinkConfig, OnUnknownField, SinkError};

pub struct Destination {
    place: Place,
    /// Compression needs large pieces to use every core. Plain text is best written while it is in the cache.
    is_compressed: bool,
    spare: Vec<u8>,
}

enum Place {
    File(Output),
    Stdout(Stdout),
}

struct Stdout {
    compressor: Compressor,
    /// Under `widen`, any record may still change the header, so the text waits here.
    spool: Option<File>,
}

impl Destination {
    pub fn open(config: &CsvSinkConfig) -> Result<(Self, Existing), SinkError> {
        let codec = config.compression.resolve(&config.path);
        let (place, existing) = if config.path == "-" {
            config.validate()?;
            let spool = (config.on_unknown_field == OnUnknownField::Widen).then(tempfile::tempfile).transpose();
            let spool = spool.map_err(SinkError::io(&std::env::temp_dir()))?;
            (Place::Stdout(Stdout { compressor: Compressor::new(config), spool }), Existing::default())
        } else {
            let output = Output::open(config)?;
            let existing = output.inspect(config)?;
            (Place::File(output), existing)
        };
        Ok((Self { place, is_compressed: codec != Compression::None, spare: Vec::new() }, existing))
    }

    pub fn take_from(&mut self, table: &mut Table) -> Result<(), SinkError> {
        if table.pending.is_empty() || self.is_compressed && !table.has_full_piece() {
            return Ok(());
        }
        let piece = table.take_piece(std::mem::take(&mut self.spare), false);
        match &mut self.place {
            Place::File(output) => output.write(&piece)?,
            Place::Stdout(Stdout { spool: Some(spool), .. }) => {
                spool.write_all(&piece.text).map_err(SinkError::io(&std::env::temp_dir()))?
            }
            Place::Stdout(stdout) => stdout.print(&piece.text, false).map_err(SinkError::io(Path::new("stdout")))?,
        }
        self.spare = piece.text;
        Ok(())
    }

    pub fn finish(self, piece: &Piece, must_replace: bool) -> Result<(), SinkError> {
        match self.place {
            Place::File(mut output) => output.flush(piece, must_replace),
            Place::Stdout(stdout) => stdout.finish(piece).map_err(SinkError::io(Path::new("stdout"))),
        }
    }
}

impl Stdout {
    fn print(&mut self, text: &[u8], is_last: bool) -> io::Result<()> {
        io::stdout().write_all(&self.compressor.compress(text, is_last)?).and_then(|()| io::stdout().flush())
    }

    fn finish(mut self, piece: &Piece) -> io::Result<()> {
        let Some(mut spool) = self.spool.take() else { return self.print(&piece.text, true) };
        spool.rewind()?;
        if let Some(widening) = &piece.widening {
            return widening.copy(spool.chain(&*piece.text), |text, is_last| self.print(text, is_last));
        }
        let mut text = vec![0; 1 << 20];
        while let count @ 1.. = spool.read(&mut text)? {
            self.print(&text[..count], false)?;
        }
        self.print(&piece.text, true)
    }
}
