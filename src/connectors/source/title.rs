//! Tells a title above a table from the table's header, in CSV and in Excel.

/// How many rows from the top are looked at.
pub const SAMPLE_ROWS: usize = 100;
const MAX_TITLE_ROWS: usize = 10;

/// The outline of a row. The default is a blank line.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// Empty ones too. It is 0 where rows have no length of their own, as in a workbook.
    pub cells: usize,
    /// The cells that are not empty.
    pub filled: usize,
    /// The column after the last of those.
    end: usize,
    /// Whether one starts as a number or a date does, which a name seldom does.
    has_number: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// The first row is the header.
    Header,
    /// This many rows stand above the header.
    Title(usize),
    /// The first row could be a header or a title.
    Unclear,
}

impl Outline {
    /// `texts` are cells with their columns, from left to right.
    pub fn new<T: AsRef<[u8]>>(cells: usize, texts: impl IntoIterator<Item = (usize, T)>) -> Self {
        let mut outline = Self { cells, ..Self::default() };
        for (column, text) in texts {
            if !text.as_ref().is_empty() {
                let text = text.as_ref().trim_ascii_start();
                outline.filled += 1;
                outline.end = column + 1;
                outline.has_number |= matches!(text, [b'0'..=b'9', ..] | [b'-' | b'+' | b'.' | b'$', b'0'..=b'9', ..]);
            }
        }
        outline
    }

    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }
}

/// `rows` start with one that is not empty.
pub fn opening(rows: &[Outline]) -> Opening {
    let Some((first, below)) = rows.split_first() else { return Opening::Header };
    // A data frame's index has no name.
    let lacks_only_first_name = first.filled + 1 == first.end && most(below, |row| row.end <= first.end);
    if lacks_only_first_name {
        return Opening::Header;
    }
    match (1..rows.len().min(MAX_TITLE_ROWS + 1)).find(|at| is_title(&rows[..*at], &rows[*at], &rows[at + 1..])) {
        Some(count) => Opening::Title(count),
        None if may_be_title(first, below) => Opening::Unclear,
        None => Opening::Header,
    }
}

fn is_title(above: &[Outline], header: &Outline, below: &[Outline]) -> bool {
    let lines = || above.iter().filter(|row| !row.is_empty());
    let first = above[0];
    // Two lines with several cells could be a table of their own.
    let is_slight = lines().all(|row| row.filled < header.filled)
        && lines().filter(|row| row.filled > 1).count() <= 1
        && (first.filled == 1 || first.cells < header.cells || first.filled * 2 <= header.filled && !header.has_number);
    let has_gap = above.last().is_some_and(Outline::is_empty);
    let is_padded =
        lines().all(|row| row.filled == 1 && row.cells == header.cells) && header.filled > 2 && !header.has_number;
    let has_table = below.iter().all(Outline::is_empty) || most(below, |row| row.cells == header.cells);
    header.filled > 1 && is_slight && (has_gap || is_padded) && has_table
}

fn may_be_title(first: &Outline, below: &[Outline]) -> bool {
    let mut rows = below.iter().filter(|row| !row.is_empty());
    let (Some(second), Some(_)) = (rows.next(), rows.next()) else { return false };
    let has_gap = below[0].is_empty();
    // Rows of another length are refused for that.
    if first.cells != second.cells {
        return false;
    }
    if first.filled <= 1 {
        return most(below, |row| row.filled > 1);
    }
    if most(below, |row| row.filled > first.filled && row.end > first.end) {
        return has_gap || !second.has_number;
    }
    // As wide as the table, but set off from a row of names that has numbers right below it.
    let table: Vec<_> = below.iter().skip_while(|row| row.is_empty()).take(2).collect();
    has_gap && second.filled >= first.filled && !second.has_number && table[1].has_number
}

/// Whether more than half of the rows that are not empty pass the test.
fn most(rows: &[Outline], test: impl Fn(&Outline) -> bool) -> bool {
    let filled = || rows.iter().filter(|row| !row.is_empty());
    filled().filter(|row| test(row)).count() * 2 > filled().count()
}

pub fn notice(header_place: impl std::fmt::Display, setting: &str) -> String {
    format!("the text above {header_place} is taken for a title, and skipped; `{setting}: false` makes it the header")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Stock//id,name/1,x", Opening::Title(2))]
    #[case("Stock,/,/id,name/1,x", Opening::Title(2))]
    #[case("Stock,,/id,name,city/1,x,y", Opening::Title(1))]
    #[case("Stock/Made,2024//item,2023,2024/x,1,2", Opening::Title(3))]
    #[case("Stock,/id,name/1,x", Opening::Unclear)]
    #[case("Stock,,/item,2023,2024/x,1,2", Opening::Unclear)]
    #[case("Made,2024,/id,name,city/1,x,y", Opening::Unclear)]
    #[case("Stock, north//id,name/1,x", Opening::Unclear)]
    #[case("id,name//1,x//2,y", Opening::Header)]
    #[case("id,name,/1,x,note/2,y,note", Opening::Header)]
    #[case("name,/x,/y,note/z,", Opening::Header)]
    #[case(",name//x,y/z,w", Opening::Header)]
    #[case("id,name/1,x//a,b,c/d,e,f", Opening::Header)]
    fn only_what_is_set_off_is_a_title(#[case] text: &str, #[case] wanted: Opening) {
        let outline = |line: &str| Outline::new(line.split(',').count(), line.split(',').enumerate());
        assert_eq!(opening(&text.split('/').map(outline).collect::<Vec<_>>()), wanted);
    }
}
