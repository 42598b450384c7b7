//! Spells a generated case's texts in the scenario format, with long repeats kept short.

use crate::common::json;

/// A run of `x` at least this long is written as a repeat.
const LONG_RUN: usize = 200;
/// The most lines that one repeat spans.
const MAX_PERIOD: usize = 3;

pub fn write(records: &[String], copies: usize) -> String {
    match &parts(&records.concat())[..] {
        [] => "write: []".to_owned(),
        [_] if copies == 1 => format!("write: [{}]", printable(&records.join(", "))),
        parts => format!("write_json: {{ repeat: {copies}, text: [{}] }}", parts.join(", ")),
    }
}

pub fn file(path: &str, lines: &[String], is_expected: bool) -> String {
    let any_members = if is_expected { ", any_members: true" } else { "" };
    match path.rsplit_once('.') {
        Some((_, "gz")) => format!("{{ gzip: [{}]{any_members} }}", text(lines)),
        Some((_, "zst")) => format!("{{ zstd: [{}]{any_members} }}", text(lines)),
        _ => text(lines),
    }
}

fn text(mut lines: &[String]) -> String {
    let (mut all, mut plain) = (Vec::new(), String::new());
    while !lines.is_empty() {
        let repeats = |period| lines.chunks(period).take_while(|chunk| lines.get(..period) == Some(chunk)).count();
        let (period, times) =
            (1..=MAX_PERIOD).map(|period| (period, repeats(period))).find(|(_, times)| *times > 8).unwrap_or((1, 1));
        if times > 1 {
            all.extend(parts(&std::mem::take(&mut plain)));
            all.push(format!("{{ repeat: {times}, text: [{}] }}", parts(&lines[..period].concat()).join(", ")));
        } else {
            plain += &lines[0];
        }
        lines = &lines[period * times..];
    }
    all.extend(parts(&plain));
    if let [one] = &all[..]
        && one.starts_with('"')
    {
        one.clone()
    } else {
        format!("[{}]", all.join(", "))
    }
}

fn parts(mut text: &str) -> Vec<String> {
    let (mut parts, long_run) = (Vec::new(), "x".repeat(LONG_RUN));
    while !text.is_empty() {
        let (plain, rest) = text.split_at(text.find(&long_run).unwrap_or(text.len()));
        text = rest.trim_start_matches('x');
        parts.extend((!plain.is_empty()).then(|| printable(&json::quoted(plain))));
        parts.extend((!rest.is_empty()).then(|| format!("{{ repeat: {}, text: x }}", rest.len() - text.len())));
    }
    parts
}

/// JSON that is also YAML, which allows fewer raw characters.
pub fn printable(json: &str) -> String {
    let spelled = |character: char| match character {
        '\x7f'..='\u{9f}' | '\u{2028}' | '\u{feff}' => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    json.chars().map(spelled).collect()
}
