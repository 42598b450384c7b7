//! Turns YAML into JSON text, line for line.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::error::FileError;
use super::text::MAX_BYTES;
use crate::common::json;

const MAX_DEPTH: usize = 200;

pub fn to_json(file: &str, yaml: &str) -> Result<String, FileError> {
    let mut writer = JsonWriter { line: 1, ..JsonWriter::default() };
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| FileError::new(file, error.info()).at(error.marker().line()))?;
        let line = span.start.line();
        writer.take(event, line).map_err(|cause| FileError::new(file, cause).at(line))?;
    }
    Ok(writer.json)
}

#[derive(Default)]
struct JsonWriter {
    json: String,
    line: usize,
    open: Vec<Collection>,
    anchors: HashMap<usize, std::ops::Range<usize>>,
}

struct Collection {
    /// `None` for a sequence.
    keys: Option<HashSet<String>>,
    nodes: usize,
    start: usize,
    anchor: usize,
}

impl JsonWriter {
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<(), String> {
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_key = self.separate(line, Some(&text))?;
                let start = self.json.len();
                match &*text {
                    _ if is_key || style != ScalarStyle::Plain || tag.is_some() => self.json += &json::quoted(&text),
                    "" | "~" | "null" => self.json += "null",
                    word if matches!(word, "true" | "false") || json::is_number(word) => self.json += word,
                    word => self.json += &json::quoted(word),
                }
                self.anchors.insert(anchor, start..self.json.len());
            }
            Event::Alias(anchor) => {
                self.separate(line, None)?;
                let range = self.anchors.get(&anchor).ok_or("an alias stands inside its own anchor")?;
                self.json += &self.json[range.clone()].replace('\n', "");
                if self.json.len() > 4 * MAX_BYTES {
                    return Err("the aliases expand to more than 64 MiB".into());
                }
            }
            Event::SequenceStart(anchor, _) => self.begin(line, anchor, None)?,
            Event::MappingStart(anchor, _) => self.begin(line, anchor, Some(HashSet::new()))?,
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some(ended) = self.open.pop() {
                    self.json.push(if ended.keys.is_some() { '}' } else { ']' });
                    self.anchors.insert(ended.anchor, ended.start..self.json.len());
                }
            }
            Event::DocumentStart(..) if !self.json.is_empty() => return Err("only one document is allowed".into()),
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, line: usize, anchor: usize, keys: Option<HashSet<String>>) -> Result<(), String> {
        self.separate(line, None)?;
        let start = self.json.len();
        self.json.push(if keys.is_some() { '{' } else { '[' });
        self.open.push(Collection { keys, nodes: 0, start, anchor });
        if self.open.len() > MAX_DEPTH { Err(format!("the file nests more than {MAX_DEPTH} deep")) } else { Ok(()) }
    }

    /// Writes what comes before a node, and says whether the node is a key.
    fn separate(&mut self, line: usize, scalar: Option<&str>) -> Result<bool, String> {
        let mut is_key = false;
        if let Some(Collection { keys, nodes, .. }) = self.open.last_mut() {
            is_key = keys.is_some() && *nodes % 2 == 0;
            if *nodes > 0 {
                self.json.push(if is_key || keys.is_none() { ',' } else { ':' });
            }
            *nodes += 1;
            if is_key && let Some(keys) = keys {
                let key = scalar.ok_or("a key must be text; quote a value that starts with { or [")?;
                if !keys.insert(key.to_owned()) {
                    return Err(format!("the key `{key}` is repeated"));
                }
            }
        }
        self.json.extend((self.line..line).map(|_| '\n'));
        self.line = self.line.max(line);
        Ok(is_key)
    }
}
