use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::error::FileError;
use super::text::read_text;
use super::{values, writer};
use crate::common::json;

/// A file as JSON text with every value on its original line, so that numbers keep their digits and a mistake has a line.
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
        let json = writer::to_json(file, yaml)?;
        if json.trim().is_empty() {
            return Err(FileError::new(file, "the file is empty"));
        }
        Ok(Self { file: file.to_owned(), json })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        values::from_json(&self.json).map_err(|mistake| {
            // A block starts on the line after its key, and the mistake may be in the key.
            let before = self.text_before(mistake.place.iter().map(String::as_str));
            let before = if before.trim_end().ends_with(':') { before.trim_end() } else { before };
            FileError::new(&self.file, mistake.cause).at(before.matches('\n').count() + 1)
        })
    }

    /// An error on the line of the value at `place`, a path of keys and indexes such as `steps/2`.
    pub fn error(&self, place: &str, cause: impl ToString) -> FileError {
        self.error_at(place.split('/'), cause)
    }

    pub fn error_at<'a>(&self, keys: impl IntoIterator<Item = &'a str>, cause: impl ToString) -> FileError {
        FileError::new(&self.file, cause).at(self.text_before(keys).matches('\n').count() + 1)
    }

    fn text_before<'a>(&self, keys: impl IntoIterator<Item = &'a str>) -> &str {
        let mut value = self.json.trim_start();
        for key in keys {
            let inner = match (json::items(value), key.parse::<usize>()) {
                (Some(items), Ok(index)) => items.get(index).copied(),
                _ => json::fields(value).and_then(|fields| fields.get(key).copied()),
            };
            value = inner.map_or(value, RawValue::get);
        }
        &self.json[..value.as_ptr().addr() - self.json.as_ptr().addr()]
    }
}
