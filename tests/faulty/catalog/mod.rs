//! Every fault: a mistake, made either always or only within one scope.

mod crossings;
mod mistakes;
mod needs;

pub use crossings::Scope;
pub use mistakes::Mistake;

/// What a mistake does to the user, which decides the verdict that counts as catching it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// Data is lost, changed or misplaced while the sink reports success.
    Loss,
    /// Another rule is broken.
    Breach,
    /// The same table in other bytes.
    Spelling,
    /// A choice that the rules leave open, so no mistake at all.
    Allowed,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub mistake: Mistake,
    pub harm: Harm,
    pub rule: &'static str,
    pub description: &'static str,
}

#[derive(Clone, Copy)]
pub struct Fault {
    pub mistake: Mistake,
    pub scope: Option<Scope>,
}

impl Fault {
    pub fn all() -> impl Iterator<Item = Fault> {
        let plain = mistakes::ENTRIES.iter().map(|entry| Fault { mistake: entry.mistake, scope: None });
        let crossed = crossings::CROSSINGS
            .iter()
            .flat_map(|&(scope, mistakes)| mistakes.iter().map(move |&mistake| Fault { mistake, scope: Some(scope) }));
        plain.chain(crossed)
    }

    pub fn named(name: &str) -> Option<Fault> {
        let (mistake, scope) = match name.split_once('@') {
            Some((mistake, scope)) => (mistake, Some(Scope::named(scope)?)),
            None => (name, None),
        };
        let entry = mistakes::ENTRIES.iter().find(|entry| format!("{:?}", entry.mistake) == mistake)?;
        Some(Fault { mistake: entry.mistake, scope })
    }

    pub fn name(self) -> String {
        match self.scope {
            Some(scope) => format!("{:?}@{scope:?}", self.mistake),
            None => format!("{:?}", self.mistake),
        }
    }

    pub fn entry(self) -> Entry {
        mistakes::ENTRIES[self.mistake as usize]
    }

    pub fn needs(self) -> Vec<&'static str> {
        needs::needs(self.mistake, self.entry().rule, self.scope)
    }

    pub fn description(self) -> String {
        let description = self.entry().description;
        self.scope.map_or(description.into(), |scope| format!("{description}, only {}", scope.description()))
    }
}
