//! The fields that say where a record came from.

use serde_json::Value;

use super::config::CsvSourceConfig;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::changes::Tracked;
use crate::connectors::source::csv::Rows;
use crate::connectors::source::{Problem, SourceError};

const NAMES: [&str; 4] = ["csv.file", "csv.line", "csv.topic", "csv.key"];

impl Tracked for CsvSourceConfig {
    /// Fails if the file's columns lack the key, or would be overwritten.
    fn check_columns(&self, columns: Vec<String>) -> Result<(), Problem> {
        if let Some(name) = columns.iter().find(|name| self.metadata && NAMES.contains(&name.as_str())) {
            return Err(Problem::RepeatedColumn(name.clone()));
        }
        match &self.key_field {
            Some(name) if !columns.is_empty() && !columns.contains(name) => {
                Err(Problem::NoSuch { kind: "`key_field` column", name: name.clone(), known: columns })
            }
            _ => Ok(()),
        }
    }

    fn records_of(&self, path: &str, rows: Rows) -> Result<Box<dyn Batch>, SourceError> {
        if !self.metadata {
            return Ok(Box::new(rows));
        }
        let lines: Vec<u64> = rows.lines().collect();
        let mut records = Box::new(rows).into_values()?;
        for (fields, line) in records.iter_mut().filter_map(Value::as_object_mut).zip(lines) {
            let key = self.key_field.as_ref().map(|name| fields.get(name).cloned().unwrap_or_default());
            let values = [Some(path.into()), Some(line.into()), self.topic.clone().map(Value::from), key];
            fields.extend(NAMES.into_iter().zip(values).filter_map(|(name, value)| Some((name.to_owned(), value?))));
        }
        Ok(Box::new(records))
    }
}
