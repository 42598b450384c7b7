//! The tests: one run of `sinkspec check` for each sink.

use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::{Failed, Trial};
use serde::Deserialize;
use serde_json::json;

use crate::catalog::{Fault, Harm, Mistake, Mistake::*};
use crate::switch::FAULTLESS;

const SINKSPEC: &str = env!("CARGO_BIN_EXE_sinkspec");

/// Common dialects, which keep every value.
const DIALECTS: [Mistake; 6] = [Crlf, AlwaysQuotes, QuotesStrings, SortsColumns, CapitalBooleans, IntegersWithPoint];

/// These sinks write one UTF-8 file.
const OTHER_AREAS: [&str; 11] = [
    "singer/",
    "encoding/",
    "rolling/",
    "source/",
    "offsets/",
    "files/",
    "formats/",
    "sealed/",
    "http/",
    "sftp/",
    "pipeline/",
];

#[derive(Deserialize)]
struct Report {
    results: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    id: String,
    verdict: String,
}

pub fn all() -> Vec<Trial> {
    let mut trials = vec![Trial::test("passes::Faultless", || only_gets(&["pass"], FAULTLESS, &[]))];
    for mistake in DIALECTS {
        let name = Fault { mistake, scope: None }.name();
        let test_name = format!("not_corrupt::{name}");
        trials.push(Trial::test(test_name, move || only_gets(&["pass", "dialect", "fail"], &name, &[])));
    }
    trials.extend(Fault::all().map(|fault| {
        let (name, entry) = (fault.name(), fault.entry());
        match entry.harm {
            Harm::Allowed => {
                Trial::test(format!("passes::{name}"), move || only_gets(&["pass"], &name, &["--rule", entry.rule]))
            }
            _ => Trial::test(format!("caught::{}::{name}", entry.rule), move || is_caught(fault)),
        }
    }));
    trials
}

fn only_gets(verdicts: &[&str], name: &str, options: &[&str]) -> Result<(), Failed> {
    let mut outcomes = check(name, options)?;
    outcomes.retain(|outcome| !verdicts.contains(&outcome.verdict.as_str()));
    if outcomes.is_empty() { Ok(()) } else { Err(format!("a sound sink is accused:{}", listed(&outcomes)).into()) }
}

/// A scenario that pins the broken rule must catch the fault, so that the report names the right rule.
fn is_caught(fault: Fault) -> Result<(), Failed> {
    let (name, entry) = (fault.name(), fault.entry());
    let verdicts: &[&str] = match entry.harm {
        Harm::Loss => &["corrupt"],
        Harm::Breach => &["corrupt", "fail", "refused"],
        Harm::Spelling | Harm::Allowed => &["corrupt", "fail", "refused", "dialect"],
    };
    let catches = |outcomes: &[Outcome]| outcomes.iter().any(|outcome| verdicts.contains(&outcome.verdict.as_str()));
    // The first failure is nearly always enough, but a milder verdict may come before the one that is due.
    if catches(&check(&name, &["--rule", entry.rule, "--fail-fast"])?)
        || catches(&check(&name, &["--rule", entry.rule])?)
    {
        return Ok(());
    }
    let mut outcomes = check(&name, &[])?;
    outcomes.retain(|outcome| outcome.verdict != "pass");
    let finding = if catches(&outcomes) { "is caught only under other rules" } else { "survives the whole suite" };
    Err(format!("a sink that {} {finding}; wanted {verdicts:?}{}", fault.description(), listed(&outcomes)).into())
}

fn listed(outcomes: &[Outcome]) -> String {
    outcomes.iter().map(|outcome| format!("\n  {} {}", outcome.verdict, outcome.id)).collect()
}

fn check(name: &str, options: &[&str]) -> Result<Vec<Outcome>, Failed> {
    static FEATURES: LazyLock<Result<Vec<String>, Failed>> = LazyLock::new(features);
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("adapter.yaml");
    let command = json!([std::env::current_exe()?, "--serve", name]);
    let adapter = json!({"name": name, "kind": "process", "command": command, "features": FEATURES.clone()?});
    std::fs::write(&path, adapter.to_string())?;
    let output =
        Command::new(SINKSPEC).args(["check", "--format", "json", "--adapter"]).arg(path).args(options).output()?;
    match serde_json::from_slice::<Report>(&output.stdout) {
        Ok(Report { results }) if !results.is_empty() => {
            let is_ours = |outcome: &Outcome| !OTHER_AREAS.iter().any(|area| outcome.id.starts_with(area));
            Ok(results.into_iter().filter(is_ours).collect())
        }
        _ => Err(format!("nothing was judged: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}

fn features() -> Result<Vec<String>, Failed> {
    let listing = String::from_utf8(Command::new(SINKSPEC).args(["list", "--features"]).output()?.stdout)?;
    let names = listing.lines().filter_map(|line| line.split_whitespace().next());
    Ok(names.take_while(|name| *name != "singer_bridge").map(String::from).collect())
}
