//! What the judge says.

use std::collections::BTreeSet;

use super::kind::Kind;
use super::matching::Want;
use super::verdict::Verdict;

/// How much of a text is kept on each side of a marked place.
const KEPT_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    pub kind: Kind,
    pub message: String,
    /// An index into the scenario's steps.
    pub step: Option<usize>,
    pub file: Option<String>,
    pub evidence: Option<Evidence>,
    /// A checksum of all the damage, of which the message tells only the first. It holds no wording and no path.
    pub extent: u32,
    /// The values or names that were damaged, or that stand where the damage starts.
    pub suspects: Vec<Want<'static>>,
}

/// Where two decoded texts part.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// `None` where no single text is right.
    pub expected: Option<Place>,
    pub actual: Place,
}

/// A place in a text, with what stands around it.
#[derive(Clone, Debug)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    pub offset: usize,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Judgement {
    pub(super) fn of(mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
        Self { verdict: gravest(&findings), findings }
    }

    pub fn error(cause: &str) -> Self {
        Self::of(vec![Finding::new(Verdict::Error, Kind::SetUp, cause)])
    }

    pub fn unsupported(need: impl std::fmt::Display) -> Self {
        Self::of(vec![Finding::new(Verdict::Unsupported, Kind::Unsupported, format!("needs {need}"))])
    }

    /// What is wrong, in a form that is the same on every run, in every folder and under any wording: the kind of
    /// the gravest finding, and a checksum of them all. A dialect counts only where there is nothing graver.
    ///
    /// A baseline stores this, so a release must not change how it is made.
    pub fn damage(&self) -> Option<String> {
        let first = self.findings.first()?;
        let counts = |finding: &&Finding| finding.verdict > Verdict::Dialect || self.verdict == Verdict::Dialect;
        let facts: BTreeSet<String> = (self.findings.iter().filter(counts))
            .map(|finding| format!("{} {} {};", finding.kind.name(), finding.step.unwrap_or(0), finding.extent))
            .collect();
        Some(format!("{} {:08x}", first.kind.name(), crc32fast::hash(String::from_iter(facts).as_bytes())))
    }
}

pub(super) fn gravest(findings: &[Finding]) -> Verdict {
    findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Pass)
}

impl Finding {
    pub fn new(verdict: Verdict, kind: Kind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { verdict, kind, message, step: None, file: None, evidence: None, extent: 0, suspects: Vec::new() }
    }

    pub(super) fn at_step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Keeps the name of a file that it already has.
    pub(super) fn in_file(self, name: &str) -> Self {
        Self { file: self.file.or_else(|| Some(name.to_owned())), ..self }
    }

    /// `facts` tell this damage from other damage of its kind.
    pub(super) fn measured_by(self, facts: impl AsRef<[u8]>) -> Self {
        Self { extent: crc32fast::hash(facts.as_ref()), ..self }
    }

    /// Shows the two texts from the given offsets on, marked where they first differ.
    pub(super) fn showing(self, expected: Option<(&[u8], usize)>, (actual, from): (&[u8], usize)) -> Self {
        let same = expected.map_or(0, |(text, at)| common_prefix(&text[at..], &actual[from..]));
        let expected = expected.map(|(text, at)| Place::new(text, at + same));
        Self { evidence: Some(Evidence { expected, actual: Place::new(actual, from + same) }), ..self }
    }
}

impl Place {
    fn new(text: &[u8], offset: usize) -> Self {
        let offset = crate::common::escape::character_start(text, offset);
        let (before, after) = text.split_at(offset);
        Self {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            offset,
            before: before[offset.saturating_sub(KEPT_BYTES)..].to_vec(),
            after: after[..after.len().min(KEPT_BYTES)].to_vec(),
        }
    }
}

pub(super) fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
