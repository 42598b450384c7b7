//! Merges failures into as few groups as the evidence allows.
//!
//! A group is described by a few conditions ("appending, and the last row has no line ending"), by which of the
//! scenarios that meet them failed, and by their symptoms. That description takes some number of bits: few when the
//! conditions pick out just the failures, and the symptoms agree. Two groups are merged while that saves bits.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::case::{Case, Symptom};
use super::trigger::Trigger;
use crate::suite::judge::Verdict;

/// What a group costs for being there at all. More gives fewer groups.
const GROUP_BITS: f64 = 24.0;
const TRIGGER_BITS: f64 = 6.0;
/// A rule says less to a reader than a trigger does, so it has to explain more.
const RULE_BITS: f64 = 9.0;
/// For a member that does not meet the group's conditions.
const EXCEPTION_BITS: f64 = 9.0;
const NEW_SYMPTOM_BITS: f64 = 3.0;
/// One mistake often shows in several ways, so mixed symptoms count at less than their full cost.
const SYMPTOM_WEIGHT: f64 = 0.5;
/// Groups with no symptom in common merge only if this share of the scenarios that meet their conditions fails.
const TELLING_SHARE: f64 = 0.5;
const MAX_CONDITIONS: usize = 3;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Condition<'a> {
    Trigger(Trigger),
    /// The scenario pins this rule.
    Rule(&'a str),
}

pub struct Evidence<'a> {
    cases: &'a [Case<'a>],
    /// Each condition, and the cases that meet it.
    conditions: Vec<(Condition<'a>, FixedBitSet)>,
    /// For each verdict, the cases with a milder one. Those show that their conditions do not give that damage.
    milder: BTreeMap<Verdict, FixedBitSet>,
    /// `log2(n!)`, by `n`.
    log_factorials: Vec<f64>,
}

#[derive(Clone)]
pub struct Cluster {
    pub members: FixedBitSet,
    pub verdict: Verdict,
    symptoms: BTreeMap<Symptom, usize>,
    /// For each condition, how many members meet it.
    counts: Vec<usize>,
    bits: f64,
}

/// The conditions that tell a group's members from the other cases most cheaply.
pub struct Explanation<'a> {
    pub conditions: Vec<Condition<'a>>,
    /// The cases that meet them, among the members and the milder cases.
    pub meeting: FixedBitSet,
    /// How many of those are members, as a share.
    pub share: f64,
    bits: f64,
}

impl<'a> Evidence<'a> {
    pub fn new(cases: &'a [Case<'a>]) -> Self {
        let no_case = FixedBitSet::with_capacity(cases.len());
        let mut conditions = BTreeMap::new();
        let mut milder: BTreeMap<_, _> = Verdict::ALL.map(|verdict| (verdict, no_case.clone())).into();
        let mut log_factorials = vec![0.0];
        for (index, case) in cases.iter().enumerate() {
            let rules = case.rules.iter().map(|rule| Condition::Rule(rule));
            for condition in case.suspects().map(Condition::Trigger).chain(rules) {
                conditions.entry(condition).or_insert_with(|| no_case.clone()).insert(index);
            }
            milder.iter_mut().for_each(|(verdict, milder)| milder.set(index, case.verdict < *verdict));
            log_factorials.push(log_factorials[index] + (index as f64 + 1.0).log2());
        }
        Self { cases, conditions: conditions.into_iter().collect(), milder, log_factorials }
    }

    pub fn clusters(&self) -> Vec<Cluster> {
        let mut seeds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, case) in self.cases.iter().enumerate() {
            let Some(symptom) = case.symptom() else { continue };
            // A dialect's kind is its whole cause, and a broken set-up has only one.
            let is_self_evident = matches!(case.verdict, Verdict::Dialect | Verdict::Error);
            let particulars = (!is_self_evident).then(|| (case.rules.first(), case.damaged.first()));
            seeds.entry((case.verdict, symptom, particulars)).or_default().push(index);
        }
        let mut clusters: Vec<Option<Cluster>> = seeds.values().map(|members| Some(self.cluster(members))).collect();
        let mut savings = BTreeMap::new();
        for right in 0..clusters.len() {
            self.weigh(&clusters, right, 0..right, &mut savings);
        }
        while let Some((&(left, right), _)) = savings.iter().max_by(|left, right| left.1.total_cmp(right.1)) {
            let pair = clusters[left].take().zip(clusters[right].take());
            clusters[left] = pair.and_then(|(left, right)| self.merged(&left, &right));
            savings.retain(|pair, _| ![left, right].contains(&pair.0) && ![left, right].contains(&pair.1));
            self.weigh(&clusters, left, 0..clusters.len(), &mut savings);
        }
        clusters.into_iter().flatten().collect()
    }

    /// Notes the bits that each merge of cluster `one` with one of `others` would save.
    fn weigh(
        &self,
        clusters: &[Option<Cluster>],
        one: usize,
        others: std::ops::Range<usize>,
        savings: &mut BTreeMap<(usize, usize), f64>,
    ) {
        for other in others.filter(|other| *other != one) {
            if let (Some(left), Some(right)) = (&clusters[other], &clusters[one])
                && let Some(merged) = self.merged(left, right)
                && merged.bits < left.bits + right.bits
            {
                savings.insert((other, one), left.bits + right.bits - merged.bits);
            }
        }
    }

    fn cluster(&self, indexes: &[usize]) -> Cluster {
        let mut members = FixedBitSet::with_capacity(self.cases.len());
        let mut symptoms = BTreeMap::new();
        for index in indexes {
            members.insert(*index);
            self.cases[*index].symptom().into_iter().for_each(|symptom| *symptoms.entry(symptom).or_default() += 1);
        }
        let counts = self.conditions.iter().map(|(_, meeting)| meeting.intersection_count(&members)).collect();
        let mut cluster = Cluster { members, verdict: self.cases[indexes[0]].verdict, symptoms, counts, bits: 0.0 };
        cluster.bits = GROUP_BITS + self.explain(&cluster, |_| true).bits + symptom_bits(&cluster);
        cluster
    }

    /// `None` if nothing speaks for their having one cause.
    fn merged(&self, left: &Cluster, right: &Cluster) -> Option<Cluster> {
        let shares_symptom = left.symptoms.keys().any(|symptom| right.symptoms.contains_key(symptom));
        let stands_alone = |cluster: &Cluster| matches!(cluster.verdict, Verdict::Dialect | Verdict::Error);
        if !shares_symptom && (stands_alone(left) || stands_alone(right)) {
            return None;
        }
        let mut both = left.clone();
        both.members.union_with(&right.members);
        both.verdict = left.verdict.max(right.verdict);
        both.counts.iter_mut().zip(&right.counts).for_each(|(count, more)| *count += more);
        right.symptoms.iter().for_each(|(symptom, count)| *both.symptoms.entry(*symptom).or_default() += count);
        let explanation = self.explain(&both, |_| true);
        let is_explained =
            |part: &Cluster| 2 * part.members.intersection_count(&explanation.meeting) > part.members.count_ones(..);
        let shares_trigger = !explanation.conditions.is_empty()
            && explanation.share >= TELLING_SHARE
            && is_explained(left)
            && is_explained(right);
        let has_only_symptom_of = |part: &Cluster, other: &Cluster| part.symptoms.keys().eq(main_symptom(other));
        let is_one = shares_trigger || has_only_symptom_of(left, right) || has_only_symptom_of(right, left);
        both.bits = GROUP_BITS + explanation.bits + symptom_bits(&both);
        is_one.then_some(both)
    }

    /// Adds the best of the allowed conditions, one at a time, while that saves bits.
    pub fn explain(&self, cluster: &Cluster, is_allowed: impl Fn(Condition<'_>) -> bool) -> Explanation<'a> {
        let size = cluster.members.count_ones(..);
        let bits_of = |meeting: usize, members: usize| {
            let choices =
                self.log_factorials[meeting] - self.log_factorials[members] - self.log_factorials[meeting - members];
            (meeting as f64 + 1.0).log2() + choices + (size - members) as f64 * EXCEPTION_BITS
        };
        let mut meeting = self.milder[&cluster.verdict].clone();
        meeting.union_with(&cluster.members);
        let mut members = cluster.members.clone();
        let mut conditions = Vec::new();
        let (mut spent, mut bits) = (0.0, bits_of(meeting.count_ones(..), size));
        let common = self.conditions.iter().zip(&cluster.counts).filter(|(_, count)| 2 * **count > size);
        let candidates: Vec<_> = common.map(|(candidate, _)| candidate).filter(|(it, _)| is_allowed(*it)).collect();
        while conditions.len() < MAX_CONDITIONS {
            let priced = candidates.iter().map(|(condition, cases)| {
                let price = if let Condition::Trigger(_) = condition { TRIGGER_BITS } else { RULE_BITS };
                let rest = bits_of(cases.intersection_count(&meeting), cases.intersection_count(&members));
                (spent + price + rest, price, condition, cases)
            });
            let Some((total, price, condition, cases)) = priced.min_by(|left, right| left.0.total_cmp(&right.0)) else {
                break;
            };
            if total >= bits {
                break;
            }
            conditions.push(*condition);
            meeting.intersect_with(cases);
            members.intersect_with(cases);
            (spent, bits) = (spent + price, total);
        }
        let share = members.count_ones(..) as f64 / meeting.count_ones(..).max(1) as f64;
        Explanation { conditions, meeting, share, bits }
    }
}

fn main_symptom(cluster: &Cluster) -> Option<&Symptom> {
    cluster.symptoms.iter().max_by_key(|(_, count)| **count).map(|(symptom, _)| symptom)
}

fn symptom_bits(cluster: &Cluster) -> f64 {
    let size: usize = cluster.symptoms.values().sum();
    let bits = |count: &usize| NEW_SYMPTOM_BITS + SYMPTOM_WEIGHT * *count as f64 * (size as f64 / *count as f64).log2();
    cluster.symptoms.values().map(bits).sum()
}
