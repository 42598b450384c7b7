//! A strict CSV reader. Library readers repair what they meet, and that would hide the very faults
//! that the judge looks for.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::common::blocks::{BLOCK, copy, copy_until, marks};

const BOM: &[u8] = b"\xef\xbb\xbf";
/// Further cells of a row are counted but not kept, so that a flood of delimiters cannot fill the memory.
const MAX_KEPT_CELLS: usize = 1 << 17;
/// The room that a cell with escapes starts with.
const USUAL_CELL_BYTES: usize = 128;

/// One file's decoded text, and how to read it.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub text: &'a [u8],
    /// Never empty.
    pub delimiter: &'a [u8],
    pub quoting: Quoting,
    pub has_header: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quoting {
    pub quote: u8,
    /// Stands before a quote, or before itself, inside a quoted cell. Before anything else it is text.
    pub escape: Option<u8>,
    /// The escape works outside quotes too, and also before a delimiter or a line break.
    pub escapes_unquoted: bool,
}

impl Quoting {
    pub const STANDARD: Self = Self { quote: b'"', escape: None, escapes_unquoted: false };
}

/// A sheet's rows, one at a time. Readers skip blank lines, so they are not rows.
pub struct Rows<'a> {
    sheet: Sheet<'a>,
    at: usize,
    /// Of the first row.
    width: Option<usize>,
    pub blank_lines: usize,
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    pub offset: usize,
    /// Empty for a last row that has none.
    pub ending: &'a [u8],
    /// The first one.
    pub flaw: Option<Flaw>,
}

#[derive(Clone)]
pub struct Cell<'a> {
    pub text: Cow<'a, [u8]>,
    pub offset: usize,
    /// Or escaped outside quotes: either way, it cannot be taken for a word such as `\N`.
    pub is_quoted: bool,
}

/// What makes a row unreadable, and where.
#[derive(Clone, Copy, PartialEq)]
pub struct Flaw {
    pub problem: Problem,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    /// The row has `cells` cells, and the first row has `width`.
    Ragged {
        cells: usize,
        width: usize,
    },
    StrayQuote,
    OpenQuote,
}

impl<'a> Sheet<'a> {
    /// Text that is quoted as the rules say.
    pub fn standard(text: &'a [u8], delimiter: &'a [u8], has_header: bool) -> Self {
        Self { text, delimiter, quoting: Quoting::STANDARD, has_header }
    }

    pub fn has_bom(self) -> bool {
        self.text.starts_with(BOM)
    }

    /// The header among them.
    pub fn all_rows(self) -> Rows<'a> {
        Rows { sheet: self, at: if self.has_bom() { BOM.len() } else { 0 }, width: None, blank_lines: 0 }
    }

    /// For a text that starts at some later row of a file whose first row has `width` cells.
    pub fn later_rows(self, width: usize) -> Rows<'a> {
        Rows { sheet: self, at: 0, width: Some(width), blank_lines: 0 }
    }

    pub fn data_rows(self) -> impl Iterator<Item = Row<'a>> {
        self.all_rows().skip(usize::from(self.has_header))
    }

    pub fn header(self) -> Option<Row<'a>> {
        if self.has_header { self.all_rows().next() } else { None }
    }

    /// The header's names. One that stands there again gets a number, so that each column has a name of its own.
    pub fn names(self) -> IndexSet<Vec<u8>> {
        let mut names = IndexSet::new();
        for (index, cell) in self.header().into_iter().flat_map(|row| row.cells).enumerate() {
            let mut name = cell.text.into_owned();
            while !names.insert(name.clone()) {
                name.extend(format!(" (column {})", index + 1).bytes());
            }
        }
        names
    }

    /// How many cells the first row has.
    pub fn width(self) -> usize {
        self.all_rows().next().map_or(0, |row| row.cells.len())
    }

    /// The sheet as it was before a write that was cut short, if its last row may be one.
    pub fn without_torn_row(self) -> Option<Self> {
        let last = self.all_rows().last()?;
        if last.ending.is_empty() { Some(Self { text: &self.text[..last.offset], ..self }) } else { None }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = Row { cells: Vec::with_capacity(self.width.unwrap_or(0).min(64)), ..Row::default() };
        self.read_into(&mut row).then_some(row)
    }
}

impl<'a> Rows<'a> {
    /// Reads the next row into one that has been used before, and says whether there was one.
    pub fn read_into(&mut self, row: &mut Row<'a>) -> bool {
        while !self.take_ending().is_empty() {
            self.blank_lines += 1;
        }
        if self.rest().is_empty() {
            return false;
        }
        row.cells.clear();
        (row.offset, row.flaw) = (self.at, None);
        let mut unkept = 0;
        while !self.take_plain_cells(&mut row.cells) {
            let cell = self.take_cell(&mut row.flaw);
            if row.cells.len() < MAX_KEPT_CELLS {
                row.cells.push(cell);
            } else {
                unkept += 1;
            }
            if !self.is_at_delimiter() {
                break;
            }
            self.at += self.sheet.delimiter.len();
        }
        let count = row.cells.len() + unkept;
        let width = *self.width.get_or_insert(count);
        if count != width {
            row.flaw.get_or_insert(Flaw { problem: Problem::Ragged { cells: count, width }, offset: row.offset });
        }
        row.ending = self.take_ending();
        true
    }

    /// Where the last row that was read ends.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Takes cells for as long as they hold no quote and no escape, and says whether it has taken the row's last.
    /// It is only a quicker way to do what `take_cell` does.
    #[inline]
    fn take_plain_cells(&mut self, cells: &mut Vec<Cell<'a>>) -> bool {
        let Sheet { text, delimiter: &[delimiter], quoting, .. } = self.sheet else { return false };
        let others = [b'\n', b'\r', quoting.quote, quoting.escape.unwrap_or(quoting.quote)];
        let (mut start, mut block_start) = (self.at, self.at);
        let mut is_last = false;
        while let Some(block) = text[block_start..].first_chunk()
            && cells.len() + BLOCK < MAX_KEPT_CELLS
        {
            let stop = marks(*block, others).trailing_zeros() as usize;
            let mut ends = marks(*block, [delimiter]);
            if stop < BLOCK {
                is_last = matches!(block[stop], b'\n' | b'\r');
                ends = ends & ((1 << stop) - 1) | u32::from(is_last) << stop;
            }
            while ends != 0 {
                let end = block_start + ends.trailing_zeros() as usize;
                cells.push(Cell { text: Cow::Borrowed(&text[start..end]), offset: start, is_quoted: false });
                start = end + 1;
                ends &= ends - 1;
            }
            if stop < BLOCK {
                break;
            }
            block_start += BLOCK;
        }
        self.at = start - usize::from(is_last);
        is_last
    }

    #[inline]
    fn is_at_delimiter(&self) -> bool {
        match self.sheet.delimiter {
            [byte] => self.rest().first() == Some(byte),
            bytes => self.rest().starts_with(bytes),
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.sheet.text[self.at..]
    }

    fn take_ending(&mut self) -> &'a [u8] {
        let ending: &[u8] = match self.rest() {
            [b'\r', b'\n', ..] => b"\r\n",
            [b'\r', ..] => b"\r",
            [b'\n', ..] => b"\n",
            _ => b"",
        };
        self.at += ending.len();
        ending
    }

    fn take_cell(&mut self, flaw: &mut Option<Flaw>) -> Cell<'a> {
        let offset = self.at;
        let Quoting { quote, escapes_unquoted, .. } = self.sheet.quoting;
        let is_quoted = self.rest().starts_with(&[quote]);
        if escapes_unquoted && !is_quoted {
            return self.take_escaped(flaw);
        }
        let mut text = if is_quoted { self.take_quoted(flaw) } else { Cow::default() };
        if is_quoted && (self.is_at_delimiter() || matches!(self.rest(), [b'\r' | b'\n', ..])) {
            return Cell { text, offset, is_quoted };
        }
        let bare_offset = self.at;
        let bare = self.take_bare();
        let has_stray_quote = if is_quoted { !bare.is_empty() } else { bare.contains(&quote) };
        if has_stray_quote {
            flaw.get_or_insert(Flaw { problem: Problem::StrayQuote, offset: bare_offset });
        }
        if !is_quoted {
            text = bare.into();
        } else if !bare.is_empty() {
            text.to_mut().extend_from_slice(bare);
        }
        Cell { text, offset, is_quoted }
    }

    /// Up to the next delimiter or line ending.
    fn take_bare(&mut self) -> &'a [u8] {
        let (rest, delimiter) = (self.rest(), self.sheet.delimiter);
        let mut stops = memchr::memchr3_iter(delimiter[0], b'\r', b'\n', rest);
        let end = stops.find(|at| rest[*at] != delimiter[0] || rest[*at..].starts_with(delimiter));
        let bare = &rest[..end.unwrap_or(rest.len())];
        self.at += bare.len();
        bare
    }

    /// A cell with no quotes around it, in which the escape works.
    fn take_escaped(&mut self, flaw: &mut Option<Flaw>) -> Cell<'a> {
        let mut cell = Cell { text: Cow::default(), offset: self.at, is_quoted: false };
        loop {
            if let Some(byte) = self.take_escape() {
                cell.text.to_mut().push(byte);
                cell.is_quoted = true;
                continue;
            }
            match self.rest() {
                [] | [b'\r' | b'\n', ..] => return cell,
                rest if rest.starts_with(self.sheet.delimiter) => return cell,
                [byte, ..] => {
                    if *byte == self.sheet.quoting.quote {
                        flaw.get_or_insert(Flaw { problem: Problem::StrayQuote, offset: cell.offset });
                    }
                    cell.text.to_mut().push(*byte);
                    self.at += 1;
                }
            }
        }
    }

    /// The byte that an escape at this place stands before.
    fn take_escape(&mut self) -> Option<u8> {
        let Quoting { quote, escape, escapes_unquoted } = self.sheet.quoting;
        let &[first, second, ..] = self.rest() else { return None };
        let ends_a_cell = [self.sheet.delimiter[0], b'\r', b'\n'].contains(&second);
        if Some(first) != escape || !(second == quote || second == first || escapes_unquoted && ends_a_cell) {
            return None;
        }
        self.at += 2;
        Some(second)
    }

    /// Copies the text of a quoted cell up to the last doubled quote before its end. It is only a quicker way to do
    /// what `take_quoted` does.
    #[inline]
    fn take_doubled_quotes(&mut self, inside: &mut Vec<u8>) {
        let (text, quote) = (self.sheet.text, self.sheet.quoting.quote);
        let mut block_start = self.at;
        while let Some(block) = text[block_start..].first_chunk() {
            let mut quotes = marks(*block, [quote]);
            while quotes != 0 {
                let at = block_start + quotes.trailing_zeros() as usize;
                if text.get(at + 1) != Some(&quote) {
                    return;
                }
                copy(inside, &text[self.at..], at + 1 - self.at);
                self.at = at + 2;
                quotes &= !(0b11 << quotes.trailing_zeros());
            }
            block_start = self.at.max(block_start + BLOCK);
        }
    }

    fn take_quoted(&mut self, flaw: &mut Option<Flaw>) -> Cow<'a, [u8]> {
        let Quoting { quote, escape, .. } = self.sheet.quoting;
        let (opening, stops) = (self.at, [quote, escape.unwrap_or(quote)]);
        self.at += 1;
        let rest = self.rest();
        if let Some(length) = memchr::memchr2(stops[0], stops[1], rest)
            && rest[length] == quote
            && rest.get(length + 1) != Some(&quote)
        {
            self.at += length + 1;
            return rest[..length].into();
        }
        let mut inside = Vec::with_capacity(USUAL_CELL_BYTES);
        loop {
            if escape.is_none() {
                self.take_doubled_quotes(&mut inside);
            }
            // What stands after the last stop is left out of a cell that never closes.
            let whole = inside.len();
            self.at += copy_until(&mut inside, self.rest(), |block| marks(block, stops));
            match *self.rest() {
                [] => {
                    flaw.get_or_insert(Flaw { problem: Problem::OpenQuote, offset: opening });
                    inside.truncate(whole);
                    return inside.into();
                }
                [first, second, ..] if first == quote && second == quote => {
                    inside.push(quote);
                    self.at += 2;
                }
                [first, ..] if first == quote => {
                    self.at += 1;
                    return inside.into();
                }
                [first, ..] => {
                    let escaped = self.take_escape();
                    inside.push(escaped.unwrap_or(first));
                    self.at += usize::from(escaped.is_none());
                }
            }
        }
    }
}
