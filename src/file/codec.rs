//! Encoding and compression, one gzip member or zstd frame at a time.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};

use faucet_core::compression::Compression;

use super::gzip::GzipMember;
use super::{FileOptions, zstd_frame};
use crate::common::charset::Charset;

/// Turns text into the file's bytes.
pub(crate) struct Compressor {
    pub codec: Compression,
    pub charset: Charset,
    gzip: Option<GzipMember>,
    zstd: Option<zstd::Encoder<'static, Vec<u8>>>,
}

impl Compressor {
    pub fn new(options: &FileOptions) -> Self {
        Self { codec: options.codec, charset: options.charset, gzip: None, zstd: None }
    }

    /// The next bytes of the current member, which starts if need be and ends if `is_last`.
    pub fn compress<'a>(&mut self, text: &'a [u8], is_last: bool) -> io::Result<Cow<'a, [u8]>> {
        let text = self.charset.encode(text)?;
        match self.codec {
            Compression::None => Ok(text),
            Compression::Gzip => {
                let mut member = self.gzip.take().unwrap_or_default();
                let bytes = member.compress(&text, is_last)?;
                self.gzip = (!is_last).then_some(member);
                Ok(bytes.into())
            }
            Compression::Zstd => {
                let mut frame = self.zstd.take().map_or_else(|| zstd_frame::start(&text, is_last), Ok)?;
                frame.write_all(&text)?;
                if is_last {
                    return frame.finish().map(Cow::from);
                }
                Ok(std::mem::take(self.zstd.insert(frame).get_mut()).into())
            }
        }
    }

    pub fn is_in_member(&self) -> bool {
        self.gzip.is_some() || self.zstd.is_some()
    }
}

/// The text of every member in `bytes`. Reading fails on a torn member, a bad checksum or stray bytes.
pub(crate) fn decompress<'a>(
    codec: Compression,
    mut bytes: impl BufRead + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    Ok(match codec {
        _ if bytes.fill_buf()?.is_empty() => Box::new(io::empty()),
        Compression::None => Box::new(bytes),
        Compression::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(bytes)),
        Compression::Zstd => Box::new(zstd::Decoder::with_buffer(bytes)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_is_open_between_its_first_piece_and_its_last() {
        for (path, is_open) in [("a.csv", false), ("a.gz", true), ("a.zst", true)] {
            let mut compressor = Compressor::new(&FileOptions::new(path, false, Default::default()));
            let states = [false, true]
                .map(|is_last| compressor.compress(b"x", is_last).map(|_| compressor.is_in_member()).unwrap());
            assert_eq!(states, [is_open, false]);
        }
    }
}
