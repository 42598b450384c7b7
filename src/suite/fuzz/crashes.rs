//! Runs that are cut at a chosen byte or killed, each followed by a run that must find the file sound.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::choices::{path, sometimes};
use crate::suite::scenario::{Feature, Features};

#[derive(Clone, Debug)]
struct Crash {
    replaces: bool,
    /// Each batch's number of rows, and whether it brings a new column. A flush follows each.
    batches: Vec<(usize, bool)>,
    end: End,
}

#[derive(Clone, Debug)]
enum End {
    /// The file limit, in thousandths of the bytes written so far, and what follows it.
    Cut(usize, &'static str),
    KillInWrite,
    KillInFlush,
    KillUnflushed,
}

pub fn scenarios(features: &Features) -> BoxedStrategy<String> {
    let rows = prop_oneof![6 => 1..40_usize, 3 => 40..3000_usize, 1 => 9000..14_000_usize];
    let end = prop_oneof![
        5 => (0..1000_usize, select(vec!["kill", "abort", "continue"])).prop_map(|(share, then)| End::Cut(share, then)),
        3 => select(vec![End::KillUnflushed, End::KillInWrite, End::KillInFlush]),
    ];
    let crash = (sometimes(true, 0.25), vec((rows, sometimes(features.contains(&Feature::Widen), 0.2)), 1..4), end)
        .prop_map(|(replaces, batches, end)| Crash { replaces, batches, end });
    (path(features), vec(crash, 1..3)).prop_map(|(path, crashes)| scenario(path, &crashes)).boxed()
}

fn scenario(path: &str, crashes: &[Crash]) -> String {
    let mut steps = vec![r#"write: [{ id: 0, t: "first run" }]"#.to_owned(), "close".to_owned()];
    let mut next_id = 1;
    for Crash { replaces, batches, end } in crashes {
        let rows = next_id + batches.iter().map(|batch| batch.0).sum::<usize>();
        let bytes = rows * if path == "out.csv" { 130 } else { 7 } + 60;
        let limit = if let End::Cut(share, then) = end {
            format!(", file_limit: {}, at_limit: {then}", bytes * share / 1000)
        } else {
            String::new()
        };
        steps.push(format!("{{ open: {{ append: {} }}{limit} }}", !replaces));
        for (rows, widens) in batches {
            let late = if *widens { format!(r#","late {next_id}":1"#) } else { String::new() };
            let record =
                format!(r#"{{"id":{{n}},"t":"row {{n}}, with \"quotes\" and\na line break{}"{late}}}"#, "-".repeat(80));
            steps.extend([
                format!("write_json: {{ repeat: {rows}, from: {next_id}, text: '{record}' }}"),
                "flush".to_owned(),
            ]);
            next_id += rows;
        }
        steps.pop();
        let last_write = steps.len() - 1;
        match end {
            End::Cut(..) => steps.push("close".into()),
            End::KillInWrite => steps[last_write] += "\n    kill_during: true",
            End::KillInFlush => steps.push("{ do: flush, kill_during: true }".into()),
            End::KillUnflushed => steps.push("kill".into()),
        }
    }
    let widens = crashes.iter().flat_map(|crash| &crash.batches).any(|batch| batch.1);
    format!(
        "title: A generated crash\nrules: [FAULT-2]\nneeds: [crash_recovery]\nconfig: {{ path: {path}{} }}\nsteps:\n  - {}\n  \
         - open: {{ append: true }}\n  - write: [{{ id: {next_id}, t: last run }}]\n  - close\n\
         expect:\n  {path}: {{ acknowledged: true }}\nno_other_files: true\n",
        if widens { ", on_unknown_field: widen" } else { "" },
        steps.join("\n  - "),
    )
}
