use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::cause::counted;
use super::entry::Entry;
use super::model::Report;
use crate::common::escape;
use crate::suite::judge::Verdict;

/// How many scenarios are listed under a cause, unless all are asked for.
const LISTED: usize = 3;

/// What got better and worse between two reports, by cause.
pub struct Diff<'a> {
    old: &'a Report,
    new: &'a Report,
    /// One text for each scenario, under the title of its cause.
    changes: BTreeMap<Change, IndexMap<&'a str, Vec<String>>>,
    pub shows_all: bool,
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Change {
    /// A graver verdict, or the same one for other damage.
    Worse,
    Better,
    NewlyJudged,
    NoLongerJudged,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a Report, new: &'a Report) -> Self {
        let judged = |report: &'a Report, id| report.entry(id).filter(|entry| entry.verdict != Verdict::Unsupported);
        let ids: BTreeSet<&str> = old.results.iter().chain(&new.results).map(|entry| &*entry.id).collect();
        let mut changes = BTreeMap::<_, IndexMap<_, Vec<_>>>::new();
        for id in ids {
            let (was, is) = (judged(old, id), judged(new, id));
            let change = match (was, is) {
                (None, None) => continue,
                (None, Some(_)) => Change::NewlyJudged,
                (Some(_), None) => Change::NoLongerJudged,
                (Some(was), Some(is)) if !is.differs_from(was.verdict, was.damage.as_deref()) => continue,
                (Some(was), Some(is)) if is.verdict < was.verdict => Change::Better,
                (Some(_), Some(_)) => Change::Worse,
            };
            // What got better is told by the cause that it had.
            let blamed = if matches!(change, Change::Better | Change::NoLongerJudged) { old } else { new };
            changes.entry(change).or_default().entry(blamed.title_of_cause(id)).or_default().push(line(id, was, is));
        }
        changes.values_mut().for_each(|causes| causes.sort_by(|_, left, _, right| right.len().cmp(&left.len())));
        Self { old, new, changes, shows_all: false }
    }

    pub fn has_regression(&self) -> bool {
        self.changes.contains_key(&Change::Worse)
    }
}

fn line(id: &str, was: Option<&Entry>, is: Option<&Entry>) -> String {
    let name = |entry: Option<&Entry>| entry.map_or("not judged", |entry| entry.verdict.name());
    escape::prose(&match (was, is) {
        (Some(was), Some(is)) if was.verdict == is.verdict => {
            format!(
                "{id}: {}, with other damage\n      was: {}\n      now: {}",
                name(Some(is)),
                was.summary(),
                is.summary()
            )
        }
        (_, Some(is)) if is.verdict > Verdict::Pass => format!("{id}: {} -> {}", name(was), is.headline()),
        _ => format!("{id}: {} -> {}", name(was), name(is)),
    })
}

impl Display for Diff<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let headings = [
            (Change::Worse, "worse"),
            (Change::Better, "better"),
            (Change::NewlyJudged, "newly judged"),
            (Change::NoLongerJudged, "no longer judged"),
        ];
        let mut counts = Vec::new();
        for (change, heading) in headings {
            let causes = self.changes.get(&change);
            counts.push(format!("{} {heading}", causes.into_iter().flat_map(IndexMap::values).flatten().count()));
            let Some(causes) = causes else { continue };
            writeln!(out, "{heading}:")?;
            for (title, lines) in causes {
                writeln!(out, "  {} ({})", escape::prose(title), counted(lines.len(), "scenario"))?;
                let listed = if self.shows_all { lines.len() } else { lines.len().min(LISTED) };
                lines[..listed].iter().try_for_each(|line| writeln!(out, "    {line}"))?;
                if listed < lines.len() {
                    writeln!(out, "    and {} more, which --verbose lists", lines.len() - listed)?;
                }
            }
            writeln!(out)?;
        }
        writeln!(out, "{} -> {}: {}", self.old.sink.label(), self.new.sink.label(), counts.join(", "))
    }
}
