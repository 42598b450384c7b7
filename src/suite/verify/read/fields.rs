//! Splits a record's JSON text into its fields, and finds the column of each.
//!
//! Records mostly repeat their keys. So the text that leads up to a value, such as `,"id":`, is parsed once and
//! then only recognised.

use std::borrow::Cow;

use foldhash::HashMap;
use jiter::Jiter;

use super::table::Table;
use super::values::{self, after_spaces, decode_string, plain_string};
use crate::common::blocks::{BLOCK, first_block, marks};
use crate::common::json_text::JsonFault;
use crate::suite::judge::matching::{Sort, Want, Wanted, WantedRow};

/// Records that use their keys as data would fill the memory, so past this many the keys are forgotten.
const MAX_KEYS: usize = 50_000;
/// The entry of `keys` that stands for the start of a record.
const START: usize = 0;
const SLOT_BITS: u32 = 12;

pub struct Scanner<'a> {
    table: &'a Table<'a>,
    keys: Vec<Key>,
    by_prefix: HashMap<Vec<u8>, usize>,
    /// By a quick hash of a prefix: the last key that had it. It serves records whose keys come in any order.
    slots: Vec<u16>,
    /// For a string with escapes.
    decoded: Vec<u8>,
}

#[derive(Default)]
struct Key {
    /// From the end of the value before, or the start of the record, to the colon and the spaces after it.
    prefix: Vec<u8>,
    /// The prefix's first block, and the bits of a block that it covers.
    head: u128,
    mask: u128,
    name: Vec<u8>,
    column: Option<usize>,
    /// It opens a record.
    is_first: bool,
    /// The key that followed it last time.
    next: usize,
}

pub struct Field<'a> {
    pub name: &'a [u8],
    pub column: Option<usize>,
    pub text: &'a [u8],
    pub sort: Sort,
}

impl Key {
    /// `block` is the first of `text`.
    #[inline(always)]
    fn starts(&self, text: &[u8], block: u128) -> bool {
        block & self.mask == self.head && (self.prefix.len() <= BLOCK || text.starts_with(&self.prefix))
    }
}

impl Field<'_> {
    #[inline(always)]
    pub fn want(&self) -> Want<'_> {
        Want { text: Cow::Borrowed(self.text), sort: self.sort }
    }
}

impl<'a> Scanner<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        // No text starts with this one.
        let start = Key { head: 1, mask: 0, ..Key::default() };
        Self {
            table,
            keys: vec![start],
            by_prefix: HashMap::default(),
            slots: vec![0; 1 << SLOT_BITS],
            decoded: Vec::new(),
        }
    }

    /// Shows `visit` each field of a line of UTF-8. `None` if the line is no JSON object.
    #[inline(always)]
    pub fn scan(&mut self, line: &[u8], mut visit: impl FnMut(Field<'_>)) -> Option<()> {
        if self.keys.len() > MAX_KEYS {
            *self = Self::new(self.table);
        }
        let flattens = self.table.dialect().flattens();
        let (mut rest, mut last) = (line, START);
        loop {
            if matches!(rest, b"}") && last != START {
                return Some(());
            }
            let (mut index, block) = (self.keys[last].next, u128::from_le_bytes(first_block(rest)));
            if !self.keys[index].starts(rest, block) {
                let (slot, is_first) = (slot_of(block), last == START);
                index = usize::from(self.slots[slot]);
                if !self.keys[index].starts(rest, block) || self.keys[index].is_first != is_first {
                    if is_end(rest, is_first) {
                        return Some(());
                    }
                    index = self.find_key(rest, is_first)?;
                    self.slots[slot] = u16::try_from(index).unwrap_or_default();
                }
                self.keys[last].next = index;
            }
            let key = &self.keys[index];
            rest = after_spaces(&rest[key.prefix.len()..]);
            let (text, sort, length) = values::value(rest, &mut self.decoded)?;
            let field = Field { name: &key.name, column: key.column, text, sort };
            if flattens && matches!(sort, Sort::Nested | Sort::Null) {
                flatten(self.table, field, &mut visit);
            } else {
                visit(field);
            }
            (rest, last) = (&rest[length..], index);
        }
    }

    #[inline]
    fn find_key(&mut self, rest: &[u8], is_first: bool) -> Option<usize> {
        let quoted = after_spaces(rest).strip_prefix(if is_first { b"{" } else { b"," })?;
        let quoted = after_spaces(quoted);
        let length = plain_string(quoted).or_else(|| decode_string(quoted, &mut self.decoded))?;
        let value = after_spaces(after_spaces(&quoted[length..]).strip_prefix(b":")?);
        let prefix = &rest[..rest.len() - value.len()];
        match self.by_prefix.get(prefix) {
            Some(index) => Some(*index),
            None => self.add_key(prefix, quoted, is_first),
        }
    }

    #[cold]
    fn add_key(&mut self, prefix: &[u8], quoted: &[u8], is_first: bool) -> Option<usize> {
        let mut name = Vec::new();
        decode_string(quoted, &mut name)?;
        let column = self
            .table
            .claim(&name, &self.table.dialect().column_name(&name))
            .or_else(|| self.table.claim(&name, &name));
        let (head, mask) = (u128::from_le_bytes(first_block(prefix)), low_bytes(prefix.len()));
        self.keys.push(Key { prefix: prefix.to_vec(), head, mask, is_first, name, column, next: START });
        self.by_prefix.insert(prefix.to_vec(), self.keys.len() - 1);
        Some(self.keys.len() - 1)
    }
}

/// Spreads a value over columns as the judge does. A sink that flattens may still keep some value whole.
#[cold]
fn flatten(table: &Table<'_>, field: Field<'_>, visit: &mut dyn FnMut(Field<'_>)) {
    let rows = vec![WantedRow { cells: vec![field.want()], ..WantedRow::default() }];
    let whole = Wanted { names: [field.name.to_vec()].into(), rows, ..Wanted::default() };
    let has_columns = |flat: &Wanted<'_>| flat.names.iter().any(|name| table.names.contains(name));
    let flat = if field.sort == Sort::Nested { whole.laid_out(table.dialect()) } else { None };
    match flat.filter(|flat| field.column.is_none() || has_columns(flat)) {
        Some(flat) => {
            for (name, want) in flat.names.iter().zip(&flat.rows[0].cells) {
                let column = table.claim(field.name, name);
                if column.is_some() || want.sort != Sort::Null {
                    visit(Field { name, column, text: &want.text, sort: want.sort });
                }
            }
        }
        // A null in place of an object needs no column of its own.
        None if field.column.is_none() && field.sort == Sort::Null => {}
        None => visit(field),
    }
}

/// Hashes a block as far as its first colon.
#[inline(always)]
fn slot_of(block: u128) -> usize {
    let prefix = block & low_bytes(marks(block.to_le_bytes(), [b':']).trailing_zeros() as usize + 1);
    let mixed = (prefix as u64 ^ ((prefix >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - SLOT_BITS)) as usize
}

/// `count` is at least 1.
#[inline(always)]
fn low_bytes(count: usize) -> u128 {
    u128::MAX >> (8 * (BLOCK - count.min(BLOCK)))
}

/// Why a line is no record, in words that follow "the record".
pub fn fault_of(line: &[u8]) -> String {
    if let Err(error) = str::from_utf8(line) {
        return format!("is not UTF-8, at column {}", error.valid_up_to() + 1);
    }
    let mut parser = Jiter::new(line);
    match parser.next_value().map(drop).and_then(|()| parser.finish()).map_err(|error| JsonFault::new(error, 0)) {
        Ok(()) => "is not an object".to_owned(),
        Err(JsonFault::TooDeep) => "is nested too deeply".to_owned(),
        Err(JsonFault::Invalid { cause, column }) => format!("is not valid JSON: {cause}, at column {column}"),
    }
}

#[inline]
fn is_end(rest: &[u8], is_first: bool) -> bool {
    let rest = if is_first { after_spaces(rest).strip_prefix(b"{") } else { Some(rest) };
    rest.and_then(|rest| after_spaces(rest).strip_prefix(b"}")).is_some_and(|rest| after_spaces(rest).is_empty())
}
