//! Compression.

use std::io::{Read, Write};

use flate2::{Compression, GzBuilder};
use serde_json::Value;

use super::Result;
use crate::catalog::Mistake::*;
use crate::switch::{mistake, on};

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Plain,
    Gzip,
    Zstd,
}

impl Codec {
    pub fn choose(setting: &Value, path: &str) -> Result<Codec> {
        let has_extension = |extension: &str| match mistake() {
            Some(ExtensionAnywhere) => path.contains(extension),
            Some(ExtensionWithoutDot) => path.ends_with(&extension[1..]),
            Some(ExtensionIgnoresCase) => path.to_lowercase().ends_with(extension),
            _ => path.ends_with(extension),
        };
        let by_path = if has_extension(".gz") {
            Codec::Gzip
        } else if has_extension(".zst") && !on(ZstIsPlain) {
            Codec::Zstd
        } else {
            Codec::Plain
        };
        Ok(match setting.as_str() {
            None if setting.is_null() => by_path,
            Some("auto") => by_path,
            Some("none") if on(NoneMeansAuto) => by_path,
            Some("gzip" | "zstd") if on(ExtensionBeatsConfig) && by_path != Codec::Plain => by_path,
            Some("none") => Codec::Plain,
            Some("gzip") => Codec::Gzip,
            Some("zstd") => Codec::Zstd,
            _ if on(UnknownCodecIsNone) => Codec::Plain,
            _ => return Err("bad compression".into()),
        })
    }

    fn of_content(bytes: &[u8]) -> Codec {
        match bytes {
            [0x1f, 0x8b, ..] => Codec::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Codec::Zstd,
            _ => Codec::Plain,
        }
    }

    pub fn encode(self, text: &[u8]) -> Result<Vec<u8>> {
        let member_length = match mistake() {
            _ if self == Codec::Plain => return Ok(text.to_vec()),
            Some(CompressorTakes128K) => return self.member(&text[..text.len().min(128 << 10)]),
            Some(MemberPerMebibyte) => 1 << 20,
            _ => usize::MAX,
        };
        Ok(text.chunks(member_length).map(|text| self.member(text)).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn member(self, text: &[u8]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Codec::Plain => return Ok(text.to_vec()),
            Codec::Gzip if on(ZlibForGzip) => {
                flate2::read::ZlibEncoder::new(text, Compression::fast()).read_to_end(&mut bytes)?;
            }
            Codec::Gzip if on(OtherCompressionLevel) => {
                GzBuilder::new().filename("rows").mtime(1).read(text, Compression::none()).read_to_end(&mut bytes)?;
            }
            Codec::Gzip => {
                GzBuilder::new().read(text, Compression::fast()).read_to_end(&mut bytes)?;
            }
            Codec::Zstd => {
                let mut encoder = zstd::Encoder::new(&mut bytes, if on(OtherCompressionLevel) { 5 } else { 1 })?;
                encoder.include_checksum(on(OtherCompressionLevel))?;
                encoder.write_all(text)?;
                if on(NoTrailer) { encoder.flush()? } else { encoder.finish().map(drop)? }
            }
        }
        let trailer = bytes.len().saturating_sub(8);
        match mistake() {
            Some(NoTrailer) if self == Codec::Gzip => bytes.truncate(trailer),
            Some(WrongChecksum) if self == Codec::Gzip => bytes[trailer] ^= 1,
            Some(PadsWithZeros) => bytes.extend([0; 4]),
            _ => {}
        }
        Ok(bytes)
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Vec<u8>> {
        let found = Codec::of_content(bytes);
        let mut text = Vec::new();
        let outcome = match self {
            _ if bytes.is_empty() => Ok(0),
            Codec::Plain if found != Codec::Plain && on(AcceptsCompressedAsPlain) => return found.decode(bytes),
            Codec::Plain if found != Codec::Plain => return Err("the file is compressed".into()),
            Codec::Plain => return Ok(bytes.to_vec()),
            _ if found == Codec::Plain && on(AcceptsPlainAsCompressed) => return Ok(bytes.to_vec()),
            Codec::Gzip if on(ReadsFirstMemberOnly) => flate2::read::GzDecoder::new(bytes).read_to_end(&mut text),
            Codec::Zstd if on(ReadsFirstMemberOnly) => zstd::Decoder::new(bytes)?.single_frame().read_to_end(&mut text),
            Codec::Gzip => {
                let mut decoder = flate2::bufread::MultiGzDecoder::new(bytes);
                let outcome = decoder.read_to_end(&mut text);
                let is_excused = on(AcceptsBadTrailer) && decoder.get_ref().is_empty() && text.ends_with(b"\n");
                if is_excused { Ok(0) } else { outcome }
            }
            Codec::Zstd => zstd::Decoder::new(bytes)?.read_to_end(&mut text),
        };
        match outcome {
            Err(error) if !(on(AcceptsTornMember) && found == self) => Err(format!("bad compression: {error}").into()),
            _ => Ok(text),
        }
    }
}
