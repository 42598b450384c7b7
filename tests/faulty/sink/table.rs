//! Reading delimited text back, to append to it or to widen it.

use std::ops::Range;

use super::config::Config;
use super::row::{BOM, FORMULA_SIGNS};
use super::{Result, first_repeat};
use crate::catalog::{Mistake::*, Scope};
use crate::switch::{mistake, on, set_scope};

/// A line of the table, as written. A blank line has one empty field.
struct Line<'a> {
    fields: Vec<&'a [u8]>,
    span: Range<usize>,
    ending: &'static str,
    has_open_quote: bool,
}

fn lines(text: &[u8], delimiter: u8, honours_quotes: bool) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let (start, mut field_start, mut fields, mut in_quotes) = (at, at, Vec::new(), false);
        while at < text.len() && (in_quotes || !matches!(text[at], b'\r' | b'\n')) {
            if text[at] == b'"' && text[field_start] == b'"' && honours_quotes {
                in_quotes = !in_quotes;
            } else if text[at] == delimiter && !in_quotes {
                fields.push(&text[field_start..at]);
                field_start = at + 1;
            }
            at += 1;
        }
        fields.push(&text[field_start..at]);
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|e| text[at..].starts_with(e.as_bytes())).unwrap_or("");
        lines.push(Line { fields, span: start..at, ending, has_open_quote: in_quotes });
        at += ending.len();
    }
    lines
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(BOM.as_bytes()).unwrap_or(text)
}

/// What an appending run must know of the text that is there.
#[derive(Default)]
pub struct Existing {
    pub has_bom: bool,
    pub has_rows: bool,
    pub header: Option<Vec<String>>,
    pub line_ending: Option<&'static str>,
    /// The length of a last row that has no line ending.
    pub unended: usize,
}

pub fn inspect(text: &[u8], config: &Config, first_keys: &[String]) -> Result<Existing> {
    set_scope(Scope::LargeFile, text.len() > 64 << 10);
    let body = without_bom(text);
    let has_bom = body.len() < text.len();
    let mut rows = lines(body, config.delimiter, true);
    rows.retain(|line| !line.span.is_empty());
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Ok(Existing { has_bom, ..Existing::default() });
    };
    let has_open_quote = match mistake() {
        Some(AcceptsOpenQuote) => false,
        Some(OpenQuoteNeedsUnendedRow) if body.ends_with(b"\n") => false,
        Some(CountsQuotes) => body.iter().filter(|&&byte| byte == b'"').count() % 2 == 1,
        _ => last.has_open_quote,
    };
    if has_open_quote {
        return Err("the file ends inside a quote".into());
    }
    if last.fields.len() < first.fields.len() && !on(AcceptsShortRow) {
        return Err("the file ends in a short row".into());
    }
    let has_header = config.write_headers || on(HeaderlessReadsHeader);
    let is_one_name = first_keys.iter().all(|key| key.as_bytes() == first.fields[0]);
    if config.write_headers && !is_one_name && uses_other_delimiter(first, config) {
        return Err("the file has another delimiter".into());
    }
    let line_ending = match mistake() {
        Some(AppendIgnoresLineEnding) => "",
        Some(CrFileGetsLf) if first.ending == "\r" => "\n",
        Some(LineEndingFromAnywhere) if body.windows(2).any(|pair| pair == b"\r\n") => "\r\n",
        Some(LineEndingFromLastRow) if !last.ending.is_empty() => last.ending,
        _ => first.ending,
    };
    Ok(Existing {
        has_bom,
        has_rows: true,
        header: has_header.then(|| header(if on(HeaderKeepsBom) { text } else { body }, config)).transpose()?,
        line_ending: Some(line_ending).filter(|ending| !ending.is_empty()),
        unended: if last.ending.is_empty() { last.span.len() } else { 0 },
    })
}

fn uses_other_delimiter(header: &Line, config: &Config) -> bool {
    let usual: &[u8] = match mistake() {
        Some(AcceptsOtherDelimiter) => b"",
        Some(KnowsOnlySemicolon) => b",;",
        _ => b",;\t|",
    };
    let [only] = header.fields[..] else { return false };
    usual.iter().any(|&other| other != config.delimiter && lines(only, other, true)[0].fields.len() > 1)
}

fn header(text: &[u8], config: &Config) -> Result<Vec<String>> {
    let length = match mistake() {
        Some(HeaderReadFrom8K) => text.len().min(8 << 10),
        Some(HeaderIsFirstLine) => text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len()),
        _ => text.len(),
    };
    let lines = lines(&text[..length], config.delimiter, !on(HeaderSplitNaively));
    let line = lines.iter().find(|line| !line.span.is_empty()).ok_or("the header is blank")?;
    let mut names: Vec<_> = line.fields.iter().map(|field| name(&String::from_utf8_lossy(field), config)).collect();
    if let Some(last) = names.last_mut().filter(|_| on(HeaderKeepsCr) && line.ending == "\r\n") {
        last.push('\r');
    }
    let repeated = match mistake() {
        Some(AcceptsRepeatedName) => None,
        Some(RepeatsMustBeAdjacent) => names.windows(2).find_map(first_repeat),
        _ => first_repeat(&names),
    };
    match repeated {
        Some(name) => Err(format!("the header repeats {name}").into()),
        None => Ok(names),
    }
}

fn name(field: &str, config: &Config) -> String {
    let name = match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if on(HeaderQuotesStayDoubled) => inside.into(),
        Some(inside) => inside.replace("\"\"", "\""),
        None => field.into(),
    };
    match name.strip_prefix('\'') {
        Some(rest) if config.spreadsheet && rest.starts_with(FORMULA_SIGNS) && !on(SheetGuardedNameIsNew) => {
            rest.into()
        }
        _ if on(HeaderNamesTrimmed) => name.trim().into(),
        _ => name,
    }
}

/// The text with `names` added to its header, and an empty cell for each added to its rows.
pub fn widen(text: &[u8], names: &[String], config: &Config) -> Vec<u8> {
    set_scope(Scope::LargeFile, text.len() > 64 << 10);
    let body = without_bom(text);
    let mut wide = if on(WidenDropsBom) { Vec::new() } else { text[..text.len() - body.len()].to_vec() };
    let mut header_is_due = (config.write_headers || on(WidenNamesFirstRow)) && !on(WidenKeepsHeader);
    let padding = match mistake() {
        Some(WidenSkipsPadding) => Vec::new(),
        Some(WidenPadsOneCell) => vec![config.delimiter],
        Some(WidenPadsWithComma) => vec![b','; names.len()],
        _ => vec![config.delimiter; names.len()],
    };
    for mut line in lines(body, config.delimiter, !on(WidenSplitsOnNewlines)) {
        match mistake() {
            Some(WidenDropsEmptyRows) if line.fields.iter().all(|field| matches!(*field, b"" | b"\"\"")) => continue,
            Some(WidenTrimsCells) => line.fields.iter_mut().for_each(|field| *field = field.trim_ascii()),
            Some(WidenWritesLf) if !line.ending.is_empty() => line.ending = "\n",
            _ => {}
        }
        wide.extend(line.fields.join(&config.delimiter));
        if !line.span.is_empty() {
            if std::mem::take(&mut header_is_due) {
                wide.extend(names.iter().flat_map(|name| [config.delimiter].into_iter().chain(name.bytes())));
            } else {
                wide.extend(&padding);
            }
        }
        wide.extend(line.ending.as_bytes());
    }
    if on(WidenMangledBytes) { String::from_utf8_lossy(&wide).into_owned().into_bytes() } else { wide }
}
