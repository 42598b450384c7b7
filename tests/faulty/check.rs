//! One run of `sinkspec check` on a faulty sink.

use std::process::Command;

use libtest_mimic::Failed;
use serde::Deserialize;
use serde_json::json;

const SINKSPEC: &str = env!("CARGO_BIN_EXE_sinkspec");

/// All that the sink can do when it makes no mistake.
pub const FEATURES: &[&str] = &[
    "delimiter",
    "no_headers",
    "append",
    "flush",
    "warn",
    "error",
    "widen",
    "gzip",
    "zstd",
    "exact_numbers",
    "concurrent",
    "atomic_replace",
    "crash_recovery",
    "locking",
    "columns",
    "spreadsheet",
    "config_validation",
];

#[derive(Deserialize)]
pub struct Report {
    /// Only those that were judged.
    pub results: Vec<Outcome>,
    pub causes: Vec<Cause>,
}

#[derive(Debug, Deserialize)]
pub struct Outcome {
    pub id: String,
    pub verdict: String,
    pub damage: Option<String>,
    #[serde(default)]
    pub findings: Vec<Finding>,
}

#[derive(Debug, Deserialize)]
pub struct Finding {
    pub message: String,
}

#[derive(Debug, Deserialize)]
pub struct Cause {
    pub title: String,
}

pub fn check(name: &str, features: &[&str], options: &[&str]) -> Result<Report, Failed> {
    let command = json!([std::env::current_exe()?, "--serve", name]);
    check_adapter(&json!({"name": name, "kind": "process", "command": command, "features": features}), options)
}

pub fn check_adapter(adapter: &serde_json::Value, options: &[&str]) -> Result<Report, Failed> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("adapter.yaml");
    std::fs::write(&path, adapter.to_string())?;
    let output =
        Command::new(SINKSPEC).args(["check", "--format", "json", "--adapter"]).arg(path).args(options).output()?;
    let mut report: Report = serde_json::from_slice(&output.stdout)
        .map_err(|_| format!("there is no report: {}", String::from_utf8_lossy(&output.stderr)))?;
    report.results.retain(|outcome| outcome.verdict != "unsupported");
    Ok(report)
}

impl Report {
    pub fn has(&self, verdicts: &[&str]) -> bool {
        self.results.iter().any(|outcome| verdicts.contains(&outcome.verdict.as_str()))
    }

    /// One line for each result whose verdict is none of these.
    pub fn other_than(&self, verdicts: &[&str]) -> String {
        let others = self.results.iter().filter(|outcome| !verdicts.contains(&outcome.verdict.as_str()));
        others.map(|outcome| format!("\n  {} {}", outcome.verdict, outcome.id)).collect()
    }
}
