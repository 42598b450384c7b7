//! Recognises a file's delimiter by how evenly it splits the first rows.

use super::splitter::Splitter;
use crate::connectors::source::Problem;

const USUAL: [u8; 4] = *b",;\t|";
const SAMPLE_ROWS: usize = 100;

/// What one delimiter makes of the sample.
struct Trial {
    delimiter: u8,
    /// For each row; 0 for one whose quotes do not fit.
    widths: Vec<usize>,
    /// A wrong delimiter leaves quotes inside cells.
    quotes_in_cells: usize,
}

/// `named` is the delimiter that the file's extension stands for. It settles a draw.
pub fn recognise(sample: &[u8], is_all: bool, quote: Option<u8>, named: Option<u8>) -> Result<u8, Problem> {
    let present = USUAL.into_iter().filter(|delimiter| memchr::memchr(*delimiter, sample).is_some());
    let trials: Vec<_> = present.map(|delimiter| Trial::of(sample, is_all, delimiter, quote)).collect();
    let splitting = || trials.iter().filter(|trial| trial.width(0) > 1);
    let score = |trial: &Trial| {
        (trial.rows_as_wide_as(0), std::cmp::Reverse(trial.quotes_in_cells), Some(trial.delimiter) == named)
    };
    let top = splitting().map(score).max();
    let mut best = splitting().filter(|trial| Some(score(trial)) == top).map(|trial| trial.delimiter);
    match (best.next(), best.next()) {
        (Some(one), Some(other)) => Err(Problem::AmbiguousDelimiter(one.into(), other.into())),
        (Some(delimiter), None) => Ok(delimiter),
        (None, _) => match trials.iter().find(|trial| trial.width(0) == 1 && trial.splits_most_rows()) {
            Some(trial) => Err(Problem::Title(trial.delimiter.into())),
            None => Ok(named.unwrap_or(b',')),
        },
    }
}

impl Trial {
    fn of(mut sample: &[u8], is_all: bool, delimiter: u8, quote: Option<u8>) -> Self {
        let mut splitter = Splitter::new(delimiter, quote);
        let mut trial = Self { delimiter, widths: Vec::new(), quotes_in_cells: 0 };
        while trial.widths.len() < SAMPLE_ROWS
            && let Some(start) = sample.iter().position(|byte| !b"\r\n ".contains(byte))
        {
            let Ok(split) = splitter.split(&sample[start..], is_all).inspect_err(|_| trial.widths.push(0)) else {
                break;
            };
            let Some(split) = split else { break };
            trial.widths.push(splitter.ends().len());
            trial.quotes_in_cells += splitter.text().iter().filter(|byte| Some(**byte) == quote).count();
            sample = &sample[start + split.length..];
        }
        trial
    }

    fn width(&self, row: usize) -> usize {
        self.widths.get(row).copied().unwrap_or(0)
    }

    fn rows_as_wide_as(&self, row: usize) -> usize {
        self.widths.iter().filter(|width| **width == self.width(row)).count()
    }

    /// Whether a table stands below the first line. One row is too few to say.
    fn splits_most_rows(&self) -> bool {
        let is_common = |row| self.rows_as_wide_as(row) >= (self.widths.len() / 2).max(2);
        (0..self.widths.len()).any(|row| self.width(row) > 1 && is_common(row))
    }
}
