//! Text encodings. Nothing is ever substituted, in either direction.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::charset_subsets::{Subset, whole_name};

/// A text encoding, parsed from one of its [WHATWG labels](https://encoding.spec.whatwg.org/#names-and-labels).
/// The default is UTF-8.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", inline)]
pub struct Charset {
    encoding: &'static Encoding,
    /// The part of `encoding` that the label names, which a writer must keep to.
    subset: Option<Subset>,
}

/// A label that names no encoding.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0:?} is not an encoding; some are utf-8, utf-16le, windows-1252, iso-8859-1 and shift_jis")]
pub struct UnknownCharset(String);

impl Charset {
    pub const UTF_8: Self = Self { encoding: UTF_8, subset: None };

    pub fn name(self) -> &'static str {
        self.subset.map_or_else(|| whole_name(self.encoding), Subset::name)
    }

    pub(crate) fn is_utf8(&self) -> bool {
        *self == Self::UTF_8
    }

    pub(crate) fn is_utf16(self) -> bool {
        [UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    /// The encoding that a byte order mark at the start of `bytes` announces.
    pub(crate) fn of_bom(bytes: &[u8]) -> Option<Self> {
        Encoding::for_bom(bytes).map(|(encoding, _)| Self { encoding, subset: None })
    }

    /// The place of the first character that would not read back as itself.
    pub(crate) fn first_unwritable(self, text: &str) -> Option<(usize, char)> {
        let mut checked = foldhash::HashSet::default();
        // Every encoding has the printable part of ASCII.
        text.char_indices().find(|&(_, character)| {
            !matches!(character, ' '..='~') && checked.insert(character) && !self.has(character)
        })
    }

    fn has(self, character: char) -> bool {
        let text = character.to_string();
        let Ok(bytes) = self.encode(text.as_bytes()) else { return false };
        let is_in_range = match self.subset {
            Some(subset) => subset.has(character, &bytes),
            // WHATWG fills the gaps in a Windows code page with control codes.
            None => !(self.name().starts_with("windows-") && ('\u{80}'..='\u{9f}').contains(&character)),
        };
        is_in_range && self.encoding.decode_without_bom_handling(&bytes).0 == text
    }

    /// `text` must end between characters.
    pub(crate) fn encode(self, text: &[u8]) -> io::Result<Cow<'_, [u8]>> {
        if self.is_utf8() {
            return Ok(text.into());
        }
        let invalid = || io::Error::other(format!("some of the text is not valid {}", self.name()));
        let text = str::from_utf8(text).map_err(|_| invalid())?;
        if self.is_utf16() {
            // encoding_rs only decodes UTF-16.
            let bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(bytes).collect());
        }
        let (bytes, _, has_substitutes) = self.encoding.encode(text);
        if has_substitutes { Err(invalid()) } else { Ok(bytes) }
    }

    /// Reads `bytes` as UTF-8, byte order mark and all. Where they are not valid, the result is not valid
    /// either, so that its parser can give the line. encoding_rs_io would hide them behind U+FFFD.
    pub(crate) fn decode<'a>(self, bytes: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
        if self.is_utf8() {
            return Box::new(bytes);
        }
        let decoder = Some(self.encoding.new_decoder_without_bom_handling());
        Box::new(Decoded { bytes: BufReader::new(bytes), decoder, text: io::Cursor::default() })
    }
}

impl Default for Charset {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl std::str::FromStr for Charset {
    type Err = UnknownCharset;

    fn from_str(label: &str) -> Result<Self, UnknownCharset> {
        let bare = label.to_lowercase().replace(['-', '_'], "");
        let found = [label, &bare].into_iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        let encoding = found.ok_or_else(|| UnknownCharset(label.to_owned()))?;
        Ok(Self { encoding, subset: Subset::of_label(&bare, encoding) })
    }
}

impl TryFrom<String> for Charset {
    type Error = UnknownCharset;

    fn try_from(label: String) -> Result<Self, UnknownCharset> {
        label.parse()
    }
}

impl From<Charset> for String {
    fn from(charset: Charset) -> Self {
        charset.name().to_owned()
    }
}

struct Decoded<R> {
    bytes: BufReader<R>,
    /// Gone once the bytes have ended.
    decoder: Option<Decoder>,
    text: io::Cursor<Vec<u8>>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const NEVER_IN_UTF8: u8 = 0xff;
        while self.text.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.bytes.fill_buf()?;
            let (mut text, is_last) = (vec![0; 8192], bytes.is_empty());
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut text, is_last);
            self.bytes.consume(read);
            text.truncate(written);
            if let DecoderResult::Malformed(..) = result {
                text.push(NEVER_IN_UTF8);
            }
            self.text = io::Cursor::new(text);
            if is_last {
                self.decoder = None;
            }
        }
        self.text.read(buffer)
    }
}
