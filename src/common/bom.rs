//! The UTF-8 byte order mark.

use std::io::{self, BufRead, Read};

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// Returns the mark that `text` starts with, which is empty if there is none, and the rest of the text.
pub fn split_bom(mut text: impl Read) -> io::Result<(&'static [u8], impl BufRead)> {
    let mut start = Vec::new();
    text.by_ref().take(BOM.len() as u64).read_to_end(&mut start)?;
    let bom = if start == BOM { BOM } else { &[] };
    start.drain(..bom.len());
    Ok((bom, io::BufReader::with_capacity(128 * 1024, io::Cursor::new(start).chain(text))))
}
