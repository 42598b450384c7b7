//! What changed between two snapshots, whatever it changed in. Snapshots with the same edits are reviewed as one.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use regex::Regex;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// Each in words, such as "adds `\r`".
pub type Edits = BTreeSet<String>;

/// An escape, a word, or any one other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\x[0-9a-f]{2}|\\u\{[0-9a-f]+\}|\\[^\n]|[0-9A-Za-z_]+|[^\n]").expect("it is a constant")
});

pub fn edits(old: &str, new: &str) -> Edits {
    if old.is_empty() || new.is_empty() {
        return [if old.is_empty() { "a new snapshot" } else { "a snapshot that is no longer made" }.to_owned()].into();
    }
    let mut edits = Edits::new();
    for (removed, added) in differing(&old.lines().collect::<Vec<_>>(), &new.lines().collect::<Vec<_>>()) {
        if removed.len() != added.len() {
            edits.insert(format!("has {} lines", if removed.len() > added.len() { "fewer" } else { "more" }));
            // The lines that are left are not compared in pairs, so such a change is only like its very twin.
            if !removed.is_empty() && !added.is_empty() {
                edits.insert(described(&removed, &added));
            }
            continue;
        }
        for (old_line, new_line) in removed.iter().zip(&added) {
            let [old_tokens, new_tokens] =
                [old_line, new_line].map(|line| TOKEN.find_iter(line).map(|token| token.as_str()).collect::<Vec<_>>());
            edits.extend(differing(&old_tokens, &new_tokens).iter().map(|(removed, added)| described(removed, added)));
        }
    }
    edits
}

/// Each stretch that differs: what was removed, and what was added.
fn differing<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<(Vec<&'a str>, Vec<&'a str>)> {
    let deadline = Some(Instant::now() + Duration::from_secs(1));
    let stretches = capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline).into_iter();
    let changed = stretches.map(|stretch| stretch.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changed.map(|(_, removed, added)| (old[removed].to_vec(), new[added].to_vec())).collect()
}

fn described(removed: &[&str], added: &[&str]) -> String {
    let [removed, added] = [removed, added].map(|tokens| {
        let mut tokens = tokens.to_vec();
        tokens.dedup();
        tokens.concat()
    });
    match (removed.as_str(), added.as_str()) {
        ("", _) => format!("adds `{added}`"),
        (_, "") => format!("removes `{removed}`"),
        _ if removed.eq_ignore_ascii_case(&added) => "changes letter case".to_owned(),
        _ => format!("changes `{removed}` to `{added}`"),
    }
}
