use super::calls::{self, Calls};
use super::files::Inspector;
use super::{leaks, records};
use crate::suite::judge::dialect::Dialect;
use crate::suite::judge::finding::Judgement;
use crate::suite::judge::kind::Kind;
use crate::suite::judge::promises::Ledger;
use crate::suite::judge::verdict::{Level, Verdict};
use crate::suite::observation::{Observation, Outcome};
use crate::suite::scenario::{Action, Scenario};

pub fn judge(scenario: &Scenario, observation: &Observation, dialect: &Dialect, level: Level) -> Judgement {
    if let Some(cause) = &observation.setup_error {
        return Judgement::error(cause);
    }
    let mut calls = Calls::default();
    let mut inspector = Inspector { scenario, dialect, level, ledger: Ledger::new(scenario) };
    let mut findings = Vec::new();
    for (index, (step, result)) in scenario.steps.iter().zip(&observation.steps).enumerate() {
        findings.extend(calls.take(index, step, result));
        inspector.ledger.take(step, result);
        let found = match (&step.action, &result.files) {
            _ if !matches!(result.outcome, Outcome::Done { .. }) => continue,
            (Action::Read(read), _) if read.is_judged => records::findings(scenario, read, &result.pages),
            (Action::Check(expected), Some(files)) if calls.is_on_script => inspector.expected(expected, files),
            (Action::Check(_), Some(files)) => inspector.promised(files),
            _ => continue,
        };
        findings.extend(found.into_iter().map(|finding| finding.at_step(index)));
    }
    let files = &observation.files;
    if let Some(before) = calls.declined_from {
        findings.extend(inspector.untouched(before, files));
    } else if calls.is_on_script {
        findings.extend(inspector.expected(&scenario.expect, files));
        findings.extend(inspector.strays(files));
        let kept_late_fields = findings.iter().any(|finding| finding.kind == Kind::ExtraColumn);
        findings.extend(calls::warnings(scenario, observation, kept_late_fields));
    } else {
        findings.extend(inspector.promised(files));
    }
    findings.extend(leaks::leak(observation));
    if scenario.exact_bytes {
        findings.iter_mut().filter(|finding| finding.verdict == Verdict::Dialect).for_each(|finding| {
            finding.verdict = Verdict::Fail;
        });
    }
    Judgement::of(findings)
}
