//! Copies CSV text with more columns. Every byte of it stays, and only padding is added.

use std::io::{self, BufRead, Read};

use super::scan::Scanner;
use crate::common::bom::split_bom;
use crate::file::{Rewrite, WritePart};

const PIECE_BYTES: usize = 1 << 20;

/// The shape that every row must be brought to.
#[derive(Debug)]
pub(crate) struct Widening {
    pub delimiter: u8,
    pub width: usize,
    /// What the header gains, if there is a header.
    pub header_suffix: Option<Vec<u8>>,
}

impl Rewrite for Widening {
    /// Passes the widened `text` to `write` in pieces of whole rows, with a flag on the last.
    fn copy(&self, text: &mut dyn Read, write: &mut WritePart<'_>) -> io::Result<()> {
        let (bom, mut text) = split_bom(text)?;
        let mut piece = bom.to_vec();
        let mut header_suffix = self.header_suffix.as_deref();
        let mut scanner = Scanner::new(self.delimiter);
        loop {
            let chunk = text.fill_buf()?;
            if chunk.is_empty() {
                return write(&piece, true);
            }
            let row_end = scanner.row_end(chunk);
            let (end, cells) = row_end.unwrap_or((chunk.len(), 0));
            piece.extend_from_slice(&chunk[..end]);
            if cells > 0 {
                match header_suffix.take() {
                    Some(names) => piece.extend_from_slice(names),
                    None => piece.resize(piece.len() + self.width.saturating_sub(cells), self.delimiter),
                }
            }
            piece.extend(chunk.get(end));
            text.consume(end + usize::from(row_end.is_some()));
            if row_end.is_some() && piece.len() >= PIECE_BYTES {
                write(&piece, false)?;
                piece.clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_comes_in_pieces_of_a_mebibyte() {
        let (text, mut sizes) = (("x".repeat(1022) + "\n").repeat(2500), Vec::new());
        let widening = Widening { delimiter: b',', width: 2, header_suffix: None };
        let mut note = |piece: &[u8], _| {
            sizes.push(piece.len() / 1024);
            Ok(())
        };
        widening.copy(&mut text.as_bytes(), &mut note).unwrap();
        assert_eq!(sizes, [1024, 1024, 452]);
    }
}
