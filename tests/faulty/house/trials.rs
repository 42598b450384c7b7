//! No house dialect is called corrupt, and each loss between parts is.

use libtest_mimic::{Failed, Trial};
use serde_json::{Value, json};

use super::habits::{Habit, Habit::*};
use crate::check::{Report, check_adapter};

const SOUND: [&[Habit]; 3] = [
    &[Crlf, AlwaysQuotes, BackslashN, BackslashEscapes, Semicolon, ExtraColumn, GzippedParts],
    &[BackslashEscapes, Semicolon, ExtraColumn],
    &[GzippedParts, DealsRows, BackslashN],
];

/// Each with an area that shows it.
const LOSSES: [(&[Habit], &str); 14] = [
    (&[DropsShortLastPart], "rows"),
    (&[LosesRowAtBoundary], "rows"),
    (&[RepeatsRowAtBoundary], "rows"),
    (&[UnpaddedNumbers], "rows"),
    (&[HeaderInFirstPartOnly], "rows"),
    (&[FirstPartsHeaderForAll], "columns"),
    (&[LeavesGzipUnfinished], "rows"),
    (&[ReplaceKeepsOldParts], "replace"),
    (&[AppendOverwritesParts], "append"),
    (&[FlushHoldsShortPart], "faults"),
    (&[DealsRows, LosesRowAtBoundary], "rows"),
    (&[DealsRows, RepeatsRowAtBoundary], "rows"),
    (&[DealsRows, ReversesEachPart], "rows"),
    (&[DealsRows, ReplaceKeepsOldParts], "replace"),
];

pub fn all() -> Vec<Trial> {
    let name = |habits: &[Habit]| habits.iter().map(|habit| format!("{habit:?}")).collect::<Vec<_>>().join("+");
    let sound = SOUND.map(|habits| Trial::test(format!("house::sound::{}", name(habits)), move || is_sound(habits)));
    let caught = LOSSES
        .map(|(habits, area)| Trial::test(format!("house::caught::{}", name(habits)), move || is_caught(habits, area)));
    sound.into_iter().chain(caught).collect()
}

fn is_sound(habits: &[Habit]) -> Result<(), Failed> {
    let report = check(habits, &[])?;
    match report.other_than(&["pass", "dialect", "fail", "refused"]) {
        _ if report.results.len() < 100 => Err("too little was judged".into()),
        accused if accused.is_empty() => Ok(()),
        accused => Err(accused.into()),
    }
}

/// And with the same damage each time, though the times in its rows and the names of its files differ.
fn is_caught(habits: &[Habit], area: &str) -> Result<(), Failed> {
    let habits = [habits, &[GzippedParts, ExtraColumn]].concat();
    let losses = || -> Result<Vec<_>, Failed> {
        let results = check(&habits, &["--area", area])?.results.into_iter();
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
