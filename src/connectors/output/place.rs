//! Where text goes: the sink's own file handling, or stdout.

use std::io::{self, Write};
use std::path::Path;

use crate::file::codec::Compressor;
use crate::file::{Output, Piece};
use crate::sink::{CsvSinkConfig, SinkError};

pub const STDOUT: &str = "-";

pub enum Place {
    File(Box<Output>),
    Stdout(Box<Compressor>),
}

impl Place {
    pub fn open(config: &CsvSinkConfig) -> Result<Self, SinkError> {
        config.validate()?;
        Ok(if config.path == STDOUT {
            Self::Stdout(Compressor::new(config).into())
        } else {
            Self::File(Output::open(config)?.into())
        })
    }

    pub fn write(&mut self, piece: &Piece) -> Result<(), SinkError> {
        match self {
            Self::File(output) => output.write(piece),
            Self::Stdout(compressor) => {
                print(compressor, &piece.text, false).map_err(SinkError::io(Path::new("stdout")))
            }
        }
    }

    pub fn flush(&mut self, piece: &Piece, must_replace: bool) -> Result<(), SinkError> {
        match self {
            Self::File(output) => output.flush(piece, must_replace),
            Self::Stdout(compressor) => {
                print(compressor, &piece.text, true).map_err(SinkError::io(Path::new("stdout")))
            }
        }
    }
}

pub fn print(compressor: &mut Compressor, text: &[u8], is_last: bool) -> io::Result<()> {
    io::stdout().write_all(&compressor.compress(text, is_last)?).and_then(|()| io::stdout().flush())
}
