//! The file source's bookmark. It is a stored format: see `docs/file-source.md`.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{NewBy, Object};
use crate::connectors::source::bookmark::{self, Stamp};
use crate::connectors::source::{Format, Problem};

#[derive(Deserialize, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Seen {
    /// Every file, not the newest time: one may arrive late with an old time.
    Mtime {
        files: BTreeMap<String, Option<Stamp>>,
    },
    Name {
        last: String,
    },
}

impl Seen {
    pub fn resume(by: NewBy, stored: Option<Value>, listed: &[(Object, Format)]) -> Result<Self, Problem> {
        Ok(match (by, bookmark::parse(stored)?) {
            (NewBy::Name, None) => Self::Name { last: String::new() },
            (NewBy::Name, Some(seen @ Self::Name { .. })) => seen,
            (NewBy::Mtime, None) => Self::Mtime { files: BTreeMap::new() },
            (NewBy::Mtime, Some(Self::Mtime { mut files })) => {
                let names: HashSet<&String> = listed.iter().map(|(object, _)| &object.name).collect();
                files.retain(|name, _| names.contains(name));
                Self::Mtime { files }
            }
            _ => return Err(Problem::Bookmark("it was made under another `incremental.by`".into())),
        })
    }

    pub fn is_new(&self, object: &Object) -> bool {
        match self {
            Self::Mtime { files } => files.get(&object.name) != Some(&object.stamp),
            Self::Name { last } => object.name > *last,
        }
    }

    pub fn add(&mut self, object: &Object) {
        match self {
            Self::Mtime { files } => drop(files.insert(object.name.clone(), object.stamp)),
            Self::Name { last } => last.clone_from(&object.name),
        }
    }
}
