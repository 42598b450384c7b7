//! A set of rules and scenario files: the embedded one, or a folder's.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};
use indexmap::IndexMap;

use super::model::Scenario;
use super::plan;
use super::rules::{self, Rule};
use super::server::Break;
use super::syntax::ScenarioFile;
use crate::common::yaml::{self, Document, FileError};

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/spec");

pub struct Spec {
    pub rules: IndexMap<String, Rule>,
    /// The ids of the rules that this set's own documents state.
    pub own_rules: Vec<String>,
    /// Sorted by id.
    pub sources: Vec<Source>,
}

/// A scenario file, not yet parsed.
#[derive(Clone, Debug)]
pub struct Source {
    pub id: String,
    pub file: String,
    pub text: Cow<'static, str>,
}

/// A parsed scenario whose text is not yet generated: enough to select it by.
pub struct Outline<'a> {
    pub source: &'a Source,
    pub(super) document: Document,
    parsed: ScenarioFile,
}

impl Spec {
    pub fn embedded() -> Result<Self, FileError> {
        let mut spec = Self { rules: IndexMap::new(), own_rules: Vec::new(), sources: Vec::new() };
        for (name, text) in Self::embedded_files() {
            spec.add(&name, format!("spec/{name}"), || Ok(text.into()))?;
        }
        spec.sources.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(spec)
    }

    /// The scenarios in `folder` if one is given, or else the embedded ones. A folder's scenarios may name the
    /// embedded rules.
    pub fn at(folder: Option<&Path>) -> Result<Self, FileError> {
        let Some(folder) = folder else { return Self::embedded() };
        let mut spec = Self { own_rules: Vec::new(), sources: Vec::new(), ..Self::embedded()? };
        spec.add_folder(folder)?;
        Ok(spec)
    }

    /// Each embedded file's relative path and text.
    pub fn embedded_files() -> impl Iterator<Item = (String, &'static str)> {
        let files = EMBEDDED.files().chain(EMBEDDED.dirs().flat_map(Dir::files));
        files.filter_map(|file| Some((file.path().display().to_string(), file.contents_utf8()?)))
    }

    /// Adds the scenarios in `folder`, and the rules of its Markdown files.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        let count_before = self.sources.len();
        if folder.is_file() {
            return Err(FileError::new(folder, "this is a file; give the folder that holds the scenarios"));
        }
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in
            walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible)
        {
            let path = entry.map_err(|error| FileError::new(folder, error))?.into_path();
            if path.is_file()
                && let Ok(name) = path.strip_prefix(folder)
            {
                self.add(&name.display().to_string(), path.display().to_string(), || {
                    yaml::read_text(&path).map(Cow::from)
                })?;
            }
        }
        if self.sources.len() == count_before {
            return Err(FileError::new(folder, "there is no .yaml file in this folder"));
        }
        self.sources.sort_by(|a, b| a.id.cmp(&b.id));
        match self.sources.windows(2).find(|pair| pair[0].id == pair[1].id) {
            Some(pair) => Err(FileError::new(&pair[1].file, format!("{} has the same id", pair[0].file))),
            None => Ok(()),
        }
    }

    fn add(
        &mut self,
        name: &str,
        file: String,
        read: impl Fn() -> Result<Cow<'static, str>, FileError>,
    ) -> Result<(), FileError> {
        let (id, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        match extension.to_lowercase().as_str() {
            "yaml" | "yml" => self.sources.push(Source { id: id.to_owned(), file, text: read()? }),
            "md" => {
                for rule in rules::parse(&file, &read()?)? {
                    if self.own_rules.contains(&rule.id) {
                        return Err(FileError::new(&file, format!("rule {} is stated twice", rule.id)));
                    }
                    self.own_rules.push(rule.id.clone());
                    self.rules.insert(rule.id.clone(), rule);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn source(&self, id: &str) -> Option<&Source> {
        self.sources.binary_search_by(|source| source.id.as_str().cmp(id)).ok().map(|index| &self.sources[index])
    }

    pub fn outline<'a>(&self, source: &'a Source) -> Result<Outline<'a>, FileError> {
        let document = Document::new(&source.file, &source.text)?;
        let parsed: ScenarioFile = document.parse()?;
        if parsed.rules.is_empty() {
            return Err(document.error("rules", "name at least one rule"));
        }
        if let Some((index, id)) = parsed.rules.iter().enumerate().find(|(_, id)| !self.rules.contains_key(*id)) {
            let hint = yaml::suggestion(id, self.rules.keys().map(String::as_str));
            return Err(document.error(&format!("rules/{index}"), format!("unknown rule `{id}`{hint}")));
        }
        Ok(Outline { source, document, parsed })
    }

    pub fn load(&self, source: &Source) -> Result<Scenario, FileError> {
        self.outline(source)?.plan()
    }
}

impl Source {
    /// False only if it surely does not pin `rule`. A user's file may have mistakes, so it is always parsed.
    pub fn may_pin(&self, rule: &str) -> bool {
        let is_embedded = matches!(self.text, Cow::Borrowed(_));
        !is_embedded || self.text.contains(&rule.to_ascii_uppercase())
    }
}

impl Outline<'_> {
    /// Whether its server goes quiet or must be tried again, so that playing it is mostly waiting.
    pub fn is_mostly_waiting(&self) -> bool {
        let ScenarioFile { http, sftp, .. } = &self.parsed;
        let mut breaks = http.iter().map(|answer| answer.then).chain([sftp.then]);
        http.len() > 1 || sftp.stalls_listing || breaks.any(|then| then == Some(Break::Stall))
    }

    pub fn title(&self) -> &str {
        &self.parsed.title
    }

    /// The main one first.
    pub fn rules(&self) -> &[String] {
        &self.parsed.rules
    }

    pub fn plan(&self) -> Result<Scenario, FileError> {
        plan::plan(&self.source.id, &self.parsed).map_err(|(place, cause)| self.document.error(&place, cause))
    }
}
