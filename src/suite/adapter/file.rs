//! Reads an adapter file (`docs/adapters.md`).

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::braces;
use super::command::CommandDriver;
use super::driver::Driver;
use super::function::{FunctionDriver, Input, Interpreter, Language, Settings};
use super::model::Adapter;
use super::placeholders::{Argument, NAMES, OF_RECORDS, Records, Template, Word};
use super::process::ProcessDriver;
use super::secrets::Secrets;
use super::singer::SingerDriver;
use super::timeouts::{Seconds, Timeouts};
use crate::common::template;
use crate::common::yaml::{Document, FileError, FormatVersion};
use crate::suite::judge::{Dialect, Output, PartOrder};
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
    part_order: Option<PartOrder>,
    #[serde(default)]
    append_only: bool,
    timeout: Option<Seconds>,
    startup_timeout: Option<Seconds>,
    prepare_timeout: Option<Seconds>,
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
        let appends = file.append_only.then_some(Declaration::Feature(Feature::Append));
        let declared: Declared = file.features.iter().copied().chain(appends).collect();
        let in_file = |(key, cause): Mistake| document.error(key, cause);
        check(&file, &declared).and_then(|()| check_placeholders(&file, &template)).map_err(in_file)?;
        let driver = driver(&file, &declared, template.clone()).map_err(in_file)?;
        let duration = |seconds: Option<Seconds>| seconds.map(|Seconds(duration)| duration);
        Ok(Self {
            dialect: dialect(&file).map_err(in_file)?,
            timeouts: Timeouts {
                call: duration(file.timeout),
                startup: duration(file.startup_timeout),
                prepare: duration(file.prepare_timeout),
            },
            is_append_only: file.append_only,
            options: file.options,
            secrets: Secrets::new(file.env.values().map(|value| value.0.as_str()), &NAMES),
            prepare: file.prepare.as_deref().map(|words| template.plain(words)),
            version: file.version_command.as_deref().map(|words| template.plain(words)),
            ..Self::new(&file.name, declared, driver)
        })
    }
}

/// A key, and the mistake under it.
type Mistake = (&'static str, String);

fn check(file: &AdapterFile, declared: &Declared) -> Result<(), Mistake> {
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
    Ok(())
}

fn check_placeholders(file: &AdapterFile, template: &Template) -> Result<(), Mistake> {
    let has_value = |name: &str| match file.kind {
        Kind::Command => true,
        Kind::Singer => !OF_RECORDS.contains(&name),
        Kind::Process | Kind::Python | Kind::Node => name == "dir",
    };
    let mut texts: Vec<(&str, &String)> = file.env.values().map(|value| ("env", &value.0)).collect();
    texts.extend(template.texts().map(|text| ("command", text)));
    if let Some((key, name)) = texts.iter().find_map(|(key, text)| {
        Some((*key, braces::names(text).find(|name| NAMES.contains(name) && !has_value(name))?))
    }) {
        return Err((key, format!("{{{name}}} has no value for this kind of adapter")));
    }
    texts.extend(file.prepare.iter().flatten().map(|word| ("prepare", &word.0)));
    texts.extend(file.version_command.iter().flatten().map(|word| ("version_command", &word.0)));
    let mut mistake = texts.into_iter().find_map(|(key, text)| Some((key, braces::unknown_in_argument(text, &NAMES)?)));
    let program = template.texts().next().and_then(|program| program.rsplit('/').next());
    if matches!(program, Some("sh" | "bash")) {
        let in_script = template.texts().find_map(|text| braces::unknown_in_shell_script(text, &NAMES));
        mistake = mistake.or(in_script.map(|cause| ("command", cause)));
    }
    // A target's config may hold the target's own placeholders, such as `{stream_name}`.
    template::map_strings(&mut Value::Object(file.singer.clone().unwrap_or_default()), &mut |text| {
        mistake = mistake.take().or(braces::misspelled(text, &NAMES).map(|cause| ("singer", cause)));
        String::new()
    });
    mistake.map_or(Ok(()), Err)
}

/// With the keys that stand beside `dialect`, and also say how to read the output.
fn dialect(file: &AdapterFile) -> Result<Dialect, Mistake> {
    if let Some(cause) = file.dialect.contradiction() {
        return Err(("dialect", cause.into()));
    }
    let output = match (&file.output, file.part_order) {
        (None, None) => None,
        (None, Some(_)) => return Err(("part_order", "`part_order` goes with `output`".into())),
        (Some(glob), order) => {
            if let Some(cause) = braces::unknown_in_argument(glob, &Output::PLACEHOLDERS) {
                return Err(("output", cause));
            }
            Some(Output::new(glob, order.unwrap_or_default()).map_err(|cause| ("output", cause))?)
        }
    };
    let dialect = file.dialect.clone().with_output(output);
    dialect.with_extra_columns(&file.extra_columns).map_err(|error| ("extra_columns", error.to_string()))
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
        Kind::Process => Box::new(ProcessDriver(template.program(&plain_run, &Records::default()))),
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
