//! Each mistake must be caught and explained, and no sound habit accused.

use libtest_mimic::{Failed, Trial};
use serde_json::json;

use super::habits::{Habit, MISTAKES, Mistake, SOUND};
use crate::check::{Report, check_adapter};

const FEATURES: &[&str] = &["append", "flush", "atomic_replace", "crash_recovery", "durable"];
/// Every scenario about the disk.
const ALL: &[&str] =
    &["power/*", "faults/each-*", "faults/kill-at-each-*", "faults/output-*-between-flushes", "faults/no-leak-*"];
/// Those in which the way of writing and syncing makes a difference.
const TELLING: &[&str] = &[
    "power/atomic-replace-posix",
    "power/flushes-posix",
    "power/recovery-posix",
    "faults/each-write-fails",
    "faults/each-write-fails-appending",
    "faults/each-sync-fails-between-flushes",
    "faults/each-close-fails",
];

pub fn trials() -> Vec<Trial> {
    let sound = SOUND.iter().map(|habit| Trial::test(format!("disk::passes::{habit:?}"), || is_not_accused(*habit)));
    let caught =
        |mistake: &'static Mistake| Trial::test(format!("disk::caught::{:?}", mistake.habit), || is_caught(mistake));
    sound.chain(MISTAKES.iter().map(caught)).collect()
}

fn check(habit: Habit, features: &[&str], scenarios: &[&str]) -> Result<Report, Failed> {
    let options: Vec<&str> = scenarios.iter().flat_map(|glob| ["--filter", glob]).collect();
    let name = format!("{habit:?}");
    let command = json!([std::env::current_exe()?, "--disk", name]);
    let adapter = json!({"name": name, "kind": "process", "command": command, "features": features});
    let report = check_adapter(&adapter, &options)?;
    if report.results.is_empty() { Err("nothing was judged".into()) } else { Ok(report) }
}

fn is_not_accused(habit: Habit) -> Result<(), Failed> {
    let features = if habit == Habit::ChecksCloseAndNeverSyncs { &FEATURES[..4] } else { FEATURES };
    let report = check(habit, features, if habit == Habit::Fsync { ALL } else { TELLING })?;
    let accusations: Vec<_> = report.results.iter().filter(|outcome| outcome.verdict != "pass").collect();
    if accusations.is_empty() { Ok(()) } else { Err(format!("a sound sink is accused: {accusations:#?}").into()) }
}

fn is_caught(mistake: &Mistake) -> Result<(), Failed> {
    let outcome = &check(mistake.habit, FEATURES, &[mistake.scenario])?.results[0];
    let is_explained = outcome.findings.first().is_some_and(|finding| finding.message.contains(mistake.words));
    if outcome.verdict == mistake.verdict && is_explained { Ok(()) } else { Err(format!("{outcome:#?}").into()) }
}
