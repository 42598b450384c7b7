//! Draws cases, plays them, and shrinks those that fail.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{cases, crashes, late, mishaps, model};
use crate::common::yaml::FileError;
use crate::suite::disk;
use crate::suite::judge::{Kind, Verdict};
use crate::suite::runner::{Played, Runner};
use crate::suite::scenario::{Feature, Scenario, Source, Spec};

const MAX_SHRINK_PLAYS: usize = 1500;
/// Each of these plays is dozens.
const MAX_SHRINK_PLAYS_WITH_MISHAPS: usize = 100;
/// How many cases are drawn, at most, to find one that the sink supports.
const MAX_DRAWS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Family {
    /// Mostly files and values, with failed calls, and with crashes and power cuts as far as the sink declares
    #[default]
    All,
    /// No faults
    Files,
    /// Only cut writes and kills
    Crashes,
    /// Only failed system calls
    Errors,
    /// Only power cuts
    Power,
}

pub struct Fuzzer<'a> {
    pub runner: &'a Runner<'a>,
    pub spec: &'a Spec,
    pub seed: u64,
    pub family: Family,
}

pub struct Trial {
    pub yaml: String,
    pub scenario: Scenario,
    pub played: Played,
}

/// Of the failures with the same signature, only the first is shrunk.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Signature {
    pub verdict: Verdict,
    pub kind: Kind,
    pub rule: String,
}

type Tree = Box<dyn ValueTree<Value = String>>;

impl Trial {
    /// `None` if it passed.
    pub fn signature(&self, runner: &Runner<'_>) -> Option<Signature> {
        let finding = self.played.judgement.findings.first().filter(|finding| finding.verdict.fails(runner.level))?;
        Some(Signature { verdict: finding.verdict, kind: finding.kind, rule: self.scenario.rules[0].clone() })
    }
}

impl Fuzzer<'_> {
    /// Plays the seed's case of this number. `None` if the sink supports no such case.
    pub fn play(&self, number: u64) -> Result<Option<Trial>, FileError> {
        Ok(self.draw(number)?.map(|(_, yaml, scenario)| self.trial(yaml, scenario)))
    }

    /// The smallest form of a failing case that still fails in the same way.
    pub fn shrink(&self, number: u64, mut smallest: Trial) -> Result<Trial, FileError> {
        let symptom = |trial: &Trial| trial.signature(self.runner).map(|signature| (signature.verdict, signature.kind));
        let Some((mut tree, ..)) = self.draw(number)? else { return Ok(smallest) };
        let mut plays = match symptom(&smallest) {
            // Each hang costs a whole timeout.
            Some((_, Kind::Broke)) => 20,
            _ if smallest.scenario.needs_watching() => MAX_SHRINK_PLAYS_WITH_MISHAPS,
            _ => MAX_SHRINK_PLAYS,
        };
        let mut can_go_on = tree.simplify();
        while can_go_on && plays > 0 && !(self.runner.stop)() {
            let yaml = tree.current();
            let mut still_fails = yaml == smallest.yaml;
            if !still_fails {
                plays -= 1;
                let scenario = self.load(&yaml)?;
                let trial = self.trial(yaml, scenario);
                still_fails = symptom(&trial) == symptom(&smallest);
                smallest = if still_fails { trial } else { smallest };
            }
            can_go_on = !still_fails && tree.complicate() || tree.simplify();
        }
        Ok(smallest)
    }

    fn draw(&self, number: u64) -> Result<Option<(Tree, String, Scenario)>, FileError> {
        let key = [self.seed, number, 0, 0].map(u64::to_le_bytes).concat();
        let mut source = TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &key));
        let features = &self.runner.adapter.features;
        let strategy = match self.family_of(number) {
            Family::Crashes => crashes::scenarios(features),
            Family::Errors => mishaps::failed_calls(features),
            Family::Power => mishaps::power_cuts(features),
            Family::All | Family::Files if number % 10 == 4 => late::scenarios(features),
            Family::All | Family::Files => cases::case(features).prop_map(|case| model::scenario(&case)).boxed(),
        };
        for _ in 0..MAX_DRAWS {
            let tree = strategy.new_tree(&mut source).map_err(|reason| FileError::new("generator", reason))?;
            let yaml = tree.current();
            let scenario = self.load(&yaml)?;
            if self.runner.adapter.lacks(&scenario).is_none() {
                return Ok(Some((tree, yaml, scenario)));
            }
        }
        Ok(None)
    }

    /// A case with mishaps is played dozens of times, so those are rare in the mixture.
    fn family_of(&self, number: u64) -> Family {
        let has = |feature| self.runner.adapter.features.contains(&feature);
        match self.family {
            Family::All if number % 10 == 9 && has(Feature::CrashRecovery) => Family::Crashes,
            Family::All if number % 100 == 17 && disk::obstacle().is_none() => Family::Errors,
            Family::All if number % 100 == 27 && disk::obstacle().is_none() && has(Feature::Durable) => Family::Power,
            family => family,
        }
    }

    fn load(&self, yaml: &str) -> Result<Scenario, FileError> {
        self.spec.load(&Source {
            id: "generated".into(),
            file: "a generated scenario".into(),
            text: yaml.to_owned().into(),
        })
    }

    fn trial(&self, yaml: String, scenario: Scenario) -> Trial {
        Trial { yaml, played: self.runner.play(&scenario), scenario }
    }
}
