//! A scenario file as it is written. The comments here become the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::features::Declaration;
use super::forms::{Failure, FileForms, FilesSchema};
use super::model::WantedWarning;
use super::server::{HttpAnswer, SftpServer};
use super::step_syntax::StepForm;
use crate::common::yaml::FormatVersion;

/// A sinkspec scenario.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    /// The format's version.
    #[serde(default, rename = "version", skip_serializing)]
    #[schemars(with = "u64", range(min = 1, max = 1))]
    _version: FormatVersion,
    /// What the scenario pins, as a sentence.
    pub title: String,
    /// The ids of the rules that it pins, the main one first.
    pub rules: Vec<String>,
    /// Features that cannot be derived from the config and steps.
    #[serde(default, skip_serializing)]
    #[schemars(with = "Vec<super::features::Feature>")]
    pub needs: Vec<Declaration>,
    /// The config of the sink, or with `source` or `pipeline`, of that. `path` is relative to the scenario's own
    /// folder, and defaults to out.csv, or for a source, in.csv.
    #[serde(default)]
    pub config: Map<String, Value>,
    /// Files that are there beforehand.
    #[serde(default)]
    #[schemars(with = "FilesSchema")]
    pub existing: FileForms,
    /// A run is opened before the first step, and every run must be ended.
    pub steps: Vec<StepForm>,
    /// The files afterwards. An existing file that is not named must be unchanged.
    #[serde(default)]
    #[schemars(with = "FilesSchema")]
    pub expect: FileForms,
    /// Some call of the first run must fail.
    pub must_refuse: Option<Failure>,
    /// The first run may fail, if it leaves the existing files untouched.
    pub may_refuse: Option<Failure>,
    /// Any call of any run may fail. The steps go on, and the files must then hold what the replies promised.
    #[serde(default)]
    pub may_fail: bool,
    #[serde(default)]
    pub warnings: Vec<WantedWarning>,
    /// Any file that the scenario does not name is a failure.
    #[serde(default)]
    pub no_other_files: bool,
    /// At the exact level another column order is `fail`, not `dialect`.
    #[serde(default)]
    pub pins_column_order: bool,
    /// Other bytes for the same cells are `fail`, not `dialect`, so they fail the gate at the data level too.
    #[serde(default)]
    pub exact_bytes: bool,
    /// What the server at `{url}` answers, request by request. By default it serves the scenario's files.
    #[serde(default)]
    pub http: Vec<HttpAnswer>,
    #[serde(default)]
    pub sftp: SftpServer,
}

/// The JSON Schema of a scenario file.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(ScenarioFile).to_value())
}
