//! Users' text files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::FileError;

pub const MAX_BYTES: usize = 16 << 20;

/// UTF-8 with no byte order mark, from UTF-8 or from UTF-16 that has one.
pub(crate) fn open_text(path: &Path) -> Result<impl Read, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file))
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let mut text = String::new();
    open_text(path)?
        .take(MAX_BYTES as u64 + 4)
        .read_to_string(&mut text)
        .map_err(|error| FileError::new(path, error))?;
    if text.len() > MAX_BYTES { Err(FileError::new(path, "the file is larger than 16 MiB")) } else { Ok(text) }
}
