//! A baseline on disk.
//!
//! Version 2 lists scenarios under their causes. Version 1 had one flat list, `known`, and no damage.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::common::json;
use crate::common::yaml::{Document, FileError, FormatVersion};
use crate::suite::judge::Verdict;

/// By scenario id.
pub type KnownFailures = BTreeMap<String, Known>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    pub verdict: Verdict,
    /// Without it, any damage with this verdict is excused.
    pub damage: Option<String>,
    /// The damage in words, to show beside any other. It is never compared.
    pub seen: Option<String>,
    /// Its own, or else its cause's.
    pub reason: Option<String>,
    /// The fault is a race, so any result is excused.
    #[serde(default)]
    pub flaky: bool,
    /// The title of the cause that it stands under.
    #[serde(skip)]
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "version")]
    _version: FormatVersion<2>,
    causes: Option<Vec<Group>>,
    known: Option<KnownFailures>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    title: String,
    reason: Option<String>,
    scenarios: Option<KnownFailures>,
}

pub fn read(path: &Path) -> Result<KnownFailures, FileError> {
    let document = Document::read(path)?;
    let file: File = document.parse()?;
    let ungrouped = Group { title: "Other failures".to_owned(), reason: None, scenarios: file.known };
    let groups = file.causes.into_iter().flatten().enumerate();
    let placed = groups.map(|(index, group)| (format!("causes/{index}/scenarios"), group));
    let mut all = KnownFailures::new();
    for (place, group) in placed.chain([("known".to_owned(), ungrouped)]) {
        for (id, mut known) in group.scenarios.unwrap_or_default() {
            let mistake = |cause: String| document.error_at(place.split('/').chain([id.as_str()]), cause);
            if matches!(known.verdict, Verdict::Error | Verdict::Pass | Verdict::Unsupported) {
                return Err(mistake(format!("a baseline cannot list `{}`", known.verdict.name())));
            }
            if all.contains_key(&id) {
                return Err(mistake(format!("`{id}` is listed twice")));
            }
            known.cause = group.title.clone();
            known.reason = known.reason.or(group.reason.clone()).filter(|reason| !reason.trim().is_empty());
            all.insert(id, known);
        }
    }
    Ok(all)
}

/// Through a temporary file, so that a failed write costs nobody their reasons.
pub fn write(failures: &KnownFailures, path: &Path) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    // A temporary file is private, so the baseline is first made as any other file is, for its permissions.
    let permissions = std::fs::File::options().append(true).create(true).open(&path)?.metadata()?.permissions();
    file.as_file().set_permissions(permissions)?;
    file.write_all(text(failures).as_bytes())?;
    file.persist(path)?;
    Ok(())
}

fn text(failures: &KnownFailures) -> String {
    let mut groups = IndexMap::<&str, Vec<(&String, &Known)>>::new();
    failures.iter().for_each(|(id, known)| groups.entry(&known.cause).or_default().push((id, known)));
    let gravest = |members: &[(&String, &Known)]| members.iter().map(|(_, known)| known.verdict).max();
    groups.sort_by_cached_key(|title, members| (std::cmp::Reverse(gravest(members)), *title));
    let mut text = "version: 2\ncauses:\n".to_owned();
    for (title, members) in groups {
        let reasons: Vec<&str> = members.iter().filter_map(|(_, known)| known.reason.as_deref()).collect();
        let uses = |reason: &&str| reasons.iter().filter(|other| *other == reason).count();
        // A reason that only a few scenarios have is theirs alone.
        let commonest = reasons.iter().copied().rev().max_by_key(uses);
        let shared = commonest.filter(|reason| 2 * uses(reason) >= members.len()).unwrap_or_default();
        text += &format!("  - title: {}\n    reason: {}\n    scenarios:\n", json::quoted(title), json::quoted(shared));
        for (id, known) in members {
            let reason = known.reason.clone().filter(|reason| reason != shared);
            text += &format!("      {}\n", line(id, &Known { reason, ..known.clone() }));
        }
    }
    text
}

/// One scenario's entry, as the file spells it.
pub fn line(id: &str, known: &Known) -> String {
    let is_bare = id.chars().all(|character| character.is_alphanumeric() || "/-_.".contains(character));
    let mut keys = vec![format!("verdict: {}", known.verdict.name())];
    if known.flaky {
        keys.push("flaky: true".to_owned());
    }
    for (key, value) in [("damage", &known.damage), ("reason", &known.reason), ("seen", &known.seen)] {
        keys.extend(value.as_ref().map(|value| format!("{key}: {}", json::quoted(value))));
    }
    format!("{}: {{ {} }}", if is_bare { id.to_owned() } else { json::quoted(id) }, keys.join(", "))
}
