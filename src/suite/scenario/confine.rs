//! Keeps a scenario's paths inside its own folder, whichever links it makes and whenever it makes them.

use std::collections::BTreeSet;

use crate::suite::observation::{Entry, Files, locate};

#[derive(Default)]
pub struct Confinement {
    links: Files,
    /// Every path so far. A new link may change where an old one leads.
    paths: BTreeSet<String>,
}

impl Confinement {
    pub fn admit(&mut self, path: &str) -> Result<(), String> {
        if locate(&Files::new(), path).is_some_and(|found| found.is_empty()) {
            return Err(outside(path));
        }
        self.paths.insert(path.to_owned());
        self.check(path)
    }

    /// `None` deletes.
    pub fn change(&mut self, name: &str, entry: Option<&Entry>) -> Result<(), String> {
        self.admit(name)?;
        if !matches!(entry, None | Some(Entry::Symlink(_))) {
            return Ok(());
        }
        // Links are known by their real names, so that one is not missed under another.
        let (folder, last) = name.rsplit_once('/').unwrap_or(("", name));
        let real = format!("{}/{last}", locate(&self.links, folder).unwrap_or_default());
        let real = real.trim_start_matches('/').to_owned();
        let has_changed = match entry {
            Some(link) => self.links.insert(real, link.clone()).as_ref() != Some(link),
            None => self.links.remove(&real).is_some(),
        };
        if has_changed { self.paths.iter().try_for_each(|path| self.check(path)) } else { Ok(()) }
    }

    fn check(&self, path: &str) -> Result<(), String> {
        locate(&self.links, path).map(drop).ok_or_else(|| outside(path))
    }
}

fn outside(path: &str) -> String {
    format!("`{path}` is not a path inside the scenario's folder")
}
