//! Gives each column of a table a name of its own, so that no value is lost.

use std::collections::{HashMap, HashSet};

/// Hands out names that differ from each other, and from all that the file itself has.
#[derive(Clone, Default)]
pub struct Names {
    in_file: HashSet<String>,
    /// For each name that was handed out, the last number that was put after it.
    given: HashMap<String, usize>,
}

impl Names {
    pub fn new<'a>(in_file: impl IntoIterator<Item = &'a str>) -> Self {
        Self { in_file: in_file.into_iter().map(String::from).collect(), given: HashMap::new() }
    }

    #[cfg(feature = "excel")]
    pub fn is_in_file(&self, name: &str) -> bool {
        self.in_file.contains(name)
    }

    /// The name itself the first time, and then `name_2`, `name_3` and so on.
    pub fn for_named(&mut self, name: &str) -> String {
        if self.given.contains_key(name) {
            return self.numbered(name);
        }
        self.given.insert(name.to_owned(), 1);
        name.to_owned()
    }

    /// `field_N`, where N counts columns from 0.
    pub fn for_unnamed(&mut self, column: usize) -> String {
        let name = format!("field_{column}");
        if self.in_file.contains(&name) { self.numbered(&name) } else { self.for_named(&name) }
    }

    fn numbered(&mut self, name: &str) -> String {
        let mut number = self.given.get(name).copied().unwrap_or(1);
        loop {
            number += 1;
            let numbered = format!("{name}_{number}");
            if !self.in_file.contains(&numbered) && !self.given.contains_key(&numbered) {
                if let Some(last) = self.given.get_mut(name) {
                    *last = number;
                }
                self.given.insert(numbered.clone(), 1);
                return numbered;
            }
        }
    }
}

pub fn repeated_notice(name: &str, new_name: &str) -> String {
    format!("the name {name:?} stands more than once, so a later column is named {new_name:?}")
}

pub fn unnamed_notice(new_name: &str) -> String {
    format!("a value stands under no heading, so its column is named {new_name:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_name_is_never_one_that_the_file_has() {
        let in_file = ["a", "a", "a_2", "a", "field_5"];
        let mut names = Names::new(in_file);
        assert_eq!(names.for_unnamed(5), "field_5_2");
        assert_eq!(in_file.map(|name| names.for_named(name)), ["a", "a_3", "a_2", "a_4", "field_5"]);
    }
}
