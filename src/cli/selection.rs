//! The options that choose scenarios.

use std::path::PathBuf;

use clap::Args;
use globset::{Glob, GlobMatcher};
use rayon::prelude::*;

use super::Error;
use crate::common::yaml;
use crate::suite::scenario::{Origin, Outline, Spec, Strength};

#[derive(Args)]
#[command(next_help_heading = "Choosing scenarios")]
pub struct Selection {
    #[command(flatten)]
    pub folders: Folders,
    /// Only ids that match, such as 'append/*'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    filter: Vec<GlobMatcher>,
    /// Leave out ids that match; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<GlobMatcher>,
    /// Only this area, such as append; may be repeated
    #[arg(long)]
    area: Vec<String>,
    /// Only scenarios that pin this rule; may be repeated
    #[arg(long, value_name = "ID")]
    rule: Vec<String>,
    /// Only scenarios whose rules all have this origin
    #[arg(long, value_enum)]
    origin: Option<Origin>,
    /// Only scenarios whose rules are all MUST
    #[arg(long)]
    must: bool,
    /// Only the i-th of n equal parts, from 1
    #[arg(long, value_name = "i/n", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

/// Where the scenarios come from.
#[derive(Args, Default)]
pub struct Folders {
    /// A folder of scenarios to use instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    pub spec: Option<PathBuf>,
    /// A folder of scenarios to use as well; may be repeated
    #[arg(long, value_name = "DIR")]
    pub add_spec: Vec<PathBuf>,
}

impl Folders {
    pub fn load(&self) -> Result<Spec, yaml::FileError> {
        let mut spec = Spec::at(self.spec.as_deref())?;
        self.add_spec.iter().try_for_each(|folder| spec.add_folder(folder))?;
        Ok(spec)
    }
}

impl Selection {
    pub fn load(&self) -> Result<Spec, Error> {
        Ok(self.folders.load()?)
    }

    /// Never empty.
    pub fn choose<'a>(&self, spec: &'a Spec) -> Result<Vec<Outline<'a>>, Error> {
        let ids = || spec.sources.iter().map(|source| source.id.as_str());
        let area_of = |id: &'a str| id.split_once('/').map_or("", |(area, _)| area);
        if let Some(area) = self.area.iter().find(|area| ids().all(|id| area_of(id) != *area)) {
            return Err(format!("there is no area `{area}`{}", yaml::suggestion(area, ids().map(area_of))).into());
        }
        if let Some(rule) = self.rule.iter().find(|rule| !spec.rules.keys().any(|id| id.eq_ignore_ascii_case(rule))) {
            return Err(format!(
                "there is no rule `{rule}`{}",
                yaml::suggestion(rule, spec.rules.keys().map(String::as_str))
            )
            .into());
        }
        if let Some(glob) = self.filter.iter().chain(&self.exclude).find(|glob| !ids().any(|id| glob.is_match(id))) {
            let glob = glob.glob().glob();
            let hint = if ids().any(|id| area_of(id) == glob) {
                format!("; did you mean `{glob}/*`?")
            } else {
                yaml::suggestion(glob, ids())
            };
            return Err(format!("no scenario matches `{glob}`{hint}").into());
        }
        let named = spec.sources.par_iter().filter(|source| {
            (self.filter.is_empty() || self.filter.iter().any(|glob| glob.is_match(&source.id)))
                && !self.exclude.iter().any(|glob| glob.is_match(&source.id))
                && (self.area.is_empty() || self.area.iter().any(|area| area == area_of(&source.id)))
                && (self.rule.is_empty() || self.rule.iter().any(|rule| source.may_pin(rule)))
        });
        let outlines =
            named.map(|source| spec.outline(source)).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let chosen: Vec<_> =
            outlines.into_iter().filter(|outline| self.admits(outline, spec)).skip(part - 1).step_by(parts).collect();
        if chosen.is_empty() { Err("these options leave no scenario".into()) } else { Ok(chosen) }
    }

    fn admits(&self, outline: &Outline<'_>, spec: &Spec) -> bool {
        let mut rules = outline.rules().iter().filter_map(|id| spec.rules.get(id));
        (self.rule.is_empty() || rules.clone().any(|rule| self.rule.iter().any(|id| id.eq_ignore_ascii_case(&rule.id))))
            && rules.all(|rule| {
                self.origin.is_none_or(|origin| origin == rule.origin)
                    && (!self.must || rule.strength == Strength::Must)
            })
    }
}

pub fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(Glob::new(text)?.compile_matcher())
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers.filter(|(part, parts)| (1..=*parts).contains(part)).ok_or("write it as i/n, with i from 1 to n")
}
