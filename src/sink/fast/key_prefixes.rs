//! Remembers each key's prefix: the text that stands before its value, such as `,"name":`. Once the parser
//! has read a prefix, the same bytes can only mean the same key, so later records need only a comparison.

use indexmap::IndexMap;

use crate::common::blocks::{BLOCK, first_block, marks};
use crate::common::limits::MAX_COLUMNS;

/// Input whose spacing keeps changing must not fill memory.
const MAX_PREFIXES: usize = 2 * MAX_COLUMNS;
const MAX_PREFIX_BYTES: usize = 256;

#[derive(Default)]
pub struct KeyPrefixes {
    known: IndexMap<Box<[u8]>, Prefix, foldhash::fast::RandomState>,
    /// The id of the prefix that opened the last record. An id is an index in `known`.
    first: usize,
    /// How many columns there must be for every known prefix to have its own.
    width: usize,
}

struct Prefix {
    column: usize,
    /// The id of the prefix that followed it last time.
    next: usize,
    /// Its first block, and the bits of a block that it covers.
    start: u128,
    mask: u128,
}

/// A known prefix at the start of some text.
#[derive(Clone, Copy)]
pub struct Found {
    pub id: usize,
    pub column: usize,
    pub length: usize,
}

impl KeyPrefixes {
    /// The prefix at the start of `text`, if it is known. `previous` is the id of the record's last known prefix.
    #[inline(always)]
    pub fn find(&mut self, text: &[u8], previous: Option<usize>) -> Option<Found> {
        // Records usually repeat their key order, so the prefix that came here last time is tried first.
        let block = first_block(text);
        let guess = previous.map_or(self.first, |id| self.known[id].next);
        let (bytes, prefix) = self.known.get_index(guess)?;
        let starts_alike = u128::from_le_bytes(block) & prefix.mask == prefix.start;
        if starts_alike && (bytes.len() <= BLOCK || text.starts_with(bytes)) {
            return Some(Found { id: guess, column: prefix.column, length: bytes.len() });
        }
        let colon = match marks(block, [b':']) {
            0 => memchr::memchr(b':', &text[..text.len().min(MAX_PREFIX_BYTES)])?,
            colons => colons.trailing_zeros() as usize,
        };
        let (id, _, prefix) = self.known.get_full(&text[..=colon])?;
        let found = Found { id, column: prefix.column, length: colon + 1 };
        match previous {
            Some(previous) => self.known[previous].next = id,
            None => self.first = id,
        }
        Some(found)
    }

    pub fn learn(&mut self, bytes: &[u8], column: usize) {
        if self.known.len() < MAX_PREFIXES && bytes.len() <= MAX_PREFIX_BYTES {
            let mask = u128::MAX >> (8 * BLOCK.saturating_sub(bytes.len()));
            let prefix = Prefix { column, next: 0, start: u128::from_le_bytes(first_block(bytes)), mask };
            self.known.insert(bytes.into(), prefix);
            self.width = self.width.max(column + 1);
        }
    }

    /// Starts afresh if any prefix is that of a column past the first `width`.
    pub fn forget_columns_past(&mut self, width: usize) {
        if self.width > width {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(prefixes: &mut KeyPrefixes, text: &[u8]) -> Option<usize> {
        prefixes.find(text, None).map(|found| found.column)
    }

    /// A look-up stops at the first colon, so only the guess finds these.
    #[test]
    fn the_last_order_is_tried_first() {
        for prefix in [&br#"{"a:b":"#[..], br#"{"a:b, longer than a block":"#] {
            let mut prefixes = KeyPrefixes::default();
            prefixes.learn(prefix, 7);
            assert_eq!(column(&mut prefixes, &[prefix, b"123456789012345"].concat()), Some(7));
            assert_eq!(column(&mut prefixes, &[&prefix[..prefix.len() - 1], b" :1"].concat()), None);
        }
    }

    #[test]
    fn what_is_remembered_is_bounded() {
        let mut prefixes = KeyPrefixes::default();
        prefixes.learn(&[b'x'; 257], 0);
        prefixes.learn(&[b'x'; 256], 0);
        assert_eq!(prefixes.known.len(), 1);
        (0..70_000_u32).for_each(|number| prefixes.learn(&number.to_le_bytes(), 0));
        assert_eq!(prefixes.known.len(), 65_536);
    }
}
