//! Remembers the text that leads to each column's value, such as `,"name":`. Once the parser has read
//! a lead, the same bytes can only mean the same key, so later records need only a comparison.

use indexmap::IndexMap;

use crate::common::blocks::{BLOCK, first_block, marks};
use crate::sink::MAX_COLUMNS;

/// Input whose spacing keeps changing must not fill memory.
const MAX_LEADS: usize = 2 * MAX_COLUMNS;
const MAX_LEAD_BYTES: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Leads {
    known: IndexMap<Box<[u8]>, Lead, foldhash::fast::RandomState>,
    /// The lead that opened the last record.
    first: usize,
}

#[derive(Clone, Copy, Debug)]
struct Lead {
    column: usize,
    /// The lead that followed it last time.
    next: usize,
    /// Its first block, and the bits of a block that it covers.
    start: u128,
    mask: u128,
}

/// A lead at the start of some text.
#[derive(Clone, Copy)]
pub struct Found {
    pub id: usize,
    pub column: usize,
    pub length: usize,
}

impl Leads {
    /// The lead at the start of `text`, if it is known. `after` is the record's previous lead, if that was.
    #[inline(always)]
    pub fn find(&mut self, text: &[u8], after: Option<usize>) -> Option<Found> {
        let block = first_block(text);
        let guess = after.map_or(self.first, |id| self.known[id].next);
        let (bytes, lead) = self.known.get_index(guess)?;
        if u128::from_le_bytes(block) & lead.mask == lead.start && (bytes.len() <= BLOCK || text.starts_with(bytes)) {
            return Some(Found { id: guess, column: lead.column, length: bytes.len() });
        }
        let colon = match marks(block, [b':']) {
            0 => memchr::memchr(b':', &text[..text.len().min(MAX_LEAD_BYTES)])?,
            colons => colons.trailing_zeros() as usize,
        };
        let (id, _, lead) = self.known.get_full(&text[..=colon])?;
        let found = Found { id, column: lead.column, length: colon + 1 };
        *after.map_or(&mut self.first, |previous| &mut self.known[previous].next) = id;
        Some(found)
    }

    pub fn learn(&mut self, bytes: &[u8], column: usize) {
        if self.known.len() < MAX_LEADS && bytes.len() <= MAX_LEAD_BYTES {
            let mask = u128::MAX >> (8 * BLOCK.saturating_sub(bytes.len()));
            let lead = Lead { column, next: 0, start: u128::from_le_bytes(first_block(bytes)), mask };
            self.known.insert(bytes.into(), lead);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(leads: &mut Leads, text: &[u8]) -> Option<usize> {
        leads.find(text, None).map(|found| found.column)
    }

    /// A look-up stops at the first colon, so only the guess finds these.
    #[test]
    fn the_last_order_is_tried_first() {
        for lead in [&br#"{"a:b":"#[..], br#"{"a:b, longer than a block":"#] {
            let mut leads = Leads::default();
            leads.learn(lead, 7);
            assert_eq!(column(&mut leads, &[lead, b"123456789012345"].concat()), Some(7));
            assert_eq!(column(&mut leads, &[&lead[..lead.len() - 1], b" :1"].concat()), None);
        }
    }

    #[test]
    fn what_is_remembered_is_bounded() {
        let mut leads = Leads::default();
        leads.learn(&[b'x'; 257], 0);
        leads.learn(&[b'x'; 256], 0);
        assert_eq!(leads.known.len(), 1);
        (0..70_000_u32).for_each(|number| leads.learn(&number.to_le_bytes(), 0));
        assert_eq!(leads.known.len(), 65_536);
    }
}
