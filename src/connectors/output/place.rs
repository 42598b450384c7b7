//! Where text goes: the sink's own file handling, or stdout.

use std::io::{self, Write};
use std::path::Path;

use faucet_core::FaucetError;

use crate::file::codec::Compressor;
use crate::file::{FileOptions, Output, Piece};
use crate::sink::SinkError;

pub const STDOUT: &str = "-";

pub enum Place {
    File(Box<Output>),
    Stdout(Box<Compressor>),
}

impl Place {
    pub fn open(options: &FileOptions) -> Result<Self, SinkError> {
        Ok(if options.path.as_os_str() == STDOUT {
            Self::Stdout(Compressor::new(options).into())
        } else {
            Self::File(Output::open(options)?.into())
        })
    }

    pub fn write(&mut self, piece: &Piece) -> Result<(), SinkError> {
        match self {
            Self::File(output) => Ok(output.write(piece)?),
            Self::Stdout(compressor) => {
                print(compressor, &piece.text, false).map_err(SinkError::io(Path::new("stdout")))
            }
        }
    }

    pub fn flush(&mut self, piece: &Piece, must_replace: bool) -> Result<(), SinkError> {
        match self {
            Self::File(output) => Ok(output.flush(piece, must_replace)?),
            Self::Stdout(compressor) => {
                print(compressor, &piece.text, true).map_err(SinkError::io(Path::new("stdout")))
            }
        }
    }
}

pub fn print(compressor: &mut Compressor, text: &[u8], is_last: bool) -> io::Result<()> {
    io::stdout().write_all(&compressor.compress(text, is_last)?).and_then(|()| io::stdout().flush())
}

/// Whether the program that read stdout has gone, as `head` does.
pub fn is_broken_pipe(error: &SinkError) -> bool {
    matches!(error, SinkError::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

/// A sink's error becomes text in faucet's. A broken pipe keeps its type, since it need not be a failure.
pub fn keeping_broken_pipe(error: SinkError) -> FaucetError {
    if is_broken_pipe(&error) { FaucetError::Custom(error.into()) } else { error.into() }
}
