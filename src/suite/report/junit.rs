use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::detail::Detail;
use super::entry::Entry;
use super::model::Report;
use crate::suite::judge::Verdict;

/// One suite for the sink, with each scenario's area as its class.
pub fn render(report: &Report) -> Result<String, SerializeError> {
    let mut suite = TestSuite::new(report.sink.label());
    for entry in &report.results {
        suite.add_test_case(case(entry.area(), &entry.id, status(report, entry)));
    }
    // What is wrong with the baseline itself, such as an entry that now passes, must show as a failure too.
    for problem in report.baseline_problems() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(&problem.message).set_description(problem.fix.as_deref().unwrap_or_default());
        suite.add_test_case(case("baseline", &problem.id, status));
    }
    let mut junit = quick_junit::Report::new("sinkspec");
    junit.add_test_suite(suite);
    junit.to_string()
}

fn case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(class);
    case
}

fn status(report: &Report, entry: &Entry) -> TestCaseStatus {
    let verdict = entry.verdict;
    let (mut status, message) = match &entry.known {
        Some(reason) => (TestCaseStatus::skipped(), format!("known {}: {reason}", verdict.name())),
        None if verdict == Verdict::Unsupported => (TestCaseStatus::skipped(), entry.summary().to_owned()),
        None if verdict.fails(report.level) => {
            let kind = if verdict == Verdict::Error { NonSuccessKind::Error } else { NonSuccessKind::Failure };
            let mut status = TestCaseStatus::non_success(kind);
            status.set_type(verdict.name()).set_description(Detail::new(entry, &report.rules).to_string());
            (status, entry.summary().to_owned())
        }
        None => return TestCaseStatus::success(),
    };
    status.set_message(message);
    status
}
