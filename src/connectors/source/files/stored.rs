//! The file source's bookmark, and how one of version 1 becomes a ledger.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use serde::Deserialize;
use serde_json::Value;

use super::config::NewBy;
use super::store::Object;
use crate::connectors::source::bookmark::{self, Stamp};
use crate::connectors::source::changes::{Ledger, Mark, Version1};
use crate::connectors::source::{Format, Problem};

#[derive(Deserialize)]
struct Kind {
    by: NewBy,
}

#[derive(Deserialize)]
struct ByMtime {
    files: BTreeMap<String, Option<Stamp>>,
}

#[derive(Deserialize)]
struct ByName {
    /// Every path up to this one, in the order of their bytes, was passed over from then on.
    last: String,
    /// When the bookmark was stored. `sinkspec run` adds it.
    stored_at: Option<Duration>,
}

pub fn bookmark(by: NewBy, ledger: &Ledger) -> Value {
    let mut stored = bookmark::stored(ledger);
    stored["by"] = serde_json::json!(by);
    stored
}

pub fn ledger(by: NewBy, stored: Option<&Value>, listed: &[(Object, Format)]) -> Result<Ledger, Problem> {
    let Some(stored) = stored else { return Ok(Ledger::default()) };
    if bookmark::parse::<Kind>(stored)?.by != by {
        return Err(Problem::Bookmark("it was made under another `incremental.by`".into()));
    }
    let read = match by {
        _ if bookmark::of_version_1(Some(stored)).is_none() => return bookmark::parse(stored),
        NewBy::Mtime => bookmark::parse::<ByMtime>(stored)?.files,
        NewBy::Name => bookmark::parse::<ByName>(stored)?.files(listed),
    };
    let mut ledger = Ledger::default();
    for (name, stamp) in read {
        ledger.put(&name, Mark { version_1: Some(Version1::Stamp(stamp.unwrap_or_default())), ..Mark::default() });
    }
    Ok(ledger)
}

impl ByName {
    /// The files that were read, with their stamps. One that may or may not have been gets a stamp that cannot
    /// match, so that `on_rewrite` decides.
    fn files(&self, listed: &[(Object, Format)]) -> BTreeMap<String, Option<Stamp>> {
        let last = self.last_as_listed(listed);
        let last_time = fs::metadata(&last).ok().map(|file| Stamp::of(&file).modified);
        // If the last file seems younger than the bookmark, they were copied, and their times mean nothing.
        let stored_at = self.stored_at.filter(|stored_at| last_time.is_none_or(|time| time <= *stored_at));
        let mut read = BTreeMap::new();
        for (object, _) in listed.iter().filter(|(object, _)| object.name <= last) {
            let stamp = object.stamp.unwrap_or_default();
            // `part-10` sorted before `part-9`, so it was passed over if it came after that had been read.
            let is_numbered_later = natural_order(&object.name) > natural_order(&last);
            let is_certain = match (stored_at, self.stored_at) {
                (Some(stored_at), _) if stamp.modified <= stored_at => true,
                (Some(stored_at), _) if is_numbered_later && birth(&object.path) > Some(stored_at) => continue,
                (Some(_), _) => false,
                (None, Some(_)) => true,
                (None, None) => !is_numbered_later || Some(stamp.modified) <= last_time,
            };
            let unmatched = Stamp { modified: Duration::MAX, ..stamp };
            read.insert(object.name.clone(), Some(if is_certain { stamp } else { unmatched }));
        }
        read
    }

    /// `last` as this run would spell it, which differs if the config's path has become absolute or relative.
    fn last_as_listed(&self, listed: &[(Object, Format)]) -> String {
        let real = |folder: &Path| fs::canonicalize(Path::new(".").join(folder)).ok();
        let last = Path::new(&self.last);
        let mut our_folders = listed.iter().take(1).flat_map(|(first, _)| first.path.ancestors().skip(1));
        let respelled = our_folders.find_map(|ours| {
            let same = real(ours)?;
            let theirs = last.ancestors().find(|theirs| real(theirs).as_ref() == Some(&same))?;
            Some(ours.join(last.strip_prefix(theirs).ok()?))
        });
        respelled.map_or_else(|| self.last.clone(), |path| path.display().to_string())
    }
}

fn birth(path: &Path) -> Option<Duration> {
    fs::metadata(path).ok()?.created().ok()?.duration_since(UNIX_EPOCH).ok()
}

/// A key by which `part-9` sorts before `part-10`: each run of digits, led by its length.
pub fn natural_order(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key
}
