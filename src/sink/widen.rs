//! Copies CSV text with more columns (LATE-4). Every byte of it stays, and only padding is added (LATE-5).

use std::io::{self, BufRead, Read};

use super::cells::Dialect;
use super::columns::Columns;
use super::scan::Scanner;
use crate::common::bom::split_bom;
use crate::file::{Rewrite, WritePart};

const PIECE_BYTES: usize = 1 << 20;

/// The shape that every row must be brought to.
pub(super) struct Widening {
    delimiter: u8,
    width: usize,
    /// What the header gains, if there is a header.
    header_suffix: Option<Vec<u8>>,
}

impl Widening {
    /// Brings a file that has the first `file_width` of the `columns` to all of them.
    pub fn new(dialect: Dialect, columns: &Columns, file_width: usize, has_header: bool) -> Self {
        let header_suffix = has_header.then(|| {
            let mut suffix = vec![dialect.delimiter];
            dialect.write_names(&mut suffix, columns.names.iter().skip(file_width));
            suffix
        });
        Self { delimiter: dialect.delimiter, width: columns.len(), header_suffix }
    }
}

impl Rewrite for Widening {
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
            let part = scanner.next_part(chunk);
            piece.extend_from_slice(part.text);
            if let Some(cells) = part.cells {
                match header_suffix.take() {
                    Some(names) => piece.extend_from_slice(names),
                    None => piece.resize(piece.len() + self.width.saturating_sub(cells), self.delimiter),
                }
            }
            piece.extend(part.ending);
            // A piece that ends with a row cuts no character in two.
            if part.ending.is_some() && piece.len() >= PIECE_BYTES {
                write(&piece, false)?;
                piece.clear();
            }
            let length = part.length();
            text.consume(length);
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
