use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use super::{Entry, Report};
use crate::suite::judge::Verdict;

/// What got better and worse between two reports.
pub struct Diff<'a> {
    old: &'a Report,
    new: &'a Report,
    changes: BTreeMap<Change, Vec<String>>,
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Change {
    Worse,
    Better,
    NewlyJudged,
    NoLongerJudged,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a Report, new: &'a Report) -> Self {
        let judged = |report: &'a Report| -> BTreeMap<&str, &Entry> {
            report
                .results
                .iter()
                .filter(|entry| entry.verdict != Verdict::Unsupported)
                .map(|entry| (&*entry.id, entry))
                .collect()
        };
        let (before, after, mut changes) = (judged(old), judged(new), BTreeMap::<_, Vec<_>>::new());
        for id in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let (was, is) = (before.get(id).map(|entry| entry.verdict), after.get(id).map(|entry| entry.verdict));
            let change = match (was, is) {
                _ if was == is => continue,
                (None, _) => Change::NewlyJudged,
                (_, None) => Change::NoLongerJudged,
                _ if is > was => Change::Worse,
                _ => Change::Better,
            };
            let name = |verdict: Option<Verdict>| verdict.map_or("not judged", Verdict::name);
            let cause =
                after.get(id).filter(|entry| entry.verdict > Verdict::Pass).map(|entry| format!(": {}", entry.cause()));
            let line = format!("{id}: {} -> {}{}", name(was), name(is), cause.unwrap_or_default());
            changes.entry(change).or_default().push(crate::common::escape::prose(&line));
        }
        Self { old, new, changes }
    }

    pub fn has_regression(&self) -> bool {
        self.changes.contains_key(&Change::Worse)
    }
}

impl Display for Diff<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let headings = [
            (Change::Worse, "worse"),
            (Change::Better, "better"),
            (Change::NewlyJudged, "newly judged"),
            (Change::NoLongerJudged, "no longer judged"),
        ];
        for (lines, heading) in
            headings.iter().filter_map(|(change, heading)| Some((self.changes.get(change)?, heading)))
        {
            writeln!(out, "{heading}:\n  {}\n", lines.join("\n  "))?;
        }
        let counts =
            headings.map(|(change, heading)| format!("{} {heading}", self.changes.get(&change).map_or(0, Vec::len)));
        writeln!(out, "{} -> {}: {}", self.old.sink.label(), self.new.sink.label(), counts.join(", "))
    }
}
