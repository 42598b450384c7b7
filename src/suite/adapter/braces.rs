//! Tells an adapter file's placeholders from the braces of a script.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::common::yaml;

/// `{{word}}`, a shell's `${word}`, or `{word}`.
static BRACES: LazyLock<Regex> = LazyLock::new(|| {
    let word = "[A-Za-z][A-Za-z0-9_-]*";
    Regex::new(&format!(r"\{{(?<escaped>\{{{word}\}})\}}|\$\{{{word}\}}|\{{(?<name>{word})\}}")).expect("it is valid")
});

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    BRACES.captures_iter(text).filter_map(|braces| Some(braces.name("name")?.as_str()))
}

/// Replaces each `{name}` that `value` knows, and makes `{word}` of `{{word}}`.
pub fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let filled = BRACES.replace_all(text, |braces: &Captures<'_>| {
        let as_written = || braces.name("escaped").map_or(&braces[0], |word| word.as_str()).to_owned();
        braces.name("name").and_then(|name| value(name.as_str())).unwrap_or_else(as_written)
    });
    filled.into_owned()
}

/// The mistake, if an argument holds a placeholder that is not among those `known`.
pub fn unknown_in_argument(text: &str, known: &[&str]) -> Option<String> {
    // An argument with white space may be a script, and `{print}` is a whole one for awk.
    if text.contains(char::is_whitespace) || text == "{print}" {
        return misspelled(text, known);
    }
    names(text).find(|name| !known.contains(name)).map(|name| mistake(name, known))
}

/// The same for text in which a program has braces of its own.
pub fn misspelled(text: &str, known: &[&str]) -> Option<String> {
    let is_near =
        |name: &str| known.iter().any(|known| known.len() > 3 && strsim::damerau_levenshtein(name, known) == 1);
    names(text).find(|name| !known.contains(name) && is_near(name)).map(|name| mistake(name, known))
}

/// The same for a shell's script, in which a word that is only a name in braces means nothing.
pub fn unknown_in_shell_script(script: &str, known: &[&str]) -> Option<String> {
    let words = script.split_whitespace().map(|word| word.trim_matches(['"', ';', '<', '>']));
    let mut braced = words.filter(|word| names(word).any(|name| name.len() + 2 == word.len()));
    braced.find_map(|word| unknown_in_argument(word, known))
}

fn mistake(name: &str, known: &[&str]) -> String {
    let mut hint = yaml::suggestion(name, known.iter().copied());
    if hint.is_empty() {
        hint = format!("; there are {{{}}}.", known.join("}, {"));
    }
    format!("unknown placeholder {{{name}}}{hint} If the braces are the program's own, write {{{{{name}}}}}")
}
