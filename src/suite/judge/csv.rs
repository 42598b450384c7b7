//! A strict CSV reader. Library readers repair what they meet, and that would hide the very faults
//! that the judge looks for.

use std::borrow::Cow;

use indexmap::IndexSet;

const BOM: &[u8] = b"\xef\xbb\xbf";
/// Further cells of a row are counted but not kept, so that a flood of delimiters cannot fill the memory.
const MAX_KEPT_CELLS: usize = 1 << 17;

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

#[derive(Clone)]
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

#[derive(Clone, Copy, PartialEq)]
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
        while !self.take_ending().is_empty() {
            self.blank_lines += 1;
        }
        if self.rest().is_empty() {
            return None;
        }
        let cells = Vec::with_capacity(self.width.unwrap_or(0).min(64));
        let mut row = Row { cells, offset: self.at, ending: b"", flaw: None };
        let mut count = 0;
        loop {
            let cell = self.take_cell(&mut row.flaw);
            count += 1;
            if count <= MAX_KEPT_CELLS {
                row.cells.push(cell);
            }
            if !self.rest().starts_with(self.sheet.delimiter) {
                break;
            }
            self.at += self.sheet.delimiter.len();
        }
        let width = *self.width.get_or_insert(count);
        if count != width {
            row.flaw.get_or_insert(Flaw { problem: Problem::Ragged { cells: count, width }, offset: row.offset });
        }
        row.ending = self.take_ending();
        Some(row)
    }
}

impl<'a> Rows<'a> {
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

    fn take_quoted(&mut self, flaw: &mut Option<Flaw>) -> Cow<'a, [u8]> {
        let Quoting { quote, escape, .. } = self.sheet.quoting;
        let opening = self.at;
        let mut inside = Vec::new();
        self.at += 1;
        while let Some(length) = memchr::memchr2(quote, escape.unwrap_or(quote), self.rest()) {
            let (piece, marks) = self.rest().split_at(length);
            self.at += length;
            let is_doubled = marks.starts_with(&[quote, quote]);
            if marks[0] == quote && !is_doubled {
                self.at += 1;
                return if inside.is_empty() { piece.into() } else { [&inside, piece].concat().into() };
            }
            inside.extend_from_slice(piece);
            if let Some(byte) = self.take_escape() {
                inside.push(byte);
            } else {
                inside.push(marks[0]);
                self.at += if is_doubled { 2 } else { 1 };
            }
        }
        flaw.get_or_insert(Flaw { problem: Problem::OpenQuote, offset: opening });
        self.at = self.sheet.text.len();
        inside.into()
    }
}
