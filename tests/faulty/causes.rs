//! A sink with few mistakes must be told few causes.

use libtest_mimic::{Failed, Trial};

use crate::catalog::{Fault, Harm};
use crate::check::{FEATURES, check};

/// Each mistake with words from the title that it is due. Only the first of a sink's may be one that is `match`ed.
const THREE_MISTAKES: [[(&str, &str); 3]; 3] = [
    [
        ("NestedAsPython", "Nested values are not written as JSON"),
        ("AppendIgnoresHeaderOrder", "Appended rows ignore the file's column order"),
        ("GluesRows", "has no line ending"),
    ],
    [("TrimsText", "white space"), ("LateSilentlyDropped", "are dropped"), ("SwallowsCloseError", "A full disk")],
    [("SixDecimals", "Numbers"), ("LoneEmptyCellBare", "Rows are lost"), ("HeaderEachFlush", "The header is repeated")],
];

pub fn all() -> Vec<Trial> {
    let three = |mistakes: [(&'static str, &'static str); 3]| {
        let name = mistakes.map(|(mistake, _)| mistake).join("+");
        Trial::test(format!("causes::{name}"), move || has_three_to_five(&name, &mistakes))
    };
    let mut trials = Vec::from(THREE_MISTAKES.map(three));
    // It plays the whole suite to every sink, which takes a release build some minutes.
    trials.push(Trial::test("causes::of_every_single_mistake", nine_in_ten_have_one_or_two).with_ignored_flag(true));
    trials
}

fn has_three_to_five(name: &str, mistakes: &[(&str, &str)]) -> Result<(), Failed> {
    let causes = check(name, FEATURES, &[])?.causes;
    let is_named = |(_, words): &(&str, &str)| causes.iter().any(|cause| cause.title.contains(words));
    if (3..=5).contains(&causes.len()) && mistakes.iter().all(is_named) {
        Ok(())
    } else {
        Err(format!("{causes:#?}").into())
    }
}

fn nine_in_ten_have_one_or_two() -> Result<(), Failed> {
    let (mut sinks, mut few) = (0, 0);
    for fault in Fault::all().filter(|fault| fault.entry().harm != Harm::Allowed) {
        let causes = check(&fault.name(), FEATURES, &[])?.causes;
        println!("{} {}: {causes:?}", causes.len(), fault.name());
        sinks += 1;
        few += usize::from((1..=2).contains(&causes.len()));
    }
    println!("{few} of {sinks} sinks have one or two causes");
    if 10 * few >= 9 * sinks { Ok(()) } else { Err("too many sinks have more than two causes".into()) }
}
