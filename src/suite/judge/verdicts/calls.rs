//! Judges the sink's replies.

use crate::suite::judge::finding::Finding;
use crate::suite::judge::kind::Kind;
use crate::suite::judge::verdict::Verdict;
use crate::suite::observation::{Files, Observation, Outcome, StepResult, gist_first};
use crate::suite::scenario::{Action, Feature, Mentions, Run, Scenario, Step};

pub struct Calls<'a> {
    /// Whether every call went as the scenario allows, so that its expected files apply.
    pub is_on_script: bool,
    /// The files before a run that was refused, as it may be.
    pub declined_from: Option<&'a Files>,
    runs: [Option<(&'a Run, &'a StepResult)>; 2],
}

impl Default for Calls<'_> {
    fn default() -> Self {
        Self { is_on_script: true, declined_from: None, runs: [None; 2] }
    }
}

impl<'a> Calls<'a> {
    pub fn take(&mut self, index: usize, step: &'a Step, result: &'a StepResult) -> Option<Finding> {
        if let Action::Open(run) = &step.action {
            self.runs[step.writer] = Some((run, result));
        }
        let (run, opening) = self.runs[step.writer]?;
        let (call, subject) = (step.action.name(), if run.config.role().is_source() { "source" } else { "sink" });
        let mut leave_script = |verdict, kind, message| {
            self.is_on_script = false;
            Some(Finding::new(verdict, kind, message))
        };
        let finding = match (&result.outcome, step.error.as_ref().or(run.must_refuse.as_ref())) {
            (Outcome::Skipped | Outcome::Unanswered, _) => None,
            (Outcome::Broke(cause), _) => {
                leave_script(Verdict::Fail, Kind::Broke, format!("at `{call}` the {subject} {cause}"))
            }
            (Outcome::Refused(error), Some(wanted)) => wording(error, wanted),
            (Outcome::Refused(_), None) if run.meets_io_errors() => None,
            (Outcome::Refused(error), None) if let Some(wanted) = &run.may_refuse => {
                self.declined_from = opening.files.as_ref();
                wording(error, wanted)
            }
            (Outcome::Refused(_), None) if run.may_fail => {
                self.is_on_script = false;
                None
            }
            (Outcome::Refused(error), None) => leave_script(
                Verdict::Refused,
                Kind::Refused,
                format!("`{call}` refused valid input: {}", gist_first(error)),
            ),
            (Outcome::Done { .. }, _) if step.error.is_some() => {
                leave_script(Verdict::Fail, Kind::NotRefused, format!("`{call}` had to fail, but reported success"))
            }
            (Outcome::Done { .. }, Some(_)) if step.ends_run() => {
                leave_script(Verdict::Fail, Kind::NotRefused, "the run had to be refused, but reported success".into())
            }
            (Outcome::Done { written }, _) => count(&step.action, *written),
        };
        finding.map(|finding| finding.at_step(index))
    }
}

fn wording(error: &str, wanted: &Mentions) -> Option<Finding> {
    let missing = wanted.mentions.iter().find(|text| !error.contains(*text)).map(|text| ("does not mention", text));
    let (problem, text) =
        missing.or(wanted.hides.iter().find(|text| error.contains(*text)).map(|text| ("reveals", text)))?;
    Some(
        Finding::new(Verdict::Fail, Kind::ErrorText, format!("the error {problem} `{text}`: {}", gist_first(error)))
            .measured_by(text),
    )
}

fn count(action: &Action, written: Option<u64>) -> Option<Finding> {
    let records = action.batches().iter().map(|batch| batch.len() as u64).sum();
    let message = match written {
        _ if action.batches().is_empty() || written == Some(records) => return None,
        Some(written) => format!("the sink reported {written} written, of {records} sent"),
        None => "the reply has no `written`".to_owned(),
    };
    Some(Finding::new(Verdict::Fail, Kind::Written, message).measured_by(format!("{written:?}")))
}

/// `kept_late_fields`: the file has columns that it should have left out, so a missing warning hides no loss.
pub fn warnings<'a>(
    scenario: &'a Scenario,
    observation: &'a Observation,
    kept_late_fields: bool,
) -> impl Iterator<Item = Finding> + 'a {
    let drops_late_fields = scenario.role.is_sink()
        && !kept_late_fields
        && scenario.runs().any(|run| run.config.policy() == Some(Feature::Warn));
    scenario.warnings.iter().filter_map(move |wanted| {
        let all = observation.steps.iter().flat_map(|step| &step.warnings);
        let times = all.filter(|warning| wanted.mentions.iter().all(|text| warning.contains(text))).count();
        let about: String = wanted.mentions.iter().map(|text| format!(" `{text}`")).collect();
        if drops_late_fields && times == 0 && wanted.times > 0 && !about.is_empty() {
            let message = format!("the late field{about} was dropped with no warning that names it");
            return Some(Finding::new(Verdict::Corrupt, Kind::MissingColumn, message).measured_by(about));
        }
        let message = format!(
            "warnings{}{about}: {} due, {times} given",
            if about.is_empty() { "" } else { " that name" },
            wanted.times
        );
        (times != wanted.times)
            .then(|| Finding::new(Verdict::Fail, Kind::Warnings, message).measured_by(format!("{about} {times}")))
    })
}
