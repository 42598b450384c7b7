//! Messages that wait until their target is started.

use std::io::{self, BufRead, BufReader, BufWriter, Seek};

use tempfile::SpooledTempFile;

use super::message::Message;

/// They are all added, and then all taken.
pub(super) struct Backlog(BufWriter<SpooledTempFile>);

impl Backlog {
    /// Past `memory_bytes`, the messages move to a temporary file that has no name.
    pub fn new(memory_bytes: usize) -> Self {
        Self(BufWriter::with_capacity(64 << 10, SpooledTempFile::new(memory_bytes)))
    }

    pub fn add(&mut self, message: &Message<'_>) -> io::Result<()> {
        message.write_line(&mut self.0)
    }

    pub fn into_text(self) -> io::Result<impl BufRead + Send> {
        let mut file = self.0.into_inner()?;
        file.rewind()?;
        Ok(BufReader::with_capacity(64 << 10, file))
    }
}
