//! Encodings that WHATWG, and so encoding_rs, takes for a larger one.
//!
//! That is right for reading. A writer must keep to the encoding that was named, or other programs cannot read it.

use std::ops::RangeInclusive;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, KOI8_U, SHIFT_JIS, WINDOWS_874, WINDOWS_1252, WINDOWS_1254};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Subset {
    Ascii,
    Latin1,
    Latin5,
    Iso8859_11,
    Tis620,
    Koi8U,
    Gb2312,
    Gbk,
    Big5,
    ShiftJis,
    EucJp,
    EucKr,
}

impl Subset {
    /// What a label for `encoding` stands for. The label is in lower case, with no `-` or `_`.
    pub fn of_label(label: &str, encoding: &'static Encoding) -> Option<Self> {
        let has = |parts: &[&str]| parts.iter().any(|part| label.contains(part));
        Some(match encoding {
            _ if has(&["1252", "1254", "874", "koi8ru", "hkscs", "932", "31j", "949", "56011987"]) => return None,
            _ if has(&["ascii", "ansi"]) => Self::Ascii,
            _ if has(&["tis620"]) => Self::Tis620,
            _ if has(&["gbk"]) => Self::Gbk,
            _ if encoding == WINDOWS_1252 => Self::Latin1,
            _ if encoding == WINDOWS_1254 => Self::Latin5,
            _ if encoding == WINDOWS_874 => Self::Iso8859_11,
            _ if encoding == KOI8_U => Self::Koi8U,
            _ if encoding == GBK => Self::Gb2312,
            _ if encoding == BIG5 => Self::Big5,
            _ if encoding == SHIFT_JIS => Self::ShiftJis,
            _ if encoding == EUC_JP => Self::EucJp,
            _ if encoding == EUC_KR => Self::EucKr,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ascii => "US-ASCII",
            Self::Latin1 => "ISO-8859-1",
            Self::Latin5 => "ISO-8859-9",
            Self::Iso8859_11 => "ISO-8859-11",
            Self::Tis620 => "TIS-620",
            Self::Koi8U => "KOI8-U",
            Self::Gb2312 => "GB2312",
            Self::Gbk => "GBK",
            Self::Big5 => "Big5",
            Self::ShiftJis => "Shift_JIS",
            Self::EucJp => "EUC-JP",
            Self::EucKr => "EUC-KR",
        }
    }

    /// Whether it has `character`, which the larger encoding writes as `bytes`.
    pub fn has(self, character: char, bytes: &[u8]) -> bool {
        let code = bytes.iter().fold(0, |code, byte| code << 8 | u32::from(*byte));
        let is_in = |ranges: &[RangeInclusive<u32>]| ranges.iter().any(|range| range.contains(&code));
        let is_high = bytes.iter().all(|byte| *byte >= 0xa1);
        match self {
            _ if character.is_ascii() => true,
            Self::Ascii => false,
            // Windows put characters where ISO has control codes.
            Self::Latin1 | Self::Latin5 | Self::Iso8859_11 => code >= 0xa0 || code == u32::from(character),
            Self::Tis620 => is_high,
            Self::Koi8U => !matches!(character, 'ў' | 'Ў'),
            Self::Gb2312 => is_high && is_in(GB2312),
            Self::Gbk => !is_private(character) && !is_in(ADDED_TO_GBK),
            Self::Big5 => is_in(&[0xa140..=0xa3bf, 0xa440..=0xc67e, 0xc940..=0xf9d5]),
            // Without the rows that NEC and IBM added.
            Self::ShiftJis => is_in(&[0xa1..=0xdf, 0x8140..=0x84be, 0x889f..=0xeaa4]),
            Self::EucJp => is_in(&[0x8ea1..=0x8edf, 0xa1a1..=0xa8c0, 0xb0a1..=0xf4a6]),
            Self::EucKr => is_high,
        }
    }
}

/// The name of all of `encoding`. WHATWG calls some by their subset's.
pub(super) fn whole_name(encoding: &'static Encoding) -> &'static str {
    let names = [(KOI8_U, "KOI8-RU"), (BIG5, "Big5-HKSCS"), (SHIFT_JIS, "Windows-31J"), (EUC_KR, "windows-949")];
    names.into_iter().find(|(known, _)| *known == encoding).map_or(encoding.name(), |(_, name)| name)
}

const GB2312: &[RangeInclusive<u32>] = &[
    0xa1a1..=0xa1fe,
    0xa2b1..=0xa2e2,
    0xa2e5..=0xa2ee,
    0xa2f1..=0xa2fc,
    0xa3a1..=0xa4f3,
    0xa5a1..=0xa5f6,
    0xa6a1..=0xa6b8,
    0xa6c1..=0xa6d8,
    0xa7a1..=0xa7c1,
    0xa7d1..=0xa7f1,
    0xa8a1..=0xa8ba,
    0xa8c5..=0xa8e9,
    0xa9a4..=0xa9ef,
    0xb0a1..=0xd7f9,
    0xd8a1..=0xf7fe,
];

/// The euro sign of Windows, and what GB18030 added in two bytes.
const ADDED_TO_GBK: &[RangeInclusive<u32>] = &[
    0x80..=0x80,
    0xa3a0..=0xa3a0,
    0xa6d9..=0xa6df,
    0xa6ec..=0xa6ed,
    0xa6f3..=0xa6f3,
    0xa8bc..=0xa8bc,
    0xa8bf..=0xa8bf,
    0xa989..=0xa995,
    0xfe50..=0xfea0,
];

fn is_private(character: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&character)
}
