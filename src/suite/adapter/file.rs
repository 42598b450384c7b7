//! Reads an adapter file (`docs/adapters.md`).

use std::collections::BTreeMap;
use std::path::Path;

use globset::Glob;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::command::CommandDriver;
use super::driver::Driver;
use super::function::{FunctionDriver, Input, Interpreter, Language, Settings};
use super::model::Adapter;
use super::placeholders::{Argument, NAMES, Template, Word};
use super::process::ProcessDriver;
use super::secrets::Secrets;
use super::singer::SingerDriver;
use crate::common::template;
use crate::common::yaml::{self, Document, FileError, FormatVersion};
use crate::suite::judge::Dialect;
use crate::suite::scenario::{Config, Declaration, Declared, Feature, Role};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AdapterFile {
    #[serde(default, rename = "version")]
    _version: FormatVersion,
    name: String,
    kind: Kind,
    #[serde(default)]
    command: Vec<Word>,
    function: Option<String>,
    class: Option<String>,
    input: Option<Input>,
    interpreter: Option<Interpreter>,
    #[serde(default)]
    features: Vec<Declaration>,
    #[serde(default)]
    env: BTreeMap<String, Argument>,
    #[serde(default)]
    dialect: Dialect,
    #[serde(default)]
    extra_columns: Vec<String>,
    output: Option<String>,
    prepare: Option<Vec<Argument>>,
    version_command: Option<Vec<Argument>>,
    options: Option<String>,
    singer: Option<Map<String, Value>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Process,
    Command,
    Singer,
    Python,
    Node,
}

impl Kind {
    fn calls_code(self) -> bool {
        matches!(self, Self::Python | Self::Node)
    }
}

impl Adapter {
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        let document = Document::read(path)?;
        let file: AdapterFile = document.parse()?;
        let absolute = std::path::absolute(path).map_err(|error| FileError::new(path, error))?;
        let dir = absolute.parent().unwrap_or(&absolute).display().to_string();
        let template = Template { words: file.command.clone(), env: file.env.clone(), dir };
        let glob =
            file.output.as_deref().map(Glob::new).transpose().map_err(|error| document.error("output", error))?;
        let declared: Declared = file.features.iter().copied().collect();
        let driver = check(&file, &declared, &template).and_then(|()| driver(&file, &declared, template.clone()));
        let driver = driver.map_err(|(key, cause)| document.error(key, cause))?;
        if let Some(cause) = file.dialect.contradiction() {
            return Err(document.error("dialect", cause));
        }
        let dialect = file.dialect.with_extra_columns(&file.extra_columns);
        Ok(Self {
            dialect: dialect.map_err(|error| document.error("extra_columns", error))?,
            options: file.options,
            secrets: Secrets::new(file.env.values().map(|value| value.0.as_str()), &NAMES),
            output: glob.map(|glob| glob.compile_matcher()),
            prepare: file.prepare.as_deref().map(|words| template.plain(words)),
            version: file.version_command.as_deref().map(|words| template.plain(words)),
            ..Self::new(&file.name, declared, driver)
        })
    }
}

/// A key, and the mistake under it.
type Mistake = (&'static str, String);

fn check(file: &AdapterFile, declared: &Declared, template: &Template) -> Result<(), Mistake> {
    check_what_to_run(file)?;
    if file.version_command.as_ref().is_some_and(|words| words.is_empty() || file.kind == Kind::Process) {
        return Err(("version_command", "`version_command` is a program to run, for any kind but `process`".into()));
    }
    if file.prepare.as_ref().is_some_and(Vec::is_empty) {
        return Err(("prepare", "`prepare` must start with a program".into()));
    }
    if file.singer.is_some() && file.kind != Kind::Singer {
        return Err(("singer", "`singer` goes with `kind: singer`".into()));
    }
    let impossible: &[Feature] = match file.kind {
        Kind::Process => &[],
        Kind::Command => &[Feature::Flush, Feature::Concurrent, Feature::Locking, Feature::SingerBridge],
        Kind::Singer => &[Feature::Concurrent, Feature::ConfigValidation, Feature::SingerBridge],
        Kind::Python | Kind::Node => &[Feature::ConfigValidation, Feature::SingerBridge],
    };
    if let Some(feature) = impossible.iter().find(|feature| declared.features.contains(feature)) {
        return Err(("features", format!("`{}` needs `kind: process`", feature.name())));
    }
    if file.kind != Kind::Process
        && let Some(role) = declared.roles.iter().find(|role| **role != Role::Sink)
    {
        return Err(("features", format!("`{}` needs `kind: process`", role.name())));
    }
    for name in template.texts().flat_map(|text| template::placeholders(text)) {
        if name != "dir"
            && NAMES.contains(&name)
            && (file.kind == Kind::Process || file.kind.calls_code() || file.kind == Kind::Singer && name == "input")
        {
            return Err(("command", format!("{{{name}}} has no value for this kind of adapter")));
        }
        // Other braces are the command's own, such as a script's.
        if !NAMES.contains(&name)
            && NAMES.iter().any(|known| known.len() > 3 && strsim::damerau_levenshtein(name, known) == 1)
        {
            return Err(("command", format!("unknown placeholder {{{name}}}{}", yaml::suggestion(name, NAMES))));
        }
    }
    Ok(())
}

fn check_what_to_run(file: &AdapterFile) -> Result<(), Mistake> {
    if file.kind.calls_code() {
        let mistake = "this kind takes `function` or `class`, and `interpreter`, in place of `command`";
        return if file.command.is_empty() { Ok(()) } else { Err(("command", mistake.into())) };
    }
    let keys = [
        ("function", file.function.is_some()),
        ("class", file.class.is_some()),
        ("input", file.input.is_some()),
        ("interpreter", file.interpreter.is_some()),
    ];
    if let Some((key, _)) = keys.into_iter().find(|(_, is_given)| *is_given) {
        return Err((key, format!("`{key}` goes with `kind: python` or `node`")));
    }
    match file.command.first() {
        Some(Word::Always(_)) => Ok(()),
        _ => Err(("command", "`command` must start with a program".into())),
    }
}

fn driver(file: &AdapterFile, declared: &Declared, template: Template) -> Result<Box<dyn Driver>, Mistake> {
    let plain_run = Config::default().completed("", &declared.features);
    Ok(match file.kind {
        Kind::Process => Box::new(ProcessDriver(template.program(&plain_run, Path::new("")))),
        Kind::Command => {
            let driver = CommandDriver { template, warns: declared.features.contains(&Feature::Warn) };
            if driver.prints_output() && declared.features.contains(&Feature::Append) {
                return Err(("features", "a command that prints its output cannot append: give it {output}".into()));
            }
            Box::new(driver)
        }
        Kind::Singer => {
            let driver = SingerDriver { template, settings: file.singer.clone().unwrap_or_default() };
            driver.bridge(&plain_run).map_err(|cause| ("singer", cause))?;
            Box::new(driver)
        }
        Kind::Python | Kind::Node => {
            let settings = Settings {
                language: if file.kind == Kind::Python { Language::Python } else { Language::Node },
                function: file.function.as_deref(),
                class: file.class.as_deref(),
                input: file.input,
                interpreter: file.interpreter.as_ref(),
            };
            Box::new(FunctionDriver::new(&settings, &declared.features, &template)?)
        }
    })
}
