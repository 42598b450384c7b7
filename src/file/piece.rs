//! What a writer hands to its file.

use std::io::{self, Read};

/// UTF-8 text on its way to the file. It ends between characters.
pub(crate) struct Piece {
    pub text: Vec<u8>,
    /// Present, until the next flush, once the text that the file already has must change.
    pub rewrite: Option<Box<dyn Rewrite>>,
}

/// Takes the next part of a rewritten text, and whether it is the last.
pub(crate) type WritePart<'a> = dyn FnMut(&[u8], bool) -> io::Result<()> + 'a;

/// A change to the whole of a file's text, old and new. It is made on a copy, which then replaces the file.
pub(crate) trait Rewrite: Send {
    /// Passes the changed `text` to `write`, in parts that end between characters.
    fn copy(&self, text: &mut dyn Read, write: &mut WritePart<'_>) -> io::Result<()>;
}
