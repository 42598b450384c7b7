//! Guarding, quoting and joining cells. A field is a cell as it stands in the file.

use serde_json::Value;

use super::cell;
use super::config::Config;
use crate::catalog::{Mistake::*, Scope};
use crate::switch::{mistake, on, set_scope};

pub const BOM: &str = "\u{feff}";
pub const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn field(value: &Value, config: &Config) -> String {
    set_scope(Scope::LongCell, value.as_str().is_some_and(|text| text.len() > 4096));
    let mut text = cell::text(value);
    if config.spreadsheet && on(SheetCrlfInCells) {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let is_guarded = needs_guard(value, &text, config);
    if is_guarded && !on(SheetGuardOutsideQuotes) {
        text.insert(0, '\'');
    }
    if needs_quotes(value, &text, config.delimiter) {
        text = quoted(&text);
    }
    if is_guarded && on(SheetGuardOutsideQuotes) {
        text.insert(0, '\'');
    }
    text
}

fn needs_guard(value: &Value, text: &str, config: &Config) -> bool {
    match mistake() {
        _ if !config.spreadsheet && !on(GuardsFormulas) => false,
        Some(SheetNoGuard) => false,
        Some(SheetMissesAt) if text.starts_with('@') => false,
        Some(SheetMissesControls) if text.starts_with(['\t', '\r']) => false,
        Some(SheetSkipsNumericText) if text.parse::<f64>().is_ok() => false,
        Some(SheetGuardsNumbers) => text.starts_with(FORMULA_SIGNS),
        Some(SheetGuardsAfterTrim) => value.is_string() && text.trim_start_matches(' ').starts_with(FORMULA_SIGNS),
        _ => value.is_string() && text.starts_with(FORMULA_SIGNS),
    }
}

fn needs_quotes(value: &Value, text: &str, delimiter: u8) -> bool {
    let mut scanned = text.as_bytes();
    let mut special = vec![delimiter, b'"', b'\r', b'\n'];
    match mistake() {
        Some(AlwaysQuotes) => return true,
        Some(QuotesStrings) if value.is_string() => return true,
        Some(QuotesEveryFeff) if text.starts_with(BOM) => return true,
        Some(QuotesSpaces) if text.starts_with(' ') || text.ends_with(' ') => return true,
        Some(QuotesEmptyStrings) if *value == "" => return true,
        Some(NeverQuotes) => return false,
        Some(NumbersUnquoted) if value.is_number() => return false,
        Some(BooleansUnquoted) if value.is_boolean() => return false,
        Some(TrustsQuotedText) if text.len() > 1 && text.starts_with('"') && text.ends_with('"') => return false,
        Some(NestedUnquoted) if value.is_array() || value.is_object() => special[0] = b',',
        Some(QuotesForCommaOnly) => special[0] = b',',
        Some(QuotesCommaToo) => special.push(b','),
        Some(CrUnquoted) => special.retain(|&byte| byte != b'\r'),
        Some(LfUnquoted) => special.retain(|&byte| byte != b'\n'),
        Some(QuoteUnquoted) => special.retain(|&byte| byte != b'"'),
        Some(ScansFirst64Bytes) => scanned = &scanned[..text.len().min(64)],
        Some(ScanSkipsBlockTail) if text.len() > 16 => scanned = &scanned[..text.len() / 16 * 16],
        _ => {}
    }
    special.iter().any(|byte| scanned.contains(byte))
}

fn quoted(text: &str) -> String {
    let inside = match mistake() {
        Some(QuotesNotDoubled) => text.into(),
        Some(DoublesFirstQuoteOnly) => text.replacen('"', "\"\"", 1),
        Some(BackslashesQuotes) => text.replace('"', "\\\""),
        _ => text.replace('"', "\"\""),
    };
    format!("\"{inside}\"")
}

/// A row without its line ending.
pub fn join(mut fields: Vec<String>, starts_file: bool, config: &Config) -> Vec<u8> {
    match fields.as_mut_slice() {
        [only] if only.is_empty() && !on(LoneEmptyCellBare) && !on(LoneNullBare) => *only = quoted(""),
        [first, ..] if starts_file && first.starts_with(BOM) && !on(LeadingFeffBare) => *first = quoted(first),
        _ => {}
    }
    match mistake() {
        Some(CutsRowAt256Columns) => fields.truncate(256),
        Some(TrailingDelimiter) => fields.push(String::new()),
        Some(DropsTrailingEmptyCells) => while fields.pop_if(|field| field.is_empty()).is_some() {},
        _ => {}
    }
    let delimiter = if on(JoinsWithComma) { ',' } else { char::from(config.delimiter) };
    let line = fields.join(delimiter.encode_utf8(&mut [0; 4]));
    if on(WritesLatin1) {
        return line
            .chars()
            .flat_map(|c| u8::try_from(c).map_or(c.to_string().into_bytes(), |byte| vec![byte]))
            .collect();
    }
    line.into_bytes()
}

/// The fields of column names, of which those from `first_late` on were added by widening.
pub fn names(columns: &[String], first_late: usize, config: &Config) -> Vec<String> {
    let fields = columns.iter().enumerate().map(|(index, name)| {
        set_scope(Scope::Header, true);
        set_scope(Scope::LateName, index >= first_late);
        field(&name.as_str().into(), config)
    });
    let fields = fields.collect();
    set_scope(Scope::Header, false);
    set_scope(Scope::LateName, false);
    fields
}
