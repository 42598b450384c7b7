//! The keys of an adapter file that say how to read a sink's output.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::common::json;
use crate::suite::judge::{Dialect, Output, PartOrder};

const KEYS: [&str; 3] = ["dialect", "output", "extra_columns"];

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct Settings {
    pub(super) dialect: Map<String, Value>,
    pub(super) output: Option<String>,
    pub(super) extra_columns: Vec<String>,
    /// Only the user can say that the order of rows does not matter, so this is never changed.
    pub(super) part_order: PartOrder,
}

impl Settings {
    /// With these keys of the dialect set. A null takes its key out.
    pub(super) fn with(&self, changes: &Value) -> Self {
        let mut changed = self.clone();
        changed.dialect.extend(changes.as_object().cloned().unwrap_or_default());
        changed.dialect.retain(|_, value| !value.is_null());
        changed
    }

    /// `None` if an adapter file could not hold them.
    pub fn to_dialect(&self) -> Option<Dialect> {
        let dialect = Dialect::deserialize(&self.dialect).ok()?;
        if dialect.contradiction().is_some() {
            return None;
        }
        let output = self.output.as_ref().map(|glob| Output::new(glob, self.part_order)).transpose().ok()?;
        Some(dialect.with_extra_columns(&self.extra_columns).ok()?.with_output(output))
    }

    /// Lines for an adapter file. The values are JSON, which is YAML too.
    pub fn to_yaml(&self) -> String {
        let mut yaml = String::new();
        if let Some(glob) = &self.output {
            yaml += &format!("output: {}\n", json::quoted(glob));
        }
        if !self.extra_columns.is_empty() {
            yaml += &format!("extra_columns: {}\n", Value::from(self.extra_columns.clone()));
        }
        if !self.dialect.is_empty() {
            yaml += "dialect:\n";
        }
        for (key, value) in &self.dialect {
            yaml += &format!("  {}: {value}\n", if key == "null" { "\"null\"" } else { key });
        }
        yaml
    }

    /// An adapter file's text with these settings in place of its own. Every other line stays as it is.
    pub fn written_into(&self, adapter_file: &str) -> String {
        let (mut kept, mut is_replaced) = (String::new(), false);
        for line in adapter_file.split_inclusive('\n') {
            let is_remark = line.starts_with('#') || line.trim().is_empty();
            if !is_remark && !line.starts_with([' ', '\t', '-', ']', '}']) {
                let key = line.split(':').next().unwrap_or_default().trim().trim_matches(['"', '\'', '\u{feff}']);
                is_replaced = KEYS.contains(&key);
            }
            if is_remark || !is_replaced {
                kept += line;
            }
        }
        let ending = if adapter_file.contains("\r\n") { "\r\n" } else { "\n" };
        if !kept.ends_with('\n') {
            kept += ending;
        }
        kept + &self.to_yaml().replace('\n', ending)
    }
}
