//! A verification as text, Markdown and JUnit.

use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::model::{Cause, Example, Verification};
use crate::common::escape;
use crate::suite::report::markdown::{fenced, plain};

/// The JSON report has them all.
const MAX_CAUSES: usize = 50;

pub fn text(verification: &Verification) -> String {
    let mut text = String::new();
    for (cause, number) in verification.causes.iter().take(MAX_CAUSES).zip(1..) {
        text += &format!("{number}. {}\n", heading(cause));
        text.extend(details(cause).lines().map(|line| format!("   {line}\n")));
        text.push('\n');
    }
    text + &summary(verification) + "\n"
}

pub fn markdown(verification: &Verification) -> String {
    let word = if verification.passed { "passed" } else { "failed" };
    let mut text = format!("## sinkspec verify: {word}\n\n{}\n", plain(&summary(verification)));
    for cause in verification.causes.iter().take(MAX_CAUSES) {
        text += &format!("\n### {}\n\n{}\n", plain(&heading(cause)), fenced(&details(cause)));
    }
    text
}

/// A failed case for each cause, or one that passed.
pub fn junit(verification: &Verification) -> Result<String, SerializeError> {
    let mut suite = TestSuite::new(escape::prose(&verification.input));
    for cause in &verification.causes {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(cause.verdict.name()).set_message(heading(cause)).set_description(details(cause));
        let mut case = TestCase::new(cause.title.as_str(), status);
        case.set_classname(cause.kind.name());
        suite.add_test_case(case);
    }
    if verification.passed {
        suite.add_test_case(TestCase::new("the output holds the records", TestCaseStatus::success()));
    }
    let mut junit = quick_junit::Report::new("sinkspec verify");
    junit.add_test_suite(suite);
    junit.to_string()
}

fn summary(verification: &Verification) -> String {
    let Verification { records, rows, causes, .. } = verification;
    let input = escape::prose(&verification.input);
    let output = match &verification.outputs[..] {
        [only] => escape::prose(only),
        all => counted(all.len() as u64, "file"),
    };
    let (records, rows) = (counted(*records, "record"), counted(*rows, "row"));
    let order = if verification.ordered { "in order" } else { "in any order" };
    let shown = if causes.len() > MAX_CAUSES { ", which --format json lists in full" } else { "" };
    match causes.len() {
        0 => format!("Passed: the {records} of {input} can be read back from {output}, {order}."),
        count => {
            format!("Failed: {}{shown}. {records} in {input}, {rows} in {output}.", counted(count as u64, "cause"))
        }
    }
}

fn heading(cause: &Cause) -> String {
    match cause.places.first().and_then(|place| place.line) {
        Some(line) if cause.count > 1 => format!("{}, first at line {}", cause.title, thousands(line)),
        _ => cause.title.clone(),
    }
}

fn details(cause: &Cause) -> String {
    let mut lines = Vec::new();
    for place in &cause.places {
        lines.push(position(place));
        for (label, value) in [("record", &place.expected), ("output", &place.actual)] {
            lines.extend(
                value.iter().map(|value| format!("  {label}  {}", if value.is_empty() { "(empty)" } else { value })),
            );
        }
    }
    lines.extend(cause.saved.iter().map(|path| format!("saved as {}", escape::prose(path))));
    lines.into_iter().filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

/// Such as `record 87 (line 87), out.csv:88`.
fn position(place: &Example) -> String {
    let line = place.record_line.map(|line| format!(" (line {})", thousands(line))).unwrap_or_default();
    let record = place.record.map(|first| span("record", first, place.length) + &line);
    let rows = place.row.filter(|_| place.length > 1).map(|first| span("row", first, place.length));
    let file = place.file.as_deref().map(escape::prose).map(|file| match place.line {
        Some(line) => format!("{file}:{line}"),
        None => file,
    });
    Vec::from_iter([record, rows, file].into_iter().flatten()).join(", ")
}

pub(super) fn span(noun: &str, first: u64, length: u64) -> String {
    match length {
        1 => format!("{noun} {}", thousands(first)),
        _ => format!("{noun}s {} to {}", thousands(first), thousands(first + length - 1)),
    }
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

pub(super) fn thousands(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1000), number % 1000) }
}
