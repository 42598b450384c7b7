use serde::{Deserialize, Serialize};

/// In rising order of gravity.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The scenario needs something that the adapter does not declare.
    Unsupported,
    Pass,
    /// The same cells under the same names, in other bytes.
    Dialect,
    /// Failed loudly on valid input, and lost nothing.
    Refused,
    /// Broke a rule without losing data.
    Fail,
    /// Data is lost, changed, misplaced or unreadable.
    Corrupt,
    /// The adapter or the set-up broke.
    Error,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The very bytes
    #[default]
    Exact,
    /// The same cells under the same names
    Data,
}

impl Level {
    pub fn name(self) -> &'static str {
        if self == Self::Exact { "exact" } else { "data" }
    }
}

impl Verdict {
    /// In the order in which reports list them.
    pub const ALL: [Self; 7] =
        [Self::Corrupt, Self::Error, Self::Fail, Self::Refused, Self::Dialect, Self::Pass, Self::Unsupported];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unsupported => "unsupported",
            Self::Pass => "pass",
            Self::Dialect => "dialect",
            Self::Refused => "refused",
            Self::Fail => "fail",
            Self::Corrupt => "corrupt",
            Self::Error => "error",
        }
    }

    /// Whether it fails a gate.
    pub fn fails(self, level: Level) -> bool {
        self > if level == Level::Data { Self::Dialect } else { Self::Pass }
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The same for every finding with the same cause, such as `missing-rows`.
    pub kind: &'static str,
    pub message: String,
    /// An index into the scenario's steps.
    pub step: Option<usize>,
    pub file: Option<String>,
    pub evidence: Option<Evidence>,
}

/// Decoded texts, and the offset in each at which they part.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// `None` where no single text is right.
    pub expected: Option<(Vec<u8>, usize)>,
    pub actual: (Vec<u8>, usize),
}

impl Judgement {
    pub(super) fn of(mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
        Self { verdict: gravest(&findings), findings }
    }

    pub fn error(cause: &str) -> Self {
        Self::of(vec![Finding::new(Verdict::Error, "set-up", cause)])
    }

    pub fn unsupported(need: &str) -> Self {
        Self::of(vec![Finding::new(Verdict::Unsupported, "unsupported", format!("needs {need}"))])
    }
}

pub(super) fn gravest(findings: &[Finding]) -> Verdict {
    findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Pass)
}

impl Finding {
    pub fn new(verdict: Verdict, kind: &'static str, message: impl Into<String>) -> Self {
        Self { verdict, kind, message: message.into(), step: None, file: None, evidence: None }
    }

    pub(super) fn at_step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Shows the two texts from the given offsets on, marked where they first differ.
    pub(super) fn showing(self, expected: Option<(&[u8], usize)>, (actual, from): (&[u8], usize)) -> Self {
        let same = expected.map_or(0, |(text, at)| common_prefix(&text[at..], &actual[from..]));
        let expected = expected.map(|(text, at)| (text.to_vec(), at + same));
        Self { evidence: Some(Evidence { expected, actual: (actual.to_vec(), from + same) }), ..self }
    }
}

pub(super) fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
