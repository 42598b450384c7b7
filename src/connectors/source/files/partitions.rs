//! Folders named `key=value`, which Spark, DuckDB and Polars write instead of a column.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path};
use std::time::Duration;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::oneshot;

use super::store::Object;
use crate::connectors::source::batch::{Batch, lines};
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Format, Problem, SourceError, weight};

const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// A feed that adds to each record the columns of the folders between `root` and its file.
pub struct Partitioned<'a> {
    feed: &'a dyn Feed,
    root: &'a Path,
    /// The keys whose every value is an integer, in a format that has numbers.
    numeric: HashSet<String>,
}

impl<'a> Partitioned<'a> {
    pub fn new(feed: &'a dyn Feed, root: &'a Path, files: &[(Object, Format)]) -> Self {
        let (mut keys, mut textual) = (HashSet::new(), HashSet::new());
        for (object, format) in files {
            for (key, value) in pairs(root, &object.name) {
                let has_numbers = !matches!(format, Format::Csv | Format::Xml | Format::RawText);
                if value.is_some_and(|text| !has_numbers || integer(&text).is_none()) {
                    textual.insert(key.clone());
                }
                keys.insert(key);
            }
        }
        Self { feed, root, numeric: &keys - &textual }
    }

    fn columns(&self, file: &str) -> Vec<(String, Value)> {
        let column = |(key, text): (String, Option<String>)| {
            let number = text.as_deref().and_then(integer).filter(|_| self.numeric.contains(&key));
            (key, number.map_or_else(|| text.into(), Value::from))
        };
        pairs(self.root, file).into_iter().map(column).collect()
    }
}

impl Feed for Partitioned<'_> {
    fn records(&self, file: &str, batch: Box<dyn Batch>) -> Result<(), Problem> {
        let columns = self.columns(file);
        self.feed.records(file, if columns.is_empty() { batch } else { Box::new(WithColumns { batch, columns }) })
    }

    fn empty_table(&self, file: &str, mut columns: Vec<String>) -> Result<(), Problem> {
        columns.extend(self.columns(file).into_iter().map(|(name, _)| name));
        self.feed.empty_table(file, columns)
    }

    fn bookmark(&self, bookmark: Value) -> Result<oneshot::Receiver<()>, Problem> {
        self.feed.bookmark(bookmark)
    }

    fn sleep(&self, duration: Duration) -> Result<(), Problem> {
        self.feed.sleep(duration)
    }
}

struct WithColumns {
    batch: Box<dyn Batch>,
    columns: Vec<(String, Value)>,
}

impl Batch for WithColumns {
    fn count(&self) -> usize {
        self.batch.count()
    }

    fn weight(&self) -> usize {
        let added: usize = self.columns.iter().map(|(key, value)| key.len() + weight::of_value(value)).sum();
        self.batch.weight() + self.count() * added
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let mut records = self.batch.into_values()?;
        for fields in records.iter_mut().filter_map(Value::as_object_mut) {
            for (key, value) in &self.columns {
                // Polars writes the column into the file as well, where it has its true type.
                let own = fields.entry(key.as_str()).or_insert(Value::Null);
                if own.is_null() {
                    own.clone_from(value);
                }
            }
        }
        Ok(records)
    }

    fn starts_as_values(&self) -> bool {
        self.batch.starts_as_values()
    }

    /// The file's own values stay text, so that no number is spelled anew.
    fn into_json_lines(self: Box<Self>) -> Result<Vec<u8>, SourceError> {
        let raw = |(key, value): &(String, Value)| Ok((key.clone(), serde_json::value::to_raw_value(value)?));
        let columns: Vec<(String, Box<RawValue>)> = self.columns.iter().map(raw).collect::<io::Result<_>>()?;
        let (text, mut out) = (self.batch.into_json_lines()?, Vec::new());
        for line in lines(&text) {
            if let Ok(mut fields) = serde_json::from_slice::<IndexMap<String, &RawValue>>(line) {
                for (key, value) in &columns {
                    if fields.get(key).is_none_or(|own| own.get() == "null") {
                        fields.insert(key.clone(), value);
                    }
                }
                serde_json::to_writer(&mut out, &fields).map_err(io::Error::from)?;
            } else {
                out.extend_from_slice(line);
            }
            out.push(b'\n');
        }
        Ok(out)
    }
}

fn pairs(root: &Path, file: &str) -> Vec<(String, Option<String>)> {
    let depth = |path: &Path| path.components().filter(|part| *part != Component::CurDir).count();
    let folder = Path::new(file).parent().unwrap_or(Path::new(""));
    let below_root = folder.components().filter(|part| *part != Component::CurDir).skip(depth(root));
    // What is not UTF-8 once decoded was never an escape.
    let decoded = |text: &str| percent_decode_str(text).decode_utf8().map_or_else(|_| text.to_owned(), String::from);
    let pair = |part: Component<'_>| {
        let (key, value) = part.as_os_str().to_str()?.split_once('=').filter(|(key, _)| !key.is_empty())?;
        Some((decoded(key), (value != NULL).then(|| decoded(value))))
    };
    below_root.filter_map(pair).collect()
}

/// Only text that the number would be written as again, so that `007` stays text.
fn integer(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| number.to_string() == text)
}
