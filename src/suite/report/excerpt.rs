use serde::{Deserialize, Serialize};

use crate::common::escape::{self, character_start};
use crate::suite::judge::Place;

const CONTEXT_LINES: usize = 2;
/// How much of a line is shown on each side of the mark.
const CONTEXT_BYTES: usize = 48;

/// The lines around a place in a file, escaped. The place is between `head` and `tail`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Excerpt {
    /// Of the marked line, from 1.
    pub line: usize,
    pub before: Vec<String>,
    pub head: String,
    pub tail: String,
    pub after: Vec<String>,
}

impl Excerpt {
    pub fn around(place: &Place) -> Self {
        let (earlier, later) = (&place.before[..], &place.after[..]);
        let (earlier, head) = earlier.split_at(memchr::memrchr(b'\n', earlier).map_or(0, |at| at + 1));
        let lines = |text| <[u8]>::split_inclusive(text, |byte| *byte == b'\n');
        let mut before: Vec<_> =
            lines(earlier).rev().take(CONTEXT_LINES).map(|line| start_of(line, 2 * CONTEXT_BYTES)).collect();
        before.reverse();
        let cut = character_start(head, head.len().saturating_sub(CONTEXT_BYTES));
        Self {
            line: place.line,
            before,
            head: format!("{}{}", if cut > 0 { "…" } else { "" }, escape::bytes(&head[cut..])),
            tail: lines(later).next().map_or_else(|| "⟨end of file⟩".to_owned(), |line| start_of(line, CONTEXT_BYTES)),
            after: lines(later).skip(1).take(CONTEXT_LINES).map(|line| start_of(line, 2 * CONTEXT_BYTES)).collect(),
        }
    }
}

fn start_of(line: &[u8], bytes: usize) -> String {
    if line.len() <= bytes { escape::bytes(line) } else { escape::bytes(&line[..character_start(line, bytes)]) + "…" }
}
