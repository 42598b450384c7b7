//! One gzip member, deflated on every core.
//!
//! Each block is deflated on its own, primed with the text before it and ended on a byte boundary, so
//! that the blocks join into one ordinary deflate stream (RFC 1951) in one member (RFC 1952).

use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};
use rayon::prelude::*;

const LEVEL: u32 = 5;
const BLOCK_BYTES: usize = 128 * 1024;
const WINDOW_BYTES: usize = 32 * 1024;
/// Deflate, no flags, no time, an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

#[derive(Default)]
pub(super) struct GzipMember {
    has_header: bool,
    window: Vec<u8>,
    crc: flate2::Crc,
}

impl GzipMember {
    pub fn compress(&mut self, text: &[u8], is_last: bool) -> io::Result<Vec<u8>> {
        let count = text.len().div_ceil(BLOCK_BYTES).max(1);
        let block = |index: usize| {
            let (start, end) = (index * text.len() / count, (index + 1) * text.len() / count);
            let before = if index == 0 { &self.window } else { window_of(&text[..start]) };
            deflate(before, &text[start..end], is_last && index + 1 == count)
        };
        // A small flush should not wake the thread pool.
        let blocks = if count == 1 {
            vec![block(0)?]
        } else {
            (0..count).into_par_iter().map(block).collect::<io::Result<_>>()?
        };

        let mut bytes = if self.has_header { Vec::new() } else { HEADER.to_vec() };
        bytes.extend(blocks.concat());
        self.has_header = true;
        self.window = window_of(text).to_vec();
        self.crc.update(text);
        if is_last {
            bytes.extend(self.crc.sum().to_le_bytes());
            bytes.extend(self.crc.amount().to_le_bytes());
        }
        Ok(bytes)
    }
}

fn window_of(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(WINDOW_BYTES)..]
}

fn deflate(before: &[u8], block: &[u8], ends_stream: bool) -> io::Result<Vec<u8>> {
    let mut stream = Compress::new(Compression::new(LEVEL), false);
    if !before.is_empty() {
        stream.set_dictionary(before)?;
    }
    // Deflate never grows text by this much, so one call takes the whole block.
    let mut bytes = Vec::with_capacity(block.len() + block.len() / 4 + 128);
    let flush = if ends_stream { FlushCompress::Finish } else { FlushCompress::Sync };
    let status = stream.compress_vec(block, &mut bytes, flush)?;
    let is_complete = if ends_stream { status == Status::StreamEnd } else { bytes.len() < bytes.capacity() };
    if is_complete { Ok(bytes) } else { Err(io::Error::other("deflate outgrew its buffer")) }
}
