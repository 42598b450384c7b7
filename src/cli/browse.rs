//! `list`, `explain` and `lint`.

use clap::Args;

use super::selection::{Folders, Selection};
use super::{Outcome, Status, print};
use crate::common::{escape, yaml};
use crate::suite::scenario::{self, Declaration, Role, Rule, Source, Spec};

#[derive(Args)]
pub struct List {
    /// List the rules instead
    #[arg(long, conflicts_with = "features")]
    rules: bool,
    /// List the features that an adapter can declare instead
    #[arg(long)]
    features: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Args)]
pub struct Explain {
    /// A scenario such as append/no-final-newline, or a rule such as APPEND-5
    id: String,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Args)]
pub struct Lint {
    #[command(flatten)]
    folders: Folders,
    /// Print the JSON Schema of a scenario file instead
    #[arg(long, conflicts_with = "spec")]
    schema: bool,
}

impl List {
    pub fn run(&self) -> Outcome {
        let spec = self.selection.load()?;
        let lines: String = if self.features {
            Declaration::all().map(|(_, name, meaning)| format!("{name:18} {meaning}\n")).collect()
        } else if self.rules {
            spec.rules.values().map(|rule| format!("{rule}\n")).collect()
        } else {
            self.selection
                .choose(&spec)?
                .iter()
                .map(|outline| format!("{:50} {}\n", outline.source.id, outline.title()))
                .collect()
        };
        print(escape::prose(&lines))?;
        Ok(Status::Success)
    }
}

impl Explain {
    pub fn run(&self) -> Outcome {
        let spec = self.folders.load()?;
        let text =
            match (spec.source(&self.id), spec.rules.values().find(|rule| rule.id.eq_ignore_ascii_case(&self.id))) {
                (Some(source), _) => explain_scenario(&spec, source)?,
                (_, Some(rule)) => explain_rule(&spec, rule)?,
                _ => {
                    let ids = spec.sources.iter().map(|source| &source.id).chain(spec.rules.keys()).map(String::as_str);
                    return Err(format!(
                        "there is no scenario or rule `{}`{}",
                        self.id,
                        yaml::suggestion(&self.id, ids)
                    )
                    .into());
                }
            };
        print(escape::prose(&text.replace("\r\n", "\n")))?;
        Ok(Status::Success)
    }
}

fn explain_scenario(spec: &Spec, source: &Source) -> Result<String, yaml::FileError> {
    let scenario = spec.load(source)?;
    let rules: String =
        scenario.rules.iter().filter_map(|id| spec.rules.get(id)).map(|rule| format!("{rule}\n\n")).collect();
    let mut needs: Vec<_> = scenario.features.iter().map(|feature| feature.name()).collect();
    if scenario.role.as_declared() != Role::Sink {
        needs.insert(0, scenario.role.name());
    }
    let needs = if needs.is_empty() { "no feature".to_owned() } else { needs.join(", ") };
    Ok(format!("{}: {}\n\n{rules}Needs {needs}.\n\n# {}\n{}", scenario.id, scenario.title, source.file, source.text))
}

fn explain_rule(spec: &Spec, rule: &Rule) -> Result<String, yaml::FileError> {
    let mut text = format!("{rule}\n\nPinned by:\n");
    for source in &spec.sources {
        let outline = spec.outline(source)?;
        if outline.rules().contains(&rule.id) {
            text += &format!("  {:50} {}\n", source.id, outline.title());
        }
    }
    Ok(text)
}

impl Lint {
    pub fn run(&self) -> Outcome {
        if self.schema {
            print(scenario::schema())?;
            return Ok(Status::Success);
        }
        let spec = self.folders.load()?;
        let mistakes = scenario::lint(&spec);
        let lines: String = mistakes.iter().map(|mistake| format!("{mistake}\n")).collect();
        print(format_args!(
            "{}{} scenarios, {} with mistakes\n",
            escape::prose(&lines),
            spec.sources.len(),
            mistakes.len()
        ))?;
        Ok(Status::failure_if(!mistakes.is_empty()))
    }
}
