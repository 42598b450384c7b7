//! The answer. Its JSON form is the JSON report.

use serde::Serialize;

use crate::suite::judge::{Kind, Verdict};

#[derive(Debug, Serialize)]
pub struct Verification {
    pub version: u32,
    pub passed: bool,
    pub ordered: bool,
    /// The name of the records' file.
    pub input: String,
    pub outputs: Vec<String>,
    pub records: u64,
    pub rows: u64,
    /// The gravest first, and then the largest.
    pub causes: Vec<Cause>,
}

#[derive(Debug, Serialize)]
pub struct Cause {
    /// It may name a field, and never holds a value.
    pub title: String,
    pub verdict: Verdict,
    pub kind: Kind,
    /// Of values, rows or files, as the title says.
    pub count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The first few.
    pub places: Vec<Example>,
    /// The scenario that it was shrunk to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
}

/// One place where a cause shows, or a run of rows that follow each other. Everything counts from 1.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Example {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
    /// How many records or rows the run has.
    pub length: u64,
    /// This and the next are escaped, and cut short if they are long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
}

impl Verification {
    /// The version of the JSON report's format.
    pub const VERSION: u32 = 1;

    pub fn hide_values(&mut self) {
        for place in self.causes.iter_mut().flat_map(|cause| &mut cause.places) {
            (place.expected, place.actual) = (None, None);
        }
    }
}

impl Cause {
    pub fn new(verdict: Verdict, kind: Kind, title: String, places: Vec<Example>) -> Self {
        Self { title, verdict, kind, count: 1, field: None, places, saved: None }
    }
}
