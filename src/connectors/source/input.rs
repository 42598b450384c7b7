//! From a file's bytes to what its format reads.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use faucet_core::compression::{Compression, CompressionConfig};

use super::Problem;
use crate::Charset;
use crate::common::bom::BOM;
use crate::file::codec::decompress;

pub type Bytes = Box<dyn Read + Send>;

pub const CTRL_Z: u8 = 0x1a;

/// Up to `count` bytes from the start, and the whole again.
pub fn peek(mut bytes: Bytes, count: u64) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// The same, but a failure comes in its turn, since the bytes before it may hold whole records.
pub fn glance(mut bytes: Bytes, count: u64) -> (Vec<u8>, Bytes) {
    let mut start = Vec::new();
    if let Err(error) = bytes.by_ref().take(count).read_to_end(&mut start) {
        bytes = Box::new(Failed(error));
    }
    (start.clone(), Box::new(Cursor::new(start).chain(bytes)))
}

struct Failed(io::Error);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        let again = self.0.kind().into();
        Err(std::mem::replace(&mut self.0, again))
    }
}

/// A name's extension in lower case, looking past a compression suffix, and that suffix's codec.
pub fn extension(name: &str) -> (String, CompressionConfig) {
    let name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    let (stem, codec) = match name.rsplit_once('.') {
        Some((stem, "gz" | "gzip")) => (stem, CompressionConfig::Gzip),
        Some((stem, "zst" | "zstd")) => (stem, CompressionConfig::Zstd),
        _ => (name.as_str(), CompressionConfig::None),
    };
    (stem.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned(), codec)
}

/// The delimiter that a name's extension stands for, if it is not a comma.
pub fn named_delimiter(name: &str) -> Option<u8> {
    matches!(&*extension(name).0, "tsv" | "tab").then_some(b'\t')
}

/// Under `auto` the first bytes decide, since names are often wrong.
pub fn codec(start: &[u8], name: &str, setting: CompressionConfig) -> Compression {
    match start {
        _ if setting != CompressionConfig::Auto => setting.resolve(name),
        [0x1f, 0x8b, ..] => Compression::Gzip,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Compression::Zstd,
        [_, _, _, _, ..] => Compression::None,
        // Cut off before its signature ends.
        _ => extension(name).1.resolve(name),
    }
}

/// Every member of `bytes`.
pub fn decompressed(bytes: Bytes, name: &str, setting: CompressionConfig) -> io::Result<Bytes> {
    let (start, bytes) = peek(bytes, 4)?;
    match codec(&start, name, setting) {
        Compression::None => Ok(bytes),
        _ if start.is_empty() => Err(damaged(ErrorKind::UnexpectedEof.into())),
        codec => Ok(Box::new(Members(decompress(codec, BufReader::with_capacity(64 << 10, bytes))?))),
    }
}

/// Words a decoder's errors.
struct Members(Bytes);

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(damaged)
    }
}

fn damaged(error: io::Error) -> io::Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() || error.get_ref().is_some_and(|inner| inner.is::<Problem>()) => error,
        kind @ ErrorKind::UnexpectedEof => io::Error::new(kind, "the compressed data is cut off"),
        kind => io::Error::new(kind, format!("the compressed data is damaged: {error}")),
    }
}

/// UTF-8 with no byte order mark, and the encoding that it came from. A mark overrules `charset`.
pub fn text(bytes: Bytes, charset: Charset) -> io::Result<(Bytes, Charset)> {
    let (start, bytes) = peek(bytes, 3)?;
    let marked = Charset::of_bom(&start);
    let charset = marked.unwrap_or(charset);
    let mut text = charset.decode(bytes);
    if marked.is_some() {
        text.read_exact(&mut [0; BOM.len()])?;
    }
    Ok((text, charset))
}

/// The same for a format of records, where a Ctrl-Z at the very end is only the mark that old programs put there.
pub fn text_of_records(bytes: Bytes, charset: Charset) -> io::Result<(Bytes, Charset)> {
    text(bytes, charset).map(|(text, charset)| (without_end_mark(text), charset))
}

pub fn without_end_mark(text: Bytes) -> Bytes {
    Box::new(WithoutEndMark(BufReader::with_capacity(1, text)))
}

/// Its buffer only serves to look one byte ahead.
struct WithoutEndMark(BufReader<Bytes>);

impl Read for WithoutEndMark {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let ends_with_mark = buffer[..count].ends_with(&[CTRL_Z]) && self.0.fill_buf()?.is_empty();
        Ok(count - usize::from(ends_with_mark))
    }
}

/// Fails once more than `max_object_bytes` have come.
pub fn limited(bytes: Bytes, limit: u64) -> Bytes {
    Box::new(Limited { bytes, read: 0, limit })
}

struct Limited {
    bytes: Bytes,
    read: u64,
    limit: u64,
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.read += count as u64;
        if self.read > self.limit {
            return Err(io::Error::other(Problem::past_object_limit("the file", self.limit)));
        }
        Ok(count)
    }
}
