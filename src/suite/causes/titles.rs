//! Gives each group of failures its title and its example.

use std::cmp::Reverse;

use super::case::Case;
use super::grouping::{Cluster, Condition, Evidence};
use super::trigger::{Trigger, Triggers};
use crate::suite::judge::{Kind, Verdict};

/// A trigger goes into a title only if this share of the scenarios that hold it fails.
const TELLING_SHARE: f64 = 0.4;
/// Fewer failures than this have too much in common by chance.
const TELLING_COUNT: usize = 3;

/// Failures with one cause. The numbers are indexes into the cases.
pub struct Group {
    pub title: String,
    pub verdict: Verdict,
    pub example: usize,
    pub members: Vec<usize>,
}

/// The gravest first, and then the largest.
pub fn group(cases: &[Case<'_>]) -> Vec<Group> {
    if cases.iter().all(|case| case.kind.is_none()) {
        return Vec::new();
    }
    let evidence = Evidence::new(cases);
    let mut groups: Vec<_> = evidence.clusters().iter().map(|cluster| describe(cluster, &evidence, cases)).collect();
    let rank = |verdict| Verdict::ALL.iter().position(|listed| *listed == verdict);
    groups.sort_by_key(|group| (rank(group.verdict), Reverse(group.members.len()), group.example));
    groups
}

fn describe(cluster: &Cluster, evidence: &Evidence<'_>, cases: &[Case<'_>]) -> Group {
    let members: Vec<usize> = cluster.members.ones().collect();
    let explanation = evidence.explain(cluster, |condition| matches!(condition, Condition::Trigger(_)));
    let gravest = || members.iter().copied().filter(|index| cases[*index].verdict == cluster.verdict);
    let commonness = |index: usize| gravest().filter(|other| cases[*other].kind == cases[index].kind).count();
    let example = gravest()
        .min_by_key(|index| (Reverse(commonness(*index)), !explanation.meeting.contains(*index), cases[*index].size))
        .unwrap_or(members[0]);
    let kind = cases[example].kind.unwrap_or(Kind::Other);
    let is_telling = explanation.share >= TELLING_SHARE && members.len() >= TELLING_COUNT;
    let mut triggers = Triggers::new();
    for condition in &explanation.conditions {
        match condition {
            Condition::Trigger(trigger) if is_telling => triggers.insert(*trigger),
            _ => false,
        };
    }
    let alike: Vec<&Case<'_>> = gravest().map(|index| &cases[index]).filter(|case| case.kind == Some(kind)).collect();
    let title = match title(kind, triggers, &alike) {
        Some(title) => title,
        None if is_telling || matches!(cluster.verdict, Verdict::Dialect | Verdict::Error) => kind.title().to_owned(),
        None => format!("{}, as in \"{}\"", kind.title(), cases[example].title),
    };
    Group { title, verdict: cluster.verdict, example, members }
}

/// `None` if there is nothing to say beyond the kind. `cases` are the group's failures of this kind.
fn title(kind: Kind, mut triggers: Triggers, cases: &[&Case<'_>]) -> Option<String> {
    let mostly = |trigger| 2 * cases.iter().filter(|case| case.triggers.contains(&trigger)).count() > cases.len();
    let is_in_all = |sort: &&Trigger| cases.iter().all(|case| case.damaged.contains(sort));
    let damaged = triggers.iter().chain(cases.first()?.damaged).filter(is_in_all).find_map(|sort| sort.noun());
    let start = match (kind, damaged) {
        (Kind::MisplacedValue, _) if mostly(Trigger::OtherOrder) => {
            return Some("Appended rows ignore the file's column order".to_owned());
        }
        (Kind::MissingColumn, _) if mostly(Trigger::LateField) => {
            return Some("Fields that first appear after the columns are fixed are dropped".to_owned());
        }
        (Kind::NotJson | Kind::LikeNull | Kind::LikeBoolean, _) => return Some(kind.title().to_owned()),
        (Kind::ChangedValue, Some(noun)) => format!("{} are changed", capitalised(noun)),
        (Kind::LostValue, Some(noun)) => format!("{} are blanked", capitalised(noun)),
        (Kind::Spelling, Some(noun)) => format!("{} are spelled differently", capitalised(noun)),
        _ if triggers.is_empty() => return None,
        _ => return Some(with_clauses(kind.title(), &triggers)),
    };
    triggers.retain(|trigger| trigger.noun().is_none());
    Some(with_clauses(&start, &triggers))
}

fn with_clauses(start: &str, triggers: &Triggers) -> String {
    let clauses: Vec<_> = triggers.iter().map(|trigger| trigger.clause()).collect();
    if clauses.is_empty() { start.to_owned() } else { format!("{start} when {}", clauses.join(" and ")) }
}

fn capitalised(noun: &str) -> String {
    noun[..1].to_uppercase() + &noun[1..]
}
