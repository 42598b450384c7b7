//! Reads users' YAML files. A file becomes JSON text with every value on its original line, so numbers
//! keep their digits and serde's errors point at the right place.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use saphyr_parser::{Event, Parser, ScalarStyle};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::common::json;

const MAX_BYTES: usize = 16 << 20;
const MAX_DEPTH: usize = 200;

/// A mistake in a user's file, or a failure to read or write it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct FileError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self { file: file.as_ref().display().to_string(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn from_json(file: impl AsRef<Path>, error: &serde_json::Error) -> Self {
        Self::new(file, cause_of(error)).at(error.line().max(1))
    }
}

/// The `version` key of a stored file. Only version 1 exists.
#[derive(Clone, Copy, Debug, Default, Deserialize, serde::Serialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct FormatVersion;

impl TryFrom<u64> for FormatVersion {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        let newer = || format!("format version {version} is unknown to this release, which reads version 1");
        (version == 1).then_some(Self).ok_or_else(newer)
    }
}

impl From<FormatVersion> for u64 {
    fn from(_: FormatVersion) -> Self {
        1
    }
}

pub(crate) fn open_text(path: &Path) -> Result<impl Read, FileError> {
    File::open(path).map(decoded).map_err(|error| FileError::new(path, error))
}

/// UTF-8 with no byte order mark, from UTF-8 or from UTF-16 that has one.
pub(crate) fn decoded<R: Read>(bytes: R) -> encoding_rs_io::DecodeReaderBytes<R, Vec<u8>> {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let mut text = String::new();
    open_text(path)?
        .take(MAX_BYTES as u64 + 4)
        .read_to_string(&mut text)
        .map_err(|error| FileError::new(path, error))?;
    if text.len() > MAX_BYTES { Err(FileError::new(path, "the file is larger than 16 MiB")) } else { Ok(text) }
}

#[derive(Debug)]
pub(crate) struct Document {
    file: String,
    json: String,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::new(&path.display().to_string(), &read_text(path)?)
    }

    pub fn new(file: &str, yaml: &str) -> Result<Self, FileError> {
        let mut writer = JsonWriter { line: 1, ..JsonWriter::default() };
        for event in Parser::new_from_str(yaml) {
            let (event, span) = event.map_err(|error| FileError::new(file, error.info()).at(error.marker().line()))?;
            let line = span.start.line();
            writer.take(event, line).map_err(|cause| FileError::new(file, cause).at(line))?;
        }
        if writer.json.trim().is_empty() {
            return Err(FileError::new(file, "the file is empty"));
        }
        Ok(Self { file: file.to_owned(), json: writer.json })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_json::from_str(&self.json).map_err(|error| FileError::from_json(&self.file, &error))
    }

    /// An error on the line of the value at `place`, a path of keys and indexes such as `steps/2`.
    pub fn error(&self, place: &str, cause: impl ToString) -> FileError {
        self.error_at(place.split('/'), cause)
    }

    pub fn error_at<'a>(&self, keys: impl IntoIterator<Item = &'a str>, cause: impl ToString) -> FileError {
        let mut value = self.json.trim_start();
        for key in keys {
            let inner = match key.parse::<usize>() {
                Ok(index) => json::items(value).and_then(|items| items.get(index).copied()),
                Err(_) => json::fields(value).and_then(|fields| fields.get(key).copied()),
            };
            value = inner.map_or(value, RawValue::get);
        }
        let offset = value.as_ptr().addr() - self.json.as_ptr().addr();
        FileError::new(&self.file, cause).at(self.json[..offset].matches('\n').count() + 1)
    }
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
            if let Some(keys) = keys.as_mut().filter(|_| is_key) {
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

/// `; did you mean ...?`, or nothing if no name is near.
pub(crate) fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    let nearest = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// serde's message without its place, and with its list of every known name cut to the nearest one.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    if cause == "expected value" {
        return "a value is missing, or of the wrong kind".to_owned();
    }
    let unknown = cause.strip_prefix("unknown field ").map(|rest| ("key", rest));
    let Some((noun, rest)) = unknown.or(cause.strip_prefix("unknown variant ").map(|rest| ("name", rest))) else {
        return cause.to_owned();
    };
    let mut names = rest.split('`').skip(1).step_by(2);
    let word = names.next().unwrap_or_default();
    match suggestion(word, names) {
        hint if hint.is_empty() => format!("unknown {noun} {rest}"),
        hint => format!("unknown {noun} `{word}`{hint}"),
    }
}
