//! Remembers each key's prefix: the text that stands before its value, such as `,"name":`. Once the parser
//! has read a prefix, the same bytes can only mean the same key, so later records need only a comparison.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::common::blocks::{BLOCK, TWO_BLOCKS, first_block, in_both, marks, start_alike};
use crate::common::limits::MAX_COLUMNS;

/// Input whose spacing keeps changing must not fill memory.
const MAX_PREFIXES: usize = 2 * MAX_COLUMNS;
const MAX_PREFIX_BYTES: usize = 256;

#[derive(Default)]
pub struct KeyPrefixes {
    /// An id is an index here.
    known: Vec<Prefix>,
    ids: HashTable<usize>,
    hasher: RandomState,
    /// The id of the prefix that opened the last record.
    first: usize,
    /// How many columns there must be for every known prefix to have its own.
    width: usize,
}

struct Prefix {
    bytes: Box<[u8]>,
    /// The first of them, padded with zeros.
    start: [u8; TWO_BLOCKS],
    column: usize,
    /// The id of the prefix that followed it last time.
    next: usize,
}

impl Prefix {
    /// `start` is that of `text`.
    #[inline(always)]
    fn opens(&self, text: &[u8], start: &[u8; TWO_BLOCKS]) -> bool {
        let length = self.bytes.len();
        if length <= TWO_BLOCKS { start_alike(&self.start, start, length) } else { text.starts_with(&self.bytes) }
    }
}

/// Of the first `length` bytes of `text`.
#[inline(always)]
fn hash(hasher: &RandomState, text: &[u8], length: usize) -> u64 {
    if length <= BLOCK {
        hasher.hash_one(u128::from_le_bytes(first_block(text)) << (8 * (BLOCK - length)))
    } else {
        hasher.hash_one(&text[..length])
    }
}

/// A known prefix at the start of some text.
#[derive(Clone, Copy)]
pub struct Found {
    pub id: usize,
    pub column: usize,
    pub length: usize,
}

impl KeyPrefixes {
    /// The prefix at the start of `text`, if it is known and `text` does not end soon. `previous` is the id of the
    /// record's last known prefix.
    #[inline(always)]
    pub fn find(&mut self, text: &[u8], previous: Option<usize>) -> Option<Found> {
        let start = text.first_chunk()?;
        // Records usually repeat their key order, so the prefix that came here last time is tried first.
        let guess = previous.map_or(self.first, |id| self.known[id].next);
        let prefix = self.known.get(guess)?;
        if prefix.opens(text, start) {
            return Some(Found { id: guess, column: prefix.column, length: prefix.bytes.len() });
        }
        let found = self.look_up(text, start)?;
        match previous {
            Some(previous) => self.known[previous].next = found.id,
            None => self.first = found.id,
        }
        Some(found)
    }

    /// It takes the prefix to end at the first colon.
    #[inline(always)]
    fn look_up(&self, text: &[u8], start: &[u8; TWO_BLOCKS]) -> Option<Found> {
        let colon = match in_both(start, |block| marks(block, [b':'])) {
            0 => memchr::memchr(b':', &text[..text.len().min(MAX_PREFIX_BYTES)])?,
            colons => colons.trailing_zeros() as usize,
        };
        // The length comes from the text, so that the reading of the value need not wait for the look-up.
        let length = colon + 1;
        let is_it = |id: &usize| self.known[*id].bytes.len() == length && self.known[*id].opens(text, start);
        let id = *self.ids.find(hash(&self.hasher, text, length), is_it)?;
        Some(Found { id, column: self.known[id].column, length })
    }

    /// `bytes` end with the colon after a key.
    pub fn learn(&mut self, bytes: &[u8], column: usize) {
        let hash_of = |bytes: &[u8]| hash(&self.hasher, bytes, bytes.len());
        let is_known = self.ids.find(hash_of(bytes), |id| *self.known[*id].bytes == *bytes).is_some();
        if is_known || self.known.len() == MAX_PREFIXES || bytes.len() > MAX_PREFIX_BYTES {
            return;
        }
        self.ids.insert_unique(hash_of(bytes), self.known.len(), |id| hash_of(&self.known[*id].bytes));
        let start = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        self.known.push(Prefix { bytes: bytes.into(), start, column, next: 0 });
        self.width = self.width.max(column + 1);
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
        prefixes.find(&[text, &[b' '; TWO_BLOCKS]].concat(), None).map(|found| found.column)
    }

    /// A look-up stops at the first colon, so only the guess finds these.
    #[test]
    fn the_last_order_is_tried_first() {
        for prefix in [&br#"{"a:b":"#[..], br#"{"a:b, which is longer than two blocks":"#] {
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
