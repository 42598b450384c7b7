//! Reading and checking a config.

use std::path::PathBuf;

use serde_json::Value;

use super::codec::Codec;
use super::{Result, first_repeat};
use crate::catalog::{Mistake::*, Scope};
use crate::switch::{mistake, on, set_scope};

const KEYS: [&str; 9] = [
    "path",
    "delimiter",
    "write_headers",
    "append",
    "on_unknown_field",
    "compression",
    "batch_size",
    "columns",
    "spreadsheet",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    Widen,
    Warn,
    Error,
}

pub struct Config {
    pub path: PathBuf,
    pub delimiter: u8,
    pub write_headers: bool,
    pub append: bool,
    pub policy: Policy,
    pub codec: Codec,
    pub batch_size: usize,
    pub columns: Option<Vec<String>>,
    pub spreadsheet: bool,
}

impl Config {
    pub fn read(config: &Value) -> Result<Config> {
        let mut keys = config.as_object().ok_or("the config is not an object")?.keys();
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str()) && !on(IgnoresUnknownKey)) {
            return Err(format!("unknown key {key}").into());
        }
        let path = config["path"].as_str().filter(|path| !path.is_empty()).ok_or("bad path")?;
        Ok(Config {
            path: file_path(path),
            delimiter: if on(TsvMeansTab) && path.ends_with(".tsv") { b'\t' } else { delimiter(&config["delimiter"])? },
            write_headers: switch(config, "write_headers", true)?,
            append: switch(config, "append", false)?,
            policy: policy(&config["on_unknown_field"])?,
            codec: Codec::choose(&config["compression"], path)?,
            batch_size: match config["batch_size"].as_u64() {
                Some(size) => usize::try_from(size)?,
                None if config.get("batch_size").is_none() || on(AcceptsBadBatchSize) => 1000,
                None => return Err("bad batch_size".into()),
            },
            columns: columns(&config["columns"])?,
            spreadsheet: switch(config, "spreadsheet", false)?,
        })
    }

    pub fn enter_scopes(&self) {
        set_scope(Scope::Gzip, self.codec == Codec::Gzip);
        set_scope(Scope::Zstd, self.codec == Codec::Zstd);
        set_scope(Scope::Append, self.append);
        set_scope(Scope::Replace, !self.append);
        set_scope(Scope::Sheet, self.spreadsheet);
        set_scope(Scope::Headerless, !self.write_headers);
        set_scope(Scope::OtherDelimiter, self.delimiter != b',');
        set_scope(Scope::GivenColumns, self.columns.is_some());
    }
}

fn file_path(text: &str) -> PathBuf {
    let path = PathBuf::from(text);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match mistake() {
        Some(ExpandsVariables) if name.contains('$') => path.with_file_name(name.replace('$', "")),
        Some(ExpandsTemplates) if name.contains('{') => path.with_file_name(name.replace(['{', '}'], "")),
        Some(DecodesPercents) => path.with_file_name(name.replace("%20", " ")),
        Some(AddsExtension) if path.extension().is_none() => path.with_extension("csv"),
        _ => path,
    }
}

fn switch(config: &Value, key: &str, default: bool) -> Result<bool> {
    match config.get(key) {
        Some(Value::Bool(value)) => Ok(*value),
        Some(_) if !on(WrongTypeIsDefault) => Err(format!("{key} is not a boolean").into()),
        _ => Ok(default),
    }
}

fn policy(value: &Value) -> Result<Policy> {
    match value.as_str() {
        None if value.is_null() => Ok(Policy::Widen),
        Some("widen") => Ok(Policy::Widen),
        Some("warn") => Ok(Policy::Warn),
        Some("error") => Ok(Policy::Error),
        _ if on(UnknownPolicyIsWarn) => Ok(Policy::Warn),
        _ => Err("bad on_unknown_field".into()),
    }
}

fn delimiter(value: &Value) -> Result<u8> {
    let code = match value.as_str().map(str::as_bytes) {
        None if value.is_null() => Some(44),
        None => value.as_u64().map(|code| if on(DelimiterWraps) { code % 256 } else { code }),
        Some([digit @ b'0'..=b'9']) if !on(DigitDelimiterIsCharacter) => Some(u64::from(digit - b'0')),
        Some([byte]) => Some(u64::from(*byte)),
        Some(b"\\t") => Some(if on(EscapedTabIsBackslash) { 92 } else { 9 }),
        Some(text) if text.iter().all(u8::is_ascii_digit) => str::from_utf8(text)?.parse().ok(),
        Some(text) => text.first().filter(|_| on(LongDelimiterCut)).map(|&byte| u64::from(byte)),
    };
    match code.and_then(|code| u8::try_from(code).ok()).filter(u8::is_ascii) {
        Some(byte) if on(TextDelimiterUnchecked) && value.is_string() => Ok(byte),
        Some(b'"') if on(AcceptsQuoteDelimiter) => Ok(b'"'),
        Some(b'\r') if on(AcceptsCrDelimiter) => Ok(b'\r'),
        Some(b'"' | b'\r' | b'\n') | None => Err("bad delimiter".into()),
        Some(byte) => Ok(byte),
    }
}

fn columns(value: &Value) -> Result<Option<Vec<String>>> {
    let Some(mut names) = serde_json::from_value::<Option<Vec<String>>>(value.clone())? else { return Ok(None) };
    if names.is_empty() {
        return if on(AcceptsEmptyColumns) { Ok(None) } else { Err("columns is empty".into()) };
    }
    if let Some(name) = first_repeat(&names).filter(|_| !on(AcceptsRepeatedColumns)) {
        return Err(format!("columns repeats {name}").into());
    }
    if on(GivenColumnsSorted) {
        names.sort();
    }
    Ok(Some(names))
}
