use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use rayon::prelude::*;

use super::spec::Spec;
use crate::common::yaml::FileError;

/// Every mistake in the scenarios, every repeated scenario, and every rule of the set that none pins.
pub fn lint(spec: &Spec) -> Vec<FileError> {
    let hasher = RandomState::new();
    let loaded: Vec<_> = (spec.sources.par_iter())
        .map(|source| {
            let outline = spec.outline(source)?;
            let scenario = outline.plan()?;
            let substance =
                (&scenario.features, &scenario.existing, &scenario.steps, &scenario.expect, &scenario.warnings);
            let fingerprint = hasher.hash_one(format!(
                "{substance:?}{:?}",
                (scenario.no_other_files, scenario.exact_bytes, &scenario.http, &scenario.sftp)
            ));
            Ok::<_, FileError>((outline, fingerprint))
        })
        .collect();
    let (mut mistakes, mut pinned) = (Vec::new(), HashSet::new());
    let (mut substances, mut titles) = (HashMap::new(), HashMap::new());
    for result in &loaded {
        match result {
            Err(mistake) => mistakes.push(mistake.clone()),
            Ok((outline, fingerprint)) => {
                pinned.extend(outline.rules());
                if let Some(other) = substances.insert(fingerprint, &outline.source.id) {
                    mistakes.push(outline.document.error("steps", format!("this repeats the scenario {other}")));
                } else if let Some(other) = titles.insert(outline.title(), &outline.source.id) {
                    mistakes.push(outline.document.error("title", format!("{other} has the same title")));
                }
            }
        }
    }
    // A scenario that did not load may be the one that pins a rule.
    if loaded.iter().all(Result::is_ok) {
        let unpinned = spec.own_rules.iter().filter(|id| !pinned.contains(id));
        mistakes.extend(unpinned.map(|id| FileError::new(format!("rule {id}"), "no scenario pins it")));
    }
    mistakes
}
