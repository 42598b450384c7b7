//! Runs whose system calls fail in turn, or that lose power at each.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::choices::{path, sometimes};
use crate::suite::scenario::{Feature, Features};

#[derive(Clone, Debug)]
struct Work {
    path: &'static str,
    has_old_file: bool,
    appends: bool,
    batches: Vec<Batch>,
}

#[derive(Clone, Debug)]
struct Batch {
    rows: usize,
    /// How many bytes each row is lengthened by.
    padding: usize,
    widens: bool,
    then_flush: bool,
}

/// What befalls the run.
struct Hazard {
    title: &'static str,
    rule: &'static str,
    /// As the keys of an `open` step.
    keys: String,
    is_recovered_from: bool,
}

pub fn failed_calls(features: &Features) -> BoxedStrategy<String> {
    let kinds = select(vec!["write", "sync", "open", "rename", "close", "truncate, remove"]);
    let features = features.clone();
    (work(&features), kinds, select(vec!["abort", "continue"]))
        .prop_map(move |(work, kinds, then)| {
            let rule = if kinds == "write" { "FAULT-7" } else { "FAULT-8" };
            let keys = format!("fail_each: [{kinds}], after_error: {then}");
            // What a failed sync or close drops is not something that `crash_recovery` alone promises to clear.
            let is_recovered_from = features.contains(&Feature::CrashRecovery) && !matches!(kinds, "sync" | "close");
            scenario(&work, &Hazard { title: "Generated failures", rule, keys, is_recovered_from }, &features)
        })
        .boxed()
}

pub fn power_cuts(features: &Features) -> BoxedStrategy<String> {
    let features = features.clone();
    (work(&features), select(vec!["ext4", "posix"]))
        .prop_map(move |(work, system)| {
            let is_recovered_from = features.contains(&Feature::CrashRecovery);
            let rule = match system {
                "posix" => "POWER-4",
                _ if is_recovered_from => "POWER-3",
                _ => "POWER-1",
            };
            let keys = format!("power_cut: {system}");
            scenario(&work, &Hazard { title: "Generated power cuts", rule, keys, is_recovered_from }, &features)
        })
        .boxed()
}

fn work(features: &Features) -> impl Strategy<Value = Work> + use<> {
    let has = |feature| features.contains(&feature);
    // Widening in place is no fault in a sink that does not promise the old file or the new one.
    let widens = sometimes(has(Feature::Widen) && has(Feature::AtomicReplace), 0.2);
    let padding = prop_oneof![4 => Just(0), 2 => 0..600_usize, 1 => 0..3000_usize];
    let batch = (1..6_usize, padding, widens, sometimes(has(Feature::Flush), 0.6))
        .prop_map(|(rows, padding, widens, then_flush)| Batch { rows, padding, widens, then_flush });
    (path(features), sometimes(true, 0.6), sometimes(has(Feature::Append), 0.6), vec(batch, 1..5))
        .prop_map(|(path, has_old_file, appends, batches)| Work { path, has_old_file, appends, batches })
}

fn scenario(work: &Work, hazard: &Hazard, features: &Features) -> String {
    let Work { path, has_old_file, appends, batches } = work;
    let mut steps = vec![format!("{{ open: {{ append: {appends} }}, {} }}", hazard.keys)];
    let mut next_id = 1;
    for Batch { rows, padding, widens, then_flush } in batches {
        let late = if *widens { format!(r#","late {next_id}":1"#) } else { String::new() };
        let start = r#"'{"id":{n},"t":"row {n}, \"quoted\"'"#;
        let text = format!(r#"[{start}, {{ repeat: {padding}, text: x }}, '"{late}}}']"#);
        steps.push(format!("write_json: {{ repeat: {rows}, from: {next_id}, text: {text} }}"));
        if *then_flush {
            steps.push("flush".to_owned());
        }
        next_id += rows;
    }
    steps.push("close".to_owned());
    let mut needs = Vec::new();
    if features.contains(&Feature::AtomicReplace) {
        needs.push("atomic_replace");
    }
    if hazard.is_recovered_from && features.contains(&Feature::Append) {
        needs.push("crash_recovery");
        steps.push("open: { append: true }".to_owned());
        steps.extend([format!("write: [{{ id: {next_id}, t: last run }}]"), "close".to_owned()]);
    }
    let old_file = super::yaml::file(path, &["id,t\n".to_owned(), "0,old\n".to_owned()], false);
    format!(
        "title: {}\nrules: [{}]\nneeds: [{}]\nconfig: {{ path: {path}{} }}\n{}steps:\n  - {}\n\
         expect:\n  {path}: {{ acknowledged: true }}\n",
        hazard.title,
        hazard.rule,
        needs.join(", "),
        if batches.iter().any(|batch| batch.widens) { ", on_unknown_field: widen" } else { "" },
        if *has_old_file { format!("existing:\n  {path}: {old_file}\n") } else { String::new() },
        steps.join("\n  - "),
    )
}
