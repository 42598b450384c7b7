use super::text::Detail;
use super::{Entry, Report};
use crate::suite::judge::Verdict;

/// One suite for the sink, with each scenario's area as its class.
pub fn render(report: &Report) -> String {
    let mut cases: Vec<(&str, String)> = report.results.iter().map(|entry| case(report, entry)).collect();
    // What is wrong with the baseline itself, such as an entry that now passes, must show as a failure too.
    let failures = report.failures();
    for problem in report.problems.iter().filter(|problem| failures.iter().all(|entry| entry.id != problem.id)) {
        let failure = format!(
            "<failure message=\"{}\">{}</failure>",
            escaped(&problem.message),
            escaped(problem.fix.as_deref().unwrap_or_default())
        );
        cases.push((
            "failure",
            format!("    <testcase classname=\"baseline\" name=\"{}\">{failure}</testcase>\n", escaped(&problem.id)),
        ));
    }
    let count = |element| cases.iter().filter(|case| case.0 == element).count();
    let counts = format!("tests=\"{}\" failures=\"{}\" errors=\"{}\"", cases.len(), count("failure"), count("error"));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sinkspec\" {counts}>\n  \
         <testsuite name=\"{}\" {counts} skipped=\"{}\">\n{}  </testsuite>\n</testsuites>\n",
        escaped(&report.sink.label()),
        count("skipped"),
        cases.iter().map(|case| &*case.1).collect::<String>(),
    )
}

/// The name of the element that says how it went, and the test case.
fn case(report: &Report, entry: &Entry) -> (&'static str, String) {
    let detail = || escaped(&Detail { entry, rules: &report.rules, has_colour: false }.to_string());
    let fault = |element| {
        format!(
            "<{element} type=\"{}\" message=\"{}\">{}</{element}>",
            entry.verdict.name(),
            escaped(entry.cause()),
            detail()
        )
    };
    let (element, inside) = match (entry.verdict, &entry.known) {
        (Verdict::Unsupported, _) => ("skipped", format!("<skipped message=\"{}\"/>", escaped(entry.cause()))),
        (verdict, Some(reason)) => {
            ("skipped", format!("<skipped message=\"known {}: {}\"/>", verdict.name(), escaped(reason)))
        }
        (Verdict::Error, _) => ("error", fault("error")),
        (verdict, _) if verdict.fails(report.level) => ("failure", fault("failure")),
        _ => ("", String::new()),
    };
    (
        element,
        format!(
            "    <testcase classname=\"{}\" name=\"{}\">{inside}</testcase>\n",
            escaped(entry.area()),
            escaped(&entry.id)
        ),
    )
}

/// A report's texts hold no control characters, so only markup needs escaping.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
