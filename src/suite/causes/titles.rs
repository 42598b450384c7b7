//! Gives each group of failures its title and its example.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::case::{Case, Symptom};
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
    let mut groups: Vec<Group> = Vec::new();
    for group in evidence.clusters().iter().map(|cluster| describe(cluster, &evidence, cases)) {
        // To a reader, two groups with one title are one cause.
        match groups.iter_mut().find(|other| other.title == group.title && other.verdict == group.verdict) {
            Some(twin) => {
                twin.members.extend(group.members);
                twin.members.sort_unstable();
            }
            None => groups.push(group),
        }
    }
    let rank = |verdict| Verdict::ALL.iter().position(|listed| *listed == verdict);
    groups.sort_by_key(|group| (rank(group.verdict), Reverse(group.members.len()), group.example));
    groups
}

fn describe(cluster: &Cluster, evidence: &Evidence<'_>, cases: &[Case<'_>]) -> Group {
    let members: Vec<usize> = cluster.members.ones().collect();
    let gravest = || members.iter().copied().filter(|index| cases[*index].verdict == cluster.verdict);
    // A sort of value is blamed only if such values were damaged, since any scenario holds many sorts.
    let is_to_blame = |condition: Condition<'_>| match condition {
        Condition::Trigger(sort) if sort.noun().is_some() => {
            2 * members.iter().filter(|index| cases[**index].damaged.contains(&sort)).count() > members.len()
        }
        condition => matches!(condition, Condition::Trigger(_)),
    };
    let explanation = evidence.explain(cluster, is_to_blame);
    let mut counts = BTreeMap::<_, usize>::new();
    gravest().for_each(|index| *counts.entry(cases[index].symptom()).or_default() += 1);
    let symptom = counts.iter().max_by_key(|(_, count)| **count).and_then(|(symptom, _)| *symptom);
    let typical: Vec<usize> = gravest().filter(|index| cases[*index].symptom() == symptom).collect();
    let commonness = |index: usize| typical.iter().filter(|other| cases[**other].kind == cases[index].kind).count();
    let example = (typical.iter().copied())
        .min_by_key(|index| (Reverse(commonness(*index)), !explanation.meeting.contains(*index), cases[*index].size))
        .unwrap_or(members[0]);
    let is_telling = explanation.share >= TELLING_SHARE && members.len() >= TELLING_COUNT;
    let mut triggers = Triggers::new();
    for condition in &explanation.conditions {
        if is_telling && let Condition::Trigger(trigger) = condition {
            triggers.insert(*trigger);
        }
    }
    let kind = cases[example].kind.unwrap_or(Kind::Other);
    let typical: Vec<&Case<'_>> = typical.iter().map(|index| &cases[*index]).collect();
    let is_clear = is_telling || matches!(cluster.verdict, Verdict::Dialect | Verdict::Error);
    let title = match (familiar_title(kind, &typical), value_title(kind, &triggers, &typical)) {
        (Some((title, implied)), _) => {
            triggers.retain(|trigger| !implied.contains(trigger));
            with_clauses(title, &triggers)
        }
        (None, Some(title)) => {
            triggers.retain(|trigger| trigger.noun().is_none());
            with_clauses(&title, &triggers)
        }
        (None, None) if is_clear => with_clauses(kind.title(), &triggers),
        (None, None) => format!("{}, as in \"{}\"", kind.title(), cases[example].title),
    };
    Group { title, verdict: cluster.verdict, example, members }
}

/// A fault that has a plainer name than its kind gives it, and the triggers that this name implies.
/// `cases` all have one symptom.
fn familiar_title(kind: Kind, cases: &[&Case<'_>]) -> Option<(&'static str, &'static [Trigger])> {
    use Trigger::*;
    let mostly = |trigger| 4 * cases.iter().filter(|case| case.triggers.contains(&trigger)).count() > 3 * cases.len();
    let is_after_failed_call = |kind| matches!(kind, Some(Kind::FailedWrite | Kind::FailedSync | Kind::FailedCall));
    Some(match cases.first()?.symptom()? {
        Symptom::Garbled(FullDisk) if cases.iter().all(|case| is_after_failed_call(case.kind)) => {
            let fails_at_writes = cases.iter().any(|case| case.kind == Some(Kind::FailedWrite));
            let kind = if fails_at_writes { Kind::FailedWrite } else { kind };
            (kind.title(), &[FullDisk, FailedWrite, FailedSync, FailedCall])
        }
        Symptom::Garbled(FullDisk) => {
            ("A full disk costs rows, or leaves torn ones", &[FullDisk, FailedWrite, FailedCall, LargeBatch])
        }
        Symptom::Garbled(UnsafeFile) => {
            ("Rows are appended to a file that cannot take them safely", &[UnsafeFile, Append, AppendsToRows])
        }
        Symptom::Garbled(NoFinalNewline) => {
            ("Appended rows run into a last row that has no line ending", &[NoFinalNewline, Append, AppendsToRows])
        }
        Symptom::Garbled(OtherOrder) => {
            ("Appended rows ignore the file's column order", &[OtherOrder, ReorderedKeys, Append, AppendsToRows])
        }
        Symptom::Column if kind == Kind::MissingColumn && mostly(LateField) => {
            ("Fields that first appear after the columns are fixed are dropped", &[LateField, SeveralBatches, Warn])
        }
        Symptom::Garbled(RefusedBatch) => ("A refused batch leaves rows or columns in the file", &[RefusedBatch]),
        Symptom::Garbled(NoRecords) => ("A run with no records leaves the old rows in the file", &[NoRecords, Replace]),
        Symptom::Other(Kind::FailedClose) => (kind.title(), &[FailedClose, FailedCall]),
        Symptom::Other(Kind::UnsyncedData | Kind::UnsyncedFolder | Kind::EarlyRename | Kind::NoRecovery) => {
            (kind.title(), &[PowerCut])
        }
        Symptom::Other(Kind::NotJson) => (kind.title(), &[Nested, Quote, NeedsQuotes]),
        Symptom::Other(Kind::LikeNull | Kind::LikeBoolean | Kind::WideDelimiter) => (kind.title(), &[OtherDelimiter]),
        _ => return None,
    })
}

/// For damage to one sort of value.
fn value_title(kind: Kind, triggers: &Triggers, cases: &[&Case<'_>]) -> Option<String> {
    let is_in_all = |sort: &&Trigger| cases.iter().all(|case| case.damaged.contains(sort));
    let noun = triggers.iter().chain(cases.first()?.damaged).filter(is_in_all).find_map(|sort| sort.noun())?;
    let fate = match kind {
        Kind::ChangedValue => "are changed",
        Kind::LostValue => "are blanked",
        Kind::Spelling => "are spelled differently",
        _ => return None,
    };
    Some(format!("{} {fate}", capitalised(noun)))
}

fn with_clauses(start: &str, triggers: &Triggers) -> String {
    let clauses: Vec<_> = triggers.iter().map(|trigger| trigger.clause()).collect();
    if clauses.is_empty() { start.to_owned() } else { format!("{start} when {}", clauses.join(" and ")) }
}

fn capitalised(noun: &str) -> String {
    noun[..1].to_uppercase() + &noun[1..]
}
