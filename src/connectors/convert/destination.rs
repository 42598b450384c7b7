//! Hands a table's rows to their place.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use faucet_core::compression::Compression;

use crate::connectors::output::place::{Place, print};
use crate::file::Piece;
use crate::file::codec::Compressor;
use crate::sink::{CsvSinkConfig, Existing, OnUnknownField, SinkError, Table};

/// A buffer that one very long row has stretched is not kept.
const MAX_SPARE_BYTES: usize = 8 << 20;

pub struct Destination {
    place: Place,
    /// Under `widen`, any record may still change the header, so the text for stdout waits here.
    spool: Option<File>,
    codec: Compression,
    has_written: bool,
    spare: Vec<u8>,
}

impl Destination {
    pub fn open(config: &CsvSinkConfig) -> Result<(Self, Existing), SinkError> {
        config.validate()?;
        let options = config.file_options();
        let place = Place::open(&options)?;
        let (existing, spool) = match &place {
            Place::File(output) => (Existing::of(output, config)?, None),
            Place::Stdout(_) => {
                (Existing::default(), (config.on_unknown_field == OnUnknownField::Widen).then(tempfile::tempfile))
            }
        };
        let spool = spool.transpose().map_err(SinkError::io(&std::env::temp_dir()))?;
        Ok((Self { place, spool, codec: options.codec, has_written: false, spare: Vec::new() }, existing))
    }

    pub fn take_from(&mut self, table: &mut Table) -> Result<(), SinkError> {
        if !table.has_text() || self.needs_full_piece() && !table.has_full_piece() {
            return Ok(());
        }
        self.has_written = true;
        let piece = table.take_piece(std::mem::take(&mut self.spare));
        match &mut self.spool {
            Some(spool) => spool.write_all(&piece.text).map_err(SinkError::io(&std::env::temp_dir()))?,
            None => self.place.write(&piece)?,
        }
        if piece.text.capacity() <= MAX_SPARE_BYTES {
            self.spare = piece.text;
        }
        Ok(())
    }

    /// If not, text is best written while it is in the cache.
    fn needs_full_piece(&self) -> bool {
        match self.codec {
            Compression::None => false,
            // A piece is deflated with no memory of the one before.
            Compression::Gzip => true,
            // It gathers text itself, but a small file is quickest in one piece.
            Compression::Zstd => !self.has_written,
        }
    }

    pub fn finish(self, piece: &Piece, must_replace: bool) -> Result<(), SinkError> {
        match (self.place, self.spool) {
            (Place::Stdout(mut compressor), Some(spool)) => {
                print_spooled(&mut compressor, spool, piece).map_err(SinkError::io(Path::new("stdout")))
            }
            (mut place, _) => place.flush(piece, must_replace),
        }
    }
}

fn print_spooled(compressor: &mut Compressor, mut spool: File, last: &Piece) -> io::Result<()> {
    spool.rewind()?;
    if let Some(widening) = &last.rewrite {
        return widening.copy(&mut spool.chain(&*last.text), &mut |text, is_last| print(compressor, text, is_last));
    }
    // Each piece ends with a line, so that it cuts no character in two.
    let (mut spool, mut text) = (BufReader::new(spool), Vec::new());
    while spool.by_ref().take(1 << 20).read_to_end(&mut text)? > 0 {
        spool.read_until(b'\n', &mut text)?;
        print(compressor, &text, false)?;
        text.clear();
    }
    print(compressor, &last.text, true)
}
