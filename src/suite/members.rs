//! gzip members and zstd frames, for scenarios and the judge. The reference sink shares none of this.

use std::io::{self, Read, Write};

/// The most text that one file may decode to.
const MAX_DECODED: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Codec {
    Plain,
    Gzip,
    Zstd,
}

pub struct Decoded {
    pub members: Vec<Vec<u8>>,
    /// Why the bytes after those members are not a whole member.
    pub damage: Option<String>,
}

impl Codec {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "none",
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
        }
    }

    pub fn by_magic(bytes: &[u8]) -> Self {
        match bytes {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Zstd,
            _ => Self::Plain,
        }
    }

    pub fn encode(self, text: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Plain => Ok(text.to_vec()),
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
                encoder.write_all(text).and_then(|()| encoder.finish())
            }
            Self::Zstd => {
                let mut encoder = zstd::Encoder::new(Vec::new(), 0)?;
                encoder.include_checksum(true)?;
                encoder.write_all(text).and_then(|()| encoder.finish())
            }
        }
    }

    /// Decodes strictly: checksums and trailers must be right, and no byte may be left over.
    pub fn decode(self, mut bytes: &[u8]) -> Decoded {
        let (mut members, mut room) = (Vec::new(), MAX_DECODED);
        while !bytes.is_empty() {
            let mut text = Vec::new();
            let read = self.reader(&mut bytes).and_then(|reader| reader.take(room).read_to_end(&mut text));
            room -= text.len() as u64;
            let damage =
                if room == 0 { Some("more than 512 MiB of text".into()) } else { read.err().map(|e| e.to_string()) };
            if damage.is_some() {
                return Decoded { members, damage };
            }
            members.push(text);
        }
        Decoded { members, damage: None }
    }

    fn reader<'a>(self, bytes: &'a mut &[u8]) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Plain => Box::new(bytes),
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(bytes)?.single_frame()),
        })
    }
}
