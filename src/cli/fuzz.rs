use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;

use super::subject::{Subject, progress};
use super::{Error, Outcome, Status, has_colour, interrupt, print, write_file};
use crate::suite::fuzz::{Family, Fuzzer, Signature, Trial};
use crate::suite::judge::{Level, Verdict};
use crate::suite::report::Entry;
use crate::suite::report::text::Detail;
use crate::suite::scenario::Spec;

/// Cases are played this many at a time, and their failures then shrunk in order, so that a seed
/// always gives the same report.
const ROUND: usize = 128;

#[derive(Args)]
pub struct Fuzz {
    #[command(flatten)]
    subject: Subject,
    /// [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Where to save each kind of failure, as a scenario file
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    save: PathBuf,
    /// What must match
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// Which cases to generate
    #[arg(long, value_enum, default_value_t)]
    only: Family,
}

impl Fuzz {
    pub fn run(&self) -> Outcome {
        let (adapter, spec) = (self.subject.load()?, Spec::embedded()?);
        let mut runner = self.subject.runner(&adapter)?;
        runner.level = self.level;
        runner.probe()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        let (fuzzer, progress) =
            (Fuzzer { runner: &runner, spec: &spec, seed, family: self.only }, progress(self.cases as usize));
        let (mut met, mut reported, mut played, mut failed) = (HashSet::new(), HashSet::new(), 0, 0);
        for first in (0..self.cases).step_by(ROUND) {
            let numbers: Vec<u64> = (first..self.cases).take(ROUND).collect();
            // Only a failure's files are worth holding in memory.
            let failure = |trial: Trial| Some((trial.signature(&runner)?, trial));
            let results = runner.in_parallel(&numbers, self.subject.jobs(), |number| {
                fuzzer.play(*number).map(|trial| trial.map(failure))
            });
            for (number, result) in numbers.into_iter().zip(results).take_while(|_| !interrupt::has_come()) {
                let Some(result) = result? else { continue };
                played += 1;
                let Some((signature, trial)) = result else { continue };
                failed += 1;
                if signature.verdict == Verdict::Error {
                    return Err(trial.played.judgement.findings[0].message.clone().into());
                }
                if met.insert(signature) {
                    let small = fuzzer.shrink(number, trial)?;
                    if let Some(signature) =
                        small.signature(&runner).filter(|signature| reported.insert(signature.clone()))
                    {
                        progress.suspend(|| {
                            self.report(small, &signature, &spec, &format!("seed {seed}, case {number}"))
                        })?;
                    }
                }
            }
            if interrupt::has_come() {
                return Ok(Status::Interrupted);
            }
            progress.inc(ROUND as u64);
        }
        progress.finish_and_clear();
        if played == 0 {
            return Err("the sink supports none of the generated cases".into());
        }
        let kinds = if failed > 0 { format!(", of {} kinds", reported.len()) } else { String::new() };
        let name = crate::common::escape::prose(&adapter.name);
        print(format_args!("{name}, seed {seed}: {played} cases, {failed} failed{kinds}\n"))?;
        Ok(Status::failure_if(failed > 0))
    }

    fn report(&self, mut trial: Trial, signature: &Signature, spec: &Spec, origin: &str) -> Result<(), Error> {
        let title = format!("Found by fuzzing, at {origin}");
        let body = trial.yaml.split_once('\n').map_or("", |(_, body)| body);
        // The content's hash keeps one run from overwriting what another found.
        let id =
            format!("{}-{}-{:08x}", signature.rule.to_lowercase(), signature.kind, crc32fast::hash(body.as_bytes()));
        let path = self.save.join(format!("{id}.yaml"));
        write_file(&path, &format!("title: {title}\n{body}"))?;
        (trial.scenario.id, trial.scenario.title) = (id, title);
        let mut entry = Entry::new(&trial.scenario, &trial.played);
        entry.rerun = Some(self.subject.rerun(Some(&self.save), &trial.scenario.id));
        print(format_args!(
            "{}  saved    {}\n\n",
            Detail { entry: &entry, rules: &spec.rules, has_colour: has_colour() },
            path.display()
        ))?;
        Ok(())
    }
}
