//! No house dialect is called corrupt, and each loss between parts is.

use libtest_mimic::{Failed, Trial};
use serde_json::{Value, json};

use super::habits::{Habit, Habit::*};
use crate::check::{Report, check_adapter};

/// Each with the areas that it is played. No area stands for all.
const SOUND: [(&[Habit], &[&str]); 3] = [
    (&[Crlf, AlwaysQuotes, BackslashN, BackslashEscapes, Semicolon, ExtraColumn, GzippedParts], &[]),
    (&[BackslashEscapes, Semicolon, ExtraColumn], &["append", "quoting", "replace"]),
    (&[GzippedParts, DealsRows, BackslashN], &["append", "batches", "faults", "replace"]),
];

const MANY_ROWS: &str = "rows/exactly-1024";

/// Each with scenarios that show it.
const LOSSES: [(&[Habit], &str); 14] = [
    (&[DropsShortLastPart], MANY_ROWS),
    (&[LosesRowAtBoundary], MANY_ROWS),
    (&[RepeatsRowAtBoundary], MANY_ROWS),
    (&[UnpaddedNumbers], MANY_ROWS),
    (&[HeaderInFirstPartOnly], MANY_ROWS),
    (&[FirstPartsHeaderForAll], "columns/*"),
    (&[LeavesGzipUnfinished], MANY_ROWS),
    (&[ReplaceKeepsOldParts], "replace/*"),
    (&[AppendOverwritesParts], "append/adds-rows"),
    (&[FlushHoldsShortPart], "flush/*"),
    (&[DealsRows, LosesRowAtBoundary], MANY_ROWS),
    (&[DealsRows, RepeatsRowAtBoundary], MANY_ROWS),
    (&[DealsRows, ReversesEachPart], MANY_ROWS),
    (&[DealsRows, ReplaceKeepsOldParts], "replace/*"),
];

pub fn all() -> Vec<Trial> {
    let name = |habits: &[Habit]| habits.iter().map(|habit| format!("{habit:?}")).collect::<Vec<_>>().join("+");
    let sound = SOUND
        .map(|(habits, areas)| Trial::test(format!("house::sound::{}", name(habits)), move || is_sound(habits, areas)));
    let caught = LOSSES.map(|(habits, filter)| {
        Trial::test(format!("house::caught::{}", name(habits)), move || is_caught(habits, filter))
    });
    sound.into_iter().chain(caught).collect()
}

fn is_sound(habits: &[Habit], areas: &[&str]) -> Result<(), Failed> {
    let report = check(habits, &areas.iter().flat_map(|area| ["--area", area]).collect::<Vec<_>>())?;
    match report.other_than(&["pass", "dialect", "fail", "refused"]) {
        _ if report.results.len() < 30 => Err("too little was judged".into()),
        accused if accused.is_empty() => Ok(()),
        accused => Err(accused.into()),
    }
}

/// And with the same damage each time, though the times in its rows and the names of its files differ.
fn is_caught(habits: &[Habit], filter: &str) -> Result<(), Failed> {
    let habits = [habits, &[GzippedParts, ExtraColumn]].concat();
    let losses = || -> Result<Vec<_>, Failed> {
        let results = check(&habits, &["--filter", filter])?.results.into_iter();
        Ok(results.filter(|outcome| outcome.verdict == "corrupt").map(|outcome| (outcome.id, outcome.damage)).collect())
    };
    match (losses()?, losses()?) {
        (first, _) if first.is_empty() => Err("no loss was found".into()),
        (first, second) if first != second => Err(format!("the damage varies:\n{first:?}\n{second:?}").into()),
        _ => Ok(()),
    }
}

fn check(habits: &[Habit], options: &[&str]) -> Result<Report, Failed> {
    let declared = |habit, value: Value| if habits.contains(&habit) { value } else { Value::Null };
    let adapter = json!({
        "name": "house",
        "kind": "process",
        "command": [std::env::current_exe()?, "--house", serde_json::to_string(habits)?],
        "features": ["append", "flush"],
        "output": declared(GzippedParts, json!("{output_name}/part-*")),
        "part_order": declared(DealsRows, json!("any")),
        "extra_columns": if habits.contains(&ExtraColumn) { json!(["_load_*"]) } else { json!([]) },
        "dialect": {
            "null": declared(BackslashN, json!(r"\N")),
            "escape": declared(BackslashEscapes, json!(r"\")),
            "delimiter": declared(Semicolon, json!(";")),
        },
    });
    check_adapter(&adapter, &[&["--level", "data"], options].concat())
}
