//! Reads an adapter file (`docs/adapters.md`).

use std::collections::BTreeMap;
use std::path::Path;

use globset::Glob;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::command::CommandDriver;
use super::placeholders::{Argument, NAMES, Template, Word};
use super::process::ProcessDriver;
use super::singer::SingerDriver;
use super::{Adapter, Driver};
use crate::common::template;
use crate::common::yaml::{self, Document, FileError, FormatVersion};
use crate::suite::judge::Dialect;
use crate::suite::scenario::{Config, Feature, Features};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AdapterFile {
    #[serde(default, rename = "version")]
    _version: FormatVersion,
    name: String,
    kind: Kind,
    command: Vec<Word>,
    #[serde(default)]
    features: Features,
    #[serde(default)]
    env: BTreeMap<String, Argument>,
    #[serde(default)]
    dialect: Dialect,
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
}

pub fn read(path: &Path) -> Result<Adapter, FileError> {
    let document = Document::read(path)?;
    let file: AdapterFile = document.parse()?;
    let absolute = std::path::absolute(path).map_err(|error| FileError::new(path, error))?;
    let dir = absolute.parent().unwrap_or(&absolute).display().to_string();
    let template = Template { words: file.command.clone(), env: file.env.clone(), dir };
    let glob = file.output.as_deref().map(Glob::new).transpose().map_err(|error| document.error("output", error))?;
    let prepare = file.prepare.as_deref().map(|words| template.plain(words));
    let version = file.version_command.as_deref().map(|words| template.plain(words));
    let driver = check(&file, &template).and_then(|()| driver(&file, template));
    let driver = driver.map_err(|(key, cause)| document.error(key, cause))?;
    let output = glob.map(|glob| glob.compile_matcher());
    Ok(Adapter {
        name: file.name,
        features: file.features,
        dialect: file.dialect,
        options: file.options,
        output,
        prepare,
        version,
        driver,
    })
}

/// A key, and the mistake under it.
type Mistake = (&'static str, String);

fn check(file: &AdapterFile, template: &Template) -> Result<(), Mistake> {
    if !matches!(file.command.first(), Some(Word::Always(_))) {
        return Err(("command", "`command` must start with a program".into()));
    }
    if file.version_command.as_ref().is_some_and(|words| words.is_empty() || file.kind == Kind::Process) {
        return Err((
            "version_command",
            "`version_command` is a program to run, for `kind: command` or `singer`".into(),
        ));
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
    };
    let roles = Feature::ROLES.iter().filter(|_| file.kind != Kind::Process);
    if let Some(feature) = impossible.iter().chain(roles).find(|feature| file.features.contains(feature)) {
        return Err(("features", format!("`{}` needs `kind: process`", feature.name())));
    }
    for name in template.texts().flat_map(|text| template::placeholders(text)) {
        if name != "dir"
            && NAMES.contains(&name)
            && (file.kind == Kind::Process || file.kind == Kind::Singer && name == "input")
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

fn driver(file: &AdapterFile, template: Template) -> Result<Box<dyn Driver>, Mistake> {
    let plain_run = Config::default().completed("", &file.features);
    Ok(match file.kind {
        Kind::Process => Box::new(ProcessDriver(template.program(&plain_run, Path::new("")))),
        Kind::Command => {
            let driver = CommandDriver { template, warns: file.features.contains(&Feature::Warn) };
            if driver.prints_output() && file.features.contains(&Feature::Append) {
                return Err(("features", "a command that prints its output cannot append: give it {output}".into()));
            }
            Box::new(driver)
        }
        Kind::Singer => {
            let driver = SingerDriver { template, settings: file.singer.clone().unwrap_or_default() };
            driver.bridge(&plain_run).map_err(|cause| ("singer", cause))?;
            Box::new(driver)
        }
    })
}
