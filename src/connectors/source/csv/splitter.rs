//! One row into cells, 64 bytes at a time. It reads what the `csv` crate reads, and refuses what that would quietly
//! repair. A property test holds it to that crate, which takes a byte at a time and is three times as slow.

use fearless_simd::{Level, Simd, dispatch};

use super::padding;
use crate::common::limits::MAX_COLUMNS;
use crate::common::stretches::{STRETCH, Stretch, first, firsts_of_pairs};
use crate::connectors::source::Problem;

/// So much text is ahead only when a row is very long.
const LONG_INPUT_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub quote: Option<u8>,
    /// Whether spaces may stand around a quoted cell.
    pub allows_padding: bool,
}

pub struct Splitter {
    pub dialect: Dialect,
    /// The last row that had its padding removed.
    unpadded: Vec<u8>,
    /// The cells of the last row, joined, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
}

pub struct Split {
    /// In the input, without the line ending.
    pub length: usize,
    pub has_ending: bool,
    pub has_quoted_cell: bool,
    /// How many lines end inside its cells.
    pub inner_lines: u64,
}

impl Splitter {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, unpadded: Vec::new(), text: Vec::new(), ends: Vec::new() }
    }

    /// Parses the row at the start of `input`, which is not blank. `None` if more of it may follow.
    #[inline]
    pub fn split(&mut self, input: &[u8], is_all: bool) -> Result<Option<Split>, Problem> {
        if self.dialect.allows_padding
            && let Some(quote) = self.dialect.quote
            && memchr::memchr3(quote, b'\r', b'\n', input).is_some_and(|first| input[first] == quote)
        {
            let mut row = std::mem::take(&mut self.unpadded);
            let length = padding::remove(input, self.dialect.delimiter, quote, &mut row);
            let split = self.parse(&row, is_all);
            self.unpadded = row;
            return Ok(split?.map(|split| Split { length, ..split }));
        }
        self.parse(input, is_all)
    }

    fn parse(&mut self, input: &[u8], is_all: bool) -> Result<Option<Split>, Problem> {
        dispatch!(Level::new(), simd => self.parse_with(simd, input, is_all))
    }

    #[inline(always)]
    fn parse_with(&mut self, simd: impl Simd, input: &[u8], is_all: bool) -> Result<Option<Split>, Problem> {
        let Dialect { delimiter, quote, .. } = self.dialect;
        self.text.clear();
        self.ends.clear();
        let (mut rest, mut has_quoted_cell, mut inner_lines) = (input, false, 0);
        loop {
            rest = match rest {
                [first, inside @ ..] if Some(*first) == quote => {
                    has_quoted_cell = true;
                    match add_quoted(simd, &mut self.text, inside, *first, &mut inner_lines) {
                        Some(after) => after,
                        None if is_all => return Err(Problem::OpenQuote),
                        None => return Ok(None),
                    }
                }
                _ => self.add_unquoted(simd, rest),
            };
            if self.ends.len() >= MAX_COLUMNS {
                return Err(Problem::TooManyColumns);
            }
            self.ends.push(self.text.len());
            match rest {
                [next, after @ ..] if *next == delimiter => rest = after,
                [] if !is_all => return Ok(None),
                [] | [b'\r' | b'\n', ..] => break,
                _ => return Err(Problem::StrayQuote),
            }
        }
        Ok(Some(Split { length: input.len() - rest.len(), has_ending: !rest.is_empty(), has_quoted_cell, inner_lines }))
    }

    /// Adds cells up to a quoted one or the row's end, and returns what follows. The caller notes where the last ends.
    #[inline(always)]
    fn add_unquoted<'a>(&mut self, simd: impl Simd, mut input: &'a [u8]) -> &'a [u8] {
        loop {
            let stretch = Stretch::at(simd, input, 0);
            let (delimiters, mut stops) = (stretch.find(self.dialect.delimiter), stretch.find_any(*b"\r\n"));
            if let Some(quote) = self.dialect.quote {
                stops |= delimiters & Stretch::at(simd, input, 1).find(quote);
            }
            let length = input.len().min(stops.trailing_zeros() as usize);
            let (mut ends, start, mut dropped) = (delimiters & first(length), self.text.len(), 0);
            stretch.push_only(!delimiters & first(length), &mut self.text);
            while ends != 0 {
                self.ends.push(start + ends.trailing_zeros() as usize - dropped);
                (ends, dropped) = (ends & (ends - 1), dropped + 1);
            }
            if length < STRETCH || self.ends.len() >= MAX_COLUMNS {
                return &input[length..];
            }
            input = &input[STRETCH..];
        }
    }

    pub fn ends(&self) -> &[usize] {
        &self.ends
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        self.ends().iter().scan(0, |start, end| Some(&self.text[std::mem::replace(start, *end)..*end]))
    }

    /// Whether the row has this cell, and it is not empty.
    pub fn is_filled(&self, column: usize) -> bool {
        let start = column.checked_sub(1).map_or(Some(&0), |before| self.ends().get(before));
        self.ends().get(column) > start
    }
}

/// Adds the cell whose opening quote `input` follows, and returns what follows its closing one, if that has come.
/// The line endings in it are added to `lines`.
#[inline(always)]
fn add_quoted<'a>(
    simd: impl Simd,
    text: &mut Vec<u8>,
    input: &'a [u8],
    quote: u8,
    lines: &mut u64,
) -> Option<&'a [u8]> {
    // A quote that never closes would otherwise have the rest of the file copied, again after each read.
    if input.len() > LONG_INPUT_BYTES {
        memchr::memchr(quote, input)?;
    }
    let mut done = 0;
    while done < input.len() {
        let (stretch, next) = (Stretch::at(simd, input, done), Stretch::at(simd, input, done + 1));
        let quotes = firsts_of_pairs(stretch.find(quote));
        let length = (quotes & !next.find(quote)).trailing_zeros() as usize;
        let endings = stretch.find(b'\n') | (stretch.find(b'\r') & !next.find(b'\n'));
        *lines += u64::from((endings & first(length)).count_ones());
        stretch.push_only(!(quotes << 1) & first(length), text);
        if length < STRETCH {
            return input.get(done + length + 1..);
        }
        done += STRETCH;
        if quotes >> (STRETCH - 1) == 1 {
            // As a branch, this does not make the next stretch wait for the search of this one.
            std::hint::cold_path();
            done += 1;
        }
    }
    None
}

/// How many lines end in `text`, with LF, CRLF or CR.
pub fn line_endings(text: &[u8]) -> u64 {
    let is_first_of_two = |at: &usize| text[*at..].starts_with(b"\r\n");
    memchr::memchr2_iter(b'\r', b'\n', text).filter(|at| !is_first_of_two(at)).count() as u64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::common::seeded;

    const LONG: &str = "so long that the next piece may lie across the end of a stretch";
    const PIECES: &[&str] = &["\"", "\"\"", "\",\"", ",", "\r", "\n", "x", "\0", "sixteen bytes...", LONG, "\"\r\n\""];

    /// Whether a lenient reader made `cells` of the start of `row` with no repair.
    fn is_spelled_as(row: &[u8], cells: &[&[u8]]) -> bool {
        let mut spelled = Vec::new();
        for cell in cells {
            if row.get(spelled.len()) == Some(&b'"') {
                spelled.extend(format!("\"{}\"", str::from_utf8(cell).unwrap().replace('"', "\"\"")).bytes());
            } else {
                spelled.extend(*cell);
            }
            spelled.push(b',');
        }
        spelled.pop();
        row.starts_with(&spelled) && matches!(row.get(spelled.len()), None | Some(b'\r' | b'\n'))
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_row_is_split_as_the_csv_crate_splits_it(
            pieces in prop::collection::vec(select(PIECES), 1..16),
        ) {
            let text = pieces.concat();
            let input = text.trim_start_matches(['\r', '\n']).as_bytes();
            let first = csv::ReaderBuilder::new().has_headers(false).from_reader(input).into_byte_records().next();
            let Some(record) = first.transpose()? else { return Ok(()) };
            let wanted: Vec<&[u8]> = record.iter().collect();
            let mut splitter = Splitter::new(Dialect { delimiter: b',', quote: Some(b'"'), allows_padding: false });
            let split = splitter.split(input, true);
            prop_assert_eq!(split.is_ok(), is_spelled_as(input, &wanted));
            if let Ok(Some(split)) = split {
                prop_assert_eq!(splitter.cells().collect::<Vec<_>>(), wanted);
                prop_assert_eq!(split.inner_lines, line_endings(&input[..split.length]));
                for end in 1..=split.length {
                    prop_assert!(matches!(splitter.split(&input[..end], false), Ok(None)));
                }
            }
        }
    }
}
