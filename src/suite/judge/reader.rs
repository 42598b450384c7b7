//! A strict CSV reader. Library readers repair what they meet, and that would hide the very faults
//! that the judge looks for.

use std::borrow::Cow;

const BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Default)]
pub struct Table<'a> {
    pub text: &'a [u8],
    pub has_bom: bool,
    /// The header among them.
    pub rows: Vec<Row<'a>>,
    /// Readers skip these, so they are not rows.
    pub blank_lines: usize,
    pub flaws: Vec<Flaw>,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    pub offset: usize,
    /// Empty for a last row that has none.
    pub ending: &'a [u8],
}

#[derive(Clone)]
pub struct Cell<'a> {
    pub text: Cow<'a, [u8]>,
    pub offset: usize,
    pub is_quoted: bool,
}

#[derive(Clone, PartialEq)]
pub struct Flaw {
    pub kind: &'static str,
    /// An index into the rows.
    pub row: usize,
    pub offset: usize,
    pub problem: String,
}

impl<'a> Table<'a> {
    pub fn read(text: &'a [u8], delimiter: u8) -> Self {
        let mut table = Self { text, has_bom: text.starts_with(BOM), ..Self::default() };
        let mut at = if table.has_bom { BOM.len() } else { 0 };
        while at < text.len() {
            match ending_at(text, at) {
                [] => table.read_row(&mut at, delimiter),
                ending => (table.blank_lines, at) = (table.blank_lines + 1, at + ending.len()),
            }
        }
        table
    }

    /// The table as it was before a write that was cut short, if its last row may be one.
    pub fn without_torn_row(&self) -> Option<Self> {
        self.rows.last().filter(|row| row.ending.is_empty())?;
        let mut whole = self.clone();
        whole.rows.pop();
        whole.flaws.retain(|flaw| flaw.row < whole.rows.len());
        Some(whole)
    }

    fn read_row(&mut self, at: &mut usize, delimiter: u8) {
        let offset = *at;
        let mut cells = vec![self.read_cell(at, delimiter)];
        while self.text.get(*at) == Some(&delimiter) {
            *at += 1;
            cells.push(self.read_cell(at, delimiter));
        }
        let width = self.rows.first().map_or(cells.len(), |first| first.cells.len());
        if cells.len() != width {
            let noun = if cells.len() == 1 { "cell" } else { "cells" };
            self.flaw("ragged-row", offset, format!("has {} {noun}, where the first line has {width}", cells.len()));
        }
        let ending = ending_at(self.text, *at);
        *at += ending.len();
        self.rows.push(Row { cells, offset, ending });
    }

    fn read_cell(&mut self, at: &mut usize, delimiter: u8) -> Cell<'a> {
        let (text, offset) = (self.text, *at);
        let is_quoted = text.get(offset) == Some(&b'"');
        let inside = is_quoted.then(|| self.read_quoted(at));
        let rest = &text[*at..];
        let bare = &rest[..memchr::memchr3(delimiter, b'\r', b'\n', rest).unwrap_or(rest.len())];
        if if is_quoted { !bare.is_empty() } else { bare.contains(&b'"') } {
            self.flaw("stray-quote", *at, "has a quote that is not escaped".into());
        }
        *at += bare.len();
        Cell { text: inside.map_or(bare.into(), |inside| [&inside, bare].concat().into()), offset, is_quoted }
    }

    fn read_quoted(&mut self, at: &mut usize) -> Vec<u8> {
        let (text, start, mut inside) = (self.text, *at, Vec::new());
        while let Some(length) = memchr::memchr(b'"', &text[*at + 1..]) {
            inside.extend_from_slice(&text[*at + 1..][..length]);
            *at += length + 2;
            if text.get(*at) != Some(&b'"') {
                return inside;
            }
            inside.push(b'"');
        }
        self.flaw("open-quote", start, "opens a quote that is never closed".into());
        *at = text.len();
        inside
    }

    fn flaw(&mut self, kind: &'static str, offset: usize, problem: String) {
        self.flaws.push(Flaw { kind, row: self.rows.len(), offset, problem });
    }
}

fn ending_at(text: &[u8], at: usize) -> &[u8] {
    match &text[at..] {
        [b'\r', b'\n', ..] => b"\r\n",
        [b'\r', ..] => b"\r",
        [b'\n', ..] => b"\n",
        _ => b"",
    }
}
