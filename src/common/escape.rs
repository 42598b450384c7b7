//! Bytes as text in which everything can be seen and nothing is lost.

use std::fmt::Write;

const MAX_QUOTED_BYTES: usize = 80;

/// Escapes `\`, control and invisible characters, bytes that are not UTF-8, and a last space.
pub fn bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _infallible = write!(text, "\\x{byte:02x}");
        }
    }
    text.strip_suffix(' ').map(|start| format!("{start}\\x20")).unwrap_or(text)
}

/// A value for a message: escaped, shortened, and in backticks.
pub fn quoted(value: &[u8]) -> String {
    match value.len() {
        0 => "empty".to_owned(),
        1..=MAX_QUOTED_BYTES => format!("`{}`", bytes(value)),
        length => format!("`{}…` ({length} bytes)", bytes(&value[..character_start(value, MAX_QUOTED_BYTES / 2)])),
    }
}

/// Where two values part, if [`quoted`] would cut one short before that place.
pub fn parting(left: &[u8], right: &[u8]) -> String {
    let same = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    if left.len().max(right.len()) <= MAX_QUOTED_BYTES || same < MAX_QUOTED_BYTES / 2 {
        return String::new();
    }
    let from = character_start(left, same - 10);
    let near = |value: &[u8]| bytes(&value[from..character_start(value, value.len().min(same + 20))]);
    format!("; they part after {same} bytes, at `…{}` and `…{}`", near(left), near(right))
}

/// A sink's own words, with nothing in them that a terminal would obey. Line breaks stay.
pub fn prose(text: &str) -> String {
    let visible = |character: char| match character {
        '\n' | '\\' | '"' | '\'' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(visible).collect()
}

/// `offset`, or the start of the character that it is inside.
pub fn character_start(bytes: &[u8], offset: usize) -> usize {
    let is_start = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (offset.saturating_sub(3)..=offset).rev().find(is_start).unwrap_or(offset).min(bytes.len())
}
