//! What a file's first bytes say that it is. They only ever word a refusal: nothing is read on their word.

use super::{Problem, input};
use crate::common::bom::BOM;

pub const SAMPLE_BYTES: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Json,
    JsonArray,
    Xml,
    Html,
    Avro,
    Orc,
    Parquet,
    Workbook,
    Zip,
    UnmarkedUtf16,
    /// What it is, and what to do about it.
    Foreign(&'static str, &'static str),
}

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "export its table as CSV or Parquet";
const AS_UTF_8: &str = "save it as UTF-8";

const FIXED_STARTS: [(&[u8], Signature); 14] = [
    (b"Obj\x01", Signature::Avro),
    (b"PAR1\x15", Signature::Parquet),
    (b"PARE", Signature::Foreign("an encrypted Parquet file", "save it without encryption")),
    (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        Signature::Foreign("an old .xls workbook, or a workbook with a password", "save it as .xlsx with no password"),
    ),
    (b"\x1f\x8b", Signature::Foreign("gzip data", "unpack it first, or leave `compression` at auto")),
    (b"\x28\xb5\x2f\xfd", Signature::Foreign("zstd data", "unpack it first, or leave `compression` at auto")),
    (b"\xfd7zXZ\0", Signature::Foreign("an xz archive", UNPACK)),
    (b"\x04\x22\x4d\x18", Signature::Foreign("an LZ4 archive", UNPACK)),
    (b"7z\xbc\xaf\x27\x1c", Signature::Foreign("a 7z archive", UNPACK)),
    (b"Rar!\x1a\x07", Signature::Foreign("a RAR archive", UNPACK)),
    (b"PK\x05\x06", Signature::Zip),
    (b"%PDF-", Signature::Foreign("a PDF document", EXPORT)),
    (b"SQLite format 3\0", Signature::Foreign("an SQLite database", EXPORT)),
    (b"ARROW1\0\0", Signature::Foreign("an Arrow or Feather file", EXPORT)),
];

impl Signature {
    pub fn of(start: &[u8]) -> Option<Self> {
        let has = |part: &[u8]| memchr::memmem::find(start, part).is_some();
        let is_at = |offset: usize, part: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(part));
        let fixed = FIXED_STARTS.iter().find(|(bytes, _)| start.starts_with(bytes));
        Some(match (fixed, start) {
            // A header may start with these letters too, as in PARENT and ORCID.
            (_, [b'P', b'A', b'R', b'E', ..] | [b'O', b'R', b'C', ..]) if !has(b"\0") => return None,
            (Some((_, signature)), _) => *signature,
            (_, [b'O', b'R', b'C', ..]) => Self::Orc,
            (_, [b'P', b'K', 3, 4, ..]) if has(b"opendocument") => {
                Self::Foreign("an OpenDocument file, such as .ods", "save it as .xlsx")
            }
            (_, [b'P', b'K', 3, 4, ..]) => {
                const FIRST_NAME_AT: usize = 30;
                let parts = ["[Content_Types].xml", "_rels/", "docProps/", "xl/"];
                if parts.iter().any(|part| is_at(FIRST_NAME_AT, part.as_bytes())) { Self::Workbook } else { Self::Zip }
            }
            (_, [b'B', b'Z', b'h', ..]) if is_at(4, b"1AY&SY") => Self::Foreign("a bzip2 archive", UNPACK),
            _ if is_at(257, b"ustar") && has(b"\0") => Self::Foreign("a tar archive", UNPACK),
            (_, [0xff, 0xfe, 0, 0, 1..=255, _, 0, 0, 1..=255, _, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) => {
                Self::Foreign("text in UTF-32", AS_UTF_8)
            }
            _ if has_nul_in_each_pair(start) => Self::UnmarkedUtf16,
            _ => return Self::of_text(first_text(start)),
        })
    }

    fn of_text(text: &[u8]) -> Option<Self> {
        let opens_with =
            |start: &str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_ref()));
        Some(match text {
            [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\"") => Self::Json,
            [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => Self::JsonArray,
            _ if ["<!doctype html", "<html", "<table"].into_iter().any(opens_with) => Self::Html,
            _ if opens_with("<?xml") => Self::Xml,
            [b'<', rest @ ..] if memchr::memmem::find(rest, b"</").is_some() => Self::Xml,
            _ => return None,
        })
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Json | Self::JsonArray | Self::Xml | Self::Html)
    }

    /// For a file that was to be read as something else.
    pub fn problem(self) -> Problem {
        let other = |found, format| Problem::OtherFormat { found, format };
        let foreign = |found, advice| Problem::Foreign { found, advice };
        match self {
            Self::Json => other("JSON", "json_array"),
            Self::JsonArray => other("a JSON array", "json_array"),
            Self::Xml => other("XML", "xml"),
            Self::Avro => other("an Avro file", "avro"),
            Self::Orc => other("an ORC file", "orc"),
            Self::Parquet => other("a Parquet file", "parquet"),
            Self::Workbook => other("an Excel workbook", "xlsx"),
            Self::Html => foreign("an HTML page", EXPORT),
            Self::Zip => foreign("a zip archive", UNPACK),
            Self::UnmarkedUtf16 => foreign("text in UTF-16 with no byte order mark", AS_UTF_8),
            Self::Foreign(found, advice) => foreign(found, advice),
        }
    }
}

/// For a file whose extension names no format that is read.
pub fn of_unknown_name(name: &str) -> Problem {
    match &*input::extension(name).0 {
        "xls" | "xlsb" | "ods" => {
            Problem::Foreign { found: "named as an .xls, .xlsb or .ods workbook", advice: "save it as .xlsx" }
        }
        "zip" | "tar" | "tgz" | "7z" | "rar" | "bz2" | "xz" => {
            Problem::Foreign { found: "named as an archive", advice: UNPACK }
        }
        _ => Problem::UnknownFormat,
    }
}

/// As the first few Latin letters of UTF-16 have, always on the same side.
fn has_nul_in_each_pair(start: &[u8]) -> bool {
    let pairs = || start.as_chunks::<2>().0.iter().take(4);
    pairs().len() > 1
        && (pairs().all(|pair| matches!(pair, [1..=255, 0])) || pairs().all(|pair| matches!(pair, [0, 1..=255])))
}

/// What follows a byte order mark and white space.
pub fn first_text(start: &[u8]) -> &[u8] {
    start.strip_prefix(BOM).unwrap_or(start).trim_ascii_start()
}
