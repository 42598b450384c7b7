//! Which file to write, and in what form.

use std::path::PathBuf;

use faucet_core::compression::{Compression, CompressionConfig};

use super::held::Hold;
use crate::common::charset::Charset;

#[derive(Clone, Debug)]
pub(crate) struct FileOptions {
    /// As the user gave it. Messages show it so.
    pub path: PathBuf,
    /// Add to an existing file instead of replacing it.
    pub append: bool,
    pub codec: Compression,
    /// What the UTF-8 text is encoded as.
    pub charset: Charset,
    /// Names the rules by which the writer calls a text whole, such as CSV with a certain delimiter.
    pub syntax: String,
    /// With a hold, a flush leaves the file as it is, and the caller makes the change.
    pub hold: Option<Hold>,
}

impl FileOptions {
    /// For a UTF-8 file. Under `auto`, the path's suffix chooses the codec (COMP-1).
    pub fn new(path: &str, append: bool, compression: CompressionConfig) -> Self {
        let codec = compression.resolve(path);
        Self { path: path.into(), append, codec, charset: Charset::UTF_8, syntax: String::new(), hold: None }
    }

    pub fn is_compressed(&self) -> bool {
        self.codec != Compression::None
    }
}
