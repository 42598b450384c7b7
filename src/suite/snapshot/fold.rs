//! Bytes as escaped lines in which long repeats are folded, with no byte lost.
//!
//! `⟦300× id-⟨7⟩\n⟧` stands for 300 repeats of the text, with the number counting up from 7.

use bstr::ByteSlice;

use crate::common::escape;

const MAX_PERIOD_TOKENS: usize = 1100;
const MIN_REPEATS: usize = 8;
const MIN_TOKENS: usize = 100;

/// A character, or a whole number.
#[derive(Clone, Copy)]
struct Token<'a> {
    bytes: &'a [u8],
    number: Option<u64>,
}

pub fn folded(text: &[u8]) -> Vec<String> {
    let tokens = tokens(text);
    let (mut lines, mut line, mut literal_from, mut at) = (Vec::new(), String::new(), 0, 0);
    while at < tokens.len() {
        if let Some((period, repeats)) = repetition(&tokens[at..]) {
            line += &format!("{}⟦{repeats}× {}⟧", literal(&tokens[literal_from..at]), body(&tokens[at..], period));
            at += period * repeats;
            literal_from = at;
        } else {
            at += 1;
        }
        if tokens[at - 1].bytes == b"\n" || at == tokens.len() {
            lines.push(std::mem::take(&mut line) + &literal(&tokens[literal_from..at]));
            literal_from = at;
        }
    }
    lines
}

fn tokens(mut text: &[u8]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some((_, end, _)) = text.char_indices().next() {
        // A leading zero is a token of its own, so every number prints as it was read.
        let digits =
            if text[0] == b'0' { 1 } else { text.iter().take(18).take_while(|byte| byte.is_ascii_digit()).count() };
        let (bytes, rest) = text.split_at(digits.max(end));
        tokens.push(Token {
            bytes,
            number: bytes.to_str().ok().filter(|_| digits > 0).and_then(|digits| digits.parse().ok()),
        });
        text = rest;
    }
    tokens
}

/// The shortest period with which the start of `tokens` repeats enough, and how many times it does.
fn repetition(tokens: &[Token<'_>]) -> Option<(usize, usize)> {
    let mut has_line_break = false;
    (1..=MAX_PERIOD_TOKENS.min(tokens.len() / MIN_REPEATS)).find_map(|period| {
        let ends_line = tokens[period - 1].bytes == b"\n";
        has_line_break |= ends_line;
        // A fold of several lines starts where a line does, to stay readable.
        if has_line_break && !ends_line {
            return None;
        }
        let follows = |(index, token): (usize, &Token<'_>)| {
            let (first, turn) = (&tokens[index % period], (index / period) as u64);
            if counts_up(first, &tokens[index % period + period]) {
                token.number == first.number.map(|start| start + turn)
            } else {
                token.bytes == first.bytes
            }
        };
        let repeats = 1 + tokens.iter().enumerate().skip(period).take_while(|pair| follows(*pair)).count() / period;
        (repeats >= MIN_REPEATS && repeats * period >= MIN_TOKENS).then_some((period, repeats))
    })
}

fn counts_up(first: &Token<'_>, second: &Token<'_>) -> bool {
    first.number.is_some_and(|number| second.number == Some(number + 1))
}

fn body(tokens: &[Token<'_>], period: usize) -> String {
    let (mut text, mut literal_from) = (String::new(), 0);
    for index in (0..period).filter(|index| counts_up(&tokens[*index], &tokens[index + period])) {
        text += &format!("{}⟨{}⟩", literal(&tokens[literal_from..index]), tokens[index].bytes.as_bstr());
        literal_from = index + 1;
    }
    text + &literal(&tokens[literal_from..period])
}

fn literal(tokens: &[Token<'_>]) -> String {
    let text = escape::bytes(&tokens.iter().flat_map(|token| token.bytes).copied().collect::<Vec<u8>>());
    ['⟦', '⟧', '⟨', '⟩'].into_iter().fold(text, |text, mark| text.replace(mark, &mark.escape_unicode().to_string()))
}
