use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;
use indexmap::IndexMap;

use super::selection::Folders;
use super::subject::{Subject, progress};
use super::{Error, Outcome, Status, has_colour, interrupt, print, write_file};
use crate::suite::fuzz::{Family, Fuzzer, Signature, Trial};
use crate::suite::judge::{Level, Verdict};
use crate::suite::report::{Detail, Entry, causes, counted};
use crate::suite::scenario::Spec;

/// Cases are played this many at a time, and their failures then shrunk in order, so that a seed
/// always gives the same report.
const ROUND: usize = 128;
/// This many of the cases that passed are kept, as evidence of what does not trigger a fault.
const MAX_PASSES: usize = 500;

#[derive(Args)]
pub struct Fuzz {
    #[command(flatten)]
    subject: Subject,
    /// [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Where to save each cause's smallest case, as a scenario file
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    save: PathBuf,
    /// What must match
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// Which cases to generate
    #[arg(long, value_enum, default_value_t)]
    only: Family,
}

#[derive(Default)]
struct Results {
    played: usize,
    /// The failed calls, kills and power cuts that the sink came through.
    mishaps: usize,
    passes: Vec<Entry>,
    failures: IndexMap<Signature, Failure>,
}

/// The first case with some signature, shrunk, and how many had that signature.
struct Failure {
    number: u64,
    trial: Trial,
    count: usize,
}

enum Played {
    Passed { entry: Option<Box<Entry>>, mishaps: usize },
    Failed(Signature, Box<Trial>),
}

impl Fuzz {
    pub fn run(&self) -> Outcome {
        let (adapter, spec) = (self.subject.load()?, Spec::embedded()?);
        let mut runner = self.subject.runner(&adapter)?;
        runner.level = self.level;
        runner.probe()?;
        if let Some(cause) = runner.never_succeeds() {
            return Err(cause.into());
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        let results = self.play(&Fuzzer { runner: &runner, spec: &spec, seed, family: self.only })?;
        if results.played == 0 && !interrupt::has_come() {
            return Err("the sink supports none of the generated cases".into());
        }
        let (played, failed) = (results.played, results.failures.values().map(|failure| failure.count).sum::<usize>());
        let survived = match results.mishaps {
            0 => String::new(),
            count => format!("; {count} failed calls, kills or power cuts survived"),
        };
        let causes = self.report(results, &spec, seed)?;
        let causes = if failed > 0 { format!(", for {}", counted(causes, "cause")) } else { String::new() };
        let name = crate::common::escape::prose(&adapter.name);
        print(format_args!("{name}, seed {seed}: {played} cases, {failed} failed{causes}{survived}\n"))?;
        Ok(if interrupt::has_come() { Status::Interrupted } else { Status::failure_if(failed > 0) })
    }

    fn play(&self, fuzzer: &Fuzzer<'_>) -> Result<Results, Error> {
        let progress = progress(self.cases as usize);
        let mut results = Results::default();
        for first in (0..self.cases).step_by(ROUND).take_while(|_| !interrupt::has_come()) {
            let numbers: Vec<u64> = (first..self.cases).take(ROUND).collect();
            let wants_passes = results.passes.len() < MAX_PASSES;
            // Only a failure's files are worth holding in memory.
            let sorted = |trial: Trial| match trial.signature(fuzzer.runner) {
                Some(signature) => Played::Failed(signature, trial.into()),
                None => Played::Passed {
                    entry: wants_passes.then(|| Entry::new(&trial.scenario, &trial.played).into()),
                    mishaps: trial.played.observation.mishaps,
                },
            };
            let round = fuzzer.runner.in_parallel(&numbers, self.subject.jobs(), |number| {
                fuzzer.play(*number).map(|trial| trial.map(sorted))
            });
            for (number, played) in numbers.into_iter().zip(round).take_while(|_| !interrupt::has_come()) {
                let Some(played) = played? else { continue };
                results.played += 1;
                match played {
                    Played::Passed { entry, mishaps } => {
                        results.passes.extend(entry.map(|entry| *entry));
                        results.mishaps += mishaps;
                    }
                    Played::Failed(signature, trial) if signature.verdict == Verdict::Error => {
                        return Err(trial.played.judgement.findings[0].message.clone().into());
                    }
                    Played::Failed(signature, trial) => match results.failures.get_mut(&signature) {
                        Some(failure) => failure.count += 1,
                        None => {
                            let trial = fuzzer.shrink(number, *trial)?;
                            results.failures.insert(signature, Failure { number, trial, count: 1 });
                        }
                    },
                }
            }
            progress.inc(ROUND as u64);
        }
        Ok(results)
    }

    /// Shows and saves each cause's example, and returns how many causes there are.
    fn report(
        &self,
        Results { passes: mut entries, failures, .. }: Results,
        spec: &Spec,
        seed: u64,
    ) -> Result<usize, Error> {
        let failures: IndexMap<String, Failure> =
            failures.into_values().map(|failure| (failure.number.to_string(), failure)).collect();
        for (id, Failure { trial, .. }) in &failures {
            entries.push(Entry { id: id.clone(), ..Entry::new(&trial.scenario, &trial.played) });
        }
        let causes = causes(&entries, |entry| entry.verdict.fails(self.level));
        for (index, cause) in causes.iter().enumerate() {
            let count = cause.scenarios.iter().map(|id| failures[id].count).sum();
            print(format_args!("{}. {} ({})\n", index + 1, cause.title, counted(count, "case")))?;
            self.save(&failures[&cause.example], spec, seed)?;
        }
        Ok(causes.len())
    }

    fn save(&self, Failure { number, trial, .. }: &Failure, spec: &Spec, seed: u64) -> Result<(), Error> {
        let title = format!("Found by fuzzing, at seed {seed}, case {number}");
        let body = trial.yaml.split_once('\n').map_or("", |(_, body)| body);
        let (rule, kind) = (trial.scenario.rules[0].to_lowercase(), trial.played.judgement.findings[0].kind.name());
        // The content's hash keeps one run from overwriting what another found.
        let id = format!("{rule}-{kind}-{:08x}", crc32fast::hash(body.as_bytes()));
        let path = self.save.join(format!("{id}.yaml"));
        write_file(&path, &format!("title: {title}\n{body}"))?;
        let rerun = Some(self.subject.rerun(&Folders { spec: Some(self.save.clone()), ..Folders::default() }, &id));
        let entry = Entry { id, title, rerun, ..Entry::new(&trial.scenario, &trial.played) };
        let detail = Detail { has_colour: has_colour(), ..Detail::new(&entry, &spec.rules) };
        Ok(print(format_args!("{detail}  saved    {}\n\n", path.display()))?)
    }
}
