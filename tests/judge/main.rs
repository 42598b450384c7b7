//! The judge alone, on made-up observations: each verdict, and the words that give its cause.

mod files;
mod houses;
mod promises;
mod records;
mod replies;
mod spellings;
mod tables;

use rstest::rstest;
use sinkspec::internal::judge::{Dialect, Judgement, Kind, Level, judge};
use sinkspec::internal::members::Codec;
use sinkspec::internal::observation::{Entry, Files, Observation, Outcome, StepResult};
use sinkspec::internal::scenario::{Action, Scenario, Source, Spec};

/// A scenario, and a sink that answers every call as a sound one would, until a test says otherwise.
struct Case {
    scenario: Scenario,
    observation: Observation,
    dialect: Dialect,
    level: Level,
}

fn case(yaml: &str) -> Case {
    let source = Source {
        id: "test".into(),
        file: "test".into(),
        text: format!("{{ title: T, rules: [ROW-1], {yaml} }}").into(),
    };
    let scenario = Spec::embedded().unwrap().load(&source).unwrap();
    let result = |action: &Action| StepResult {
        outcome: Outcome::Done {
            written: (!action.batches().is_empty()).then(|| action.batches().concat().len() as u64),
        },
        files: Some(scenario.existing.clone()),
        ..StepResult::default()
    };
    let steps = scenario.steps.iter().map(|step| result(&step.action)).collect();
    let observation = Observation { steps, files: scenario.existing.clone(), ..Observation::default() };
    Case { scenario, observation, dialect: Dialect::default(), level: Level::Exact }
}

fn written(config: &str, records: &str, expected: &str) -> Case {
    case(
        &format!("config: {{ {config} }}, steps: [write: [{records}], close], expect: {{ out.csv: {expected:?} }}")
            .replace(r"\u{feff}", r"\ufeff"),
    )
}

fn refused(error: &str) -> Outcome {
    Outcome::Refused(error.into())
}

impl Case {
    fn entry(mut self, name: &str, entry: Option<Entry>) -> Self {
        self.observation.files.remove(name);
        self.observation.files.extend(entry.map(|entry| (name.to_owned(), entry)));
        self
    }

    fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.entry(name, Some(Entry::File { bytes: bytes.as_ref().into(), mode: Some(0o644) }))
    }

    fn out(self, bytes: impl AsRef<[u8]>) -> Self {
        self.file("out.csv", bytes)
    }

    /// Step 0 is the `open`.
    fn step(mut self, index: usize, outcome: Outcome) -> Self {
        self.observation.steps[index].outcome = outcome;
        self
    }

    fn stopped_at(self, index: usize, outcome: Outcome) -> Self {
        (index + 1..self.scenario.steps.len())
            .fold(self.step(index, outcome), |case, later| case.step(later, Outcome::Skipped))
    }

    fn declaring(self, dialect: &str) -> Self {
        Self { dialect: serde_json::from_str(dialect).unwrap(), ..self }
    }

    fn judgement(&self) -> Judgement {
        judge(&self.scenario, &self.observation, &self.dialect, self.level)
    }

    /// The verdict, then every finding's message.
    #[track_caller]
    fn gets(&self, wanted: &str) {
        let judgement = self.judgement();
        let messages = judgement.findings.iter().map(|finding| format!(": {}", finding.message));
        assert_eq!(judgement.verdict.name().to_owned() + &messages.collect::<String>(), wanted);
    }
}

fn gzip(members: &[&str]) -> Vec<u8> {
    members.iter().flat_map(|text| Codec::Gzip.encode(text.as_bytes()).unwrap()).collect()
}

fn acknowledged(keys: &str, steps: &str) -> Case {
    case(&format!(
        r#"existing: {{out.csv: "a,b\n0,old\n"}}, {keys}, steps: [{steps}], expect: {{out.csv: {{acknowledged: true}}}}"#
    ))
}
