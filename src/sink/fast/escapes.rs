//! What the `\u` escapes of a JSON string stand for.

use std::hint::select_unpredictable;

/// The bits of a spread number that are set only from U+0080 on, and only from U+0800 on.
const BEYOND_ASCII: u32 = 0x3e_0f;
const BEYOND_TWO_BYTES: u32 = 0x20_0f;
/// What the second of those are in a surrogate.
const SURROGATE: u32 = 0x20_0d;

/// A character beyond ASCII.
pub struct Letter {
    pub utf8: [u8; 4],
    /// How many of those bytes count.
    pub length: usize,
    pub length_in_json: usize,
}

/// Reads the `\u` escape that `json` starts with, or the two of a surrogate pair. `None` for ASCII too.
#[inline(always)]
pub fn unicode_escape(json: &[u8]) -> Option<Letter> {
    let spread = spread_number(json).filter(|spread| spread & BEYOND_ASCII != 0)?;
    if spread & BEYOND_TWO_BYTES == SURROGATE {
        let second = json.get(6..).filter(|rest| rest.starts_with(br"\u")).and_then(spread_number)?;
        let mut utf8 = [0; 4];
        char::decode_utf16([spread, second].map(gathered)).next()?.ok()?.encode_utf8(&mut utf8);
        return Some(Letter { utf8, length: 4, length_in_json: 12 });
    }
    // Unlike `encode_utf8`, this has no branch on the length, which changes from word to word.
    let has_three = spread & BEYOND_TWO_BYTES != 0;
    let utf8 = select_unpredictable(has_three, spread | 0x80_80_e0, spread >> 8 | 0x80_c0).to_le_bytes();
    Some(Letter { utf8, length: 2 + usize::from(has_three), length_in_json: 6 })
}

/// The number in the `\u` escape that `json` starts with, spread over three bytes as UTF-8 spreads it: its top four
/// bits, the next six and the last six.
#[inline(always)]
fn spread_number(json: &[u8]) -> Option<u32> {
    /// For each place, each digit's bits. A byte that is no digit has them all set.
    static BITS: [[u32; 256]; 4] = {
        let mut tables = [[u32::MAX; 256]; 4];
        let mut index = 0;
        while index < 4 * 256 {
            let (place, byte) = (index / 256, index % 256);
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                let number = digit << (12 - 4 * place);
                tables[place][byte] = number >> 12 | (number >> 6 & 0x3f) << 8 | (number & 0x3f) << 16;
            }
            index += 1;
        }
        tables
    };
    let [_, _, digits @ ..] = json.first_chunk::<6>()?;
    let spread = BITS.iter().zip(digits).fold(0, |spread, (table, digit)| spread | table[usize::from(*digit)]);
    (spread != u32::MAX).then_some(spread)
}

#[inline(always)]
fn gathered(spread: u32) -> u16 {
    let [top, middle, last, _] = spread.to_le_bytes().map(u16::from);
    top << 12 | middle << 6 | last
}
