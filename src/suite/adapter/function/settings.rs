//! The keys of an adapter file that say what to call.

use std::path::Path;

use serde::Deserialize;

use super::language::Language;
use crate::suite::adapter::placeholders::Argument;
use crate::suite::scenario::{Feature, Features};

/// How a function takes a run's records.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Records,
    /// The path of a JSON Lines file.
    File,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`interpreter` is a program, or a list of a program and its arguments")]
pub enum Interpreter {
    Program(String),
    Command(Vec<String>),
}

/// As the file gives them.
pub struct Settings<'a> {
    pub language: Language,
    pub function: Option<&'a str>,
    pub class: Option<&'a str>,
    pub input: Option<Input>,
    pub interpreter: Option<&'a Interpreter>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Shape {
    /// Called once, at the end of a run.
    Function(Input),
    /// Lives for a run, and takes each of its calls.
    Class,
}

impl Shape {
    /// As the scripts know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Function(Input::Records) => "records",
            Self::Function(Input::File) => "file",
            Self::Class => "class",
        }
    }
}

/// What to call, and where it is.
pub struct Target<'a> {
    pub shape: Shape,
    /// A file or a module.
    pub place: &'a str,
    pub name: &'a str,
}

/// A key, and the mistake under it.
pub type Mistake = (&'static str, String);

impl<'a> Settings<'a> {
    pub fn target(&self, features: &Features) -> Result<Target<'a>, Mistake> {
        let example = match self.language {
            Language::Python => "sink.py:write",
            Language::Node => "sink.js:write",
        };
        let (key, text, shape) = match (self.function, self.class, self.input) {
            (Some(text), None, input) => ("function", text, Shape::Function(input.unwrap_or(Input::Records))),
            (None, Some(text), None) => ("class", text, Shape::Class),
            (None, Some(_), Some(_)) => return Err(("input", "`input` goes with `function`, not `class`".into())),
            (Some(_), Some(_), _) => return Err(("class", "give `function` or `class`, not both".into())),
            (None, None, _) => return Err(("kind", format!("say what to call, as in `function: {example}`"))),
        };
        let needs_class = [Feature::Flush, Feature::Concurrent, Feature::Locking];
        if shape != Shape::Class
            && let Some(feature) = needs_class.iter().find(|feature| features.contains(feature))
        {
            return Err(("features", format!("`{}` needs a `class`: a function is called once", feature.name())));
        }
        match text.rsplit_once(':').map(|(place, name)| (place.trim(), name.trim())) {
            Some((place, name)) if !place.is_empty() && !name.is_empty() => Ok(Target { shape, place, name }),
            _ => Err((key, format!("`{key}` is a file or module, a colon and a name, such as `{example}`"))),
        }
    }

    /// A relative path to the program starts at `dir`, as the path to the function's file does.
    pub fn interpreter(&self, dir: &str) -> Result<Vec<Argument>, Mistake> {
        let mut words = match self.interpreter {
            None => vec![self.language.default_interpreter().to_owned()],
            Some(Interpreter::Program(program)) => vec![program.clone()],
            Some(Interpreter::Command(words)) => words.clone(),
        };
        let program = words.first_mut().ok_or(("interpreter", "`interpreter` must start with a program".to_owned()))?;
        if program.contains(std::path::is_separator) && !program.starts_with(['{', '$']) {
            *program = Path::new(dir).join(&program).display().to_string();
        }
        Ok(words.into_iter().map(Argument).collect())
    }
}
