//! Observation and expectation in, verdict out. Pure: no I/O, and no knowledge of who is under test.

mod calls;
mod cells;
mod files;
mod ledger;
mod parts;
mod reader;
mod records;
mod rows;
mod table;
mod verdict;

pub use self::cells::Dialect;
pub(crate) use self::parts::named as parts_named;
pub use self::verdict::{Evidence, Finding, Judgement, Level, Verdict};

use self::files::Inspector;
use self::ledger::Ledger;
use crate::suite::observation::{Observation, Outcome};
use crate::suite::scenario::{Action, Scenario};

pub fn judge(scenario: &Scenario, observation: &Observation, dialect: &Dialect, level: Level) -> Judgement {
    if let Some(cause) = &observation.setup_error {
        return Judgement::error(cause);
    }
    let mut calls = calls::Calls::default();
    let mut inspector = Inspector { scenario, dialect, level, ledger: Ledger::new(scenario) };
    let mut findings = Vec::new();
    for (index, (step, result)) in scenario.steps.iter().zip(&observation.steps).enumerate() {
        findings.extend(calls.take(index, step, result));
        inspector.ledger.take(step, &result.outcome);
        if let (Action::Read(read), Outcome::Done { .. }) = (&step.action, &result.outcome)
            && read.is_judged
        {
            findings.extend(
                records::findings(scenario, read, &result.pages).into_iter().map(|finding| finding.at_step(index)),
            );
        }
        if let (Action::Check(expected), Some(files), Outcome::Done { .. }) =
            (&step.action, &result.files, &result.outcome)
        {
            let found =
                if calls.is_on_script { inspector.expected(expected, files) } else { inspector.promised(files) };
            findings.extend(found.into_iter().map(|finding| finding.at_step(index)));
        }
    }
    let files = &observation.files;
    if let Some(before) = calls.declined_from {
        findings.extend(inspector.untouched(before, files));
    } else if calls.is_on_script {
        findings.extend(inspector.expected(&scenario.expect, files));
        findings.extend(inspector.strays(files));
        findings.extend(calls::warnings(scenario, observation));
    } else {
        findings.extend(inspector.promised(files));
    }
    Judgement::of(findings)
}
