//! The values of an adapter's `env`, which no report or snapshot may show.

use bstr::ByteSlice;

use crate::common::secrets::spellings;
use crate::common::{escape, template};
use crate::suite::judge::{Judgement, Place};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, Observation, Outcome};
use crate::suite::scenario::Scenario;

const MASK: &[u8] = b"***";
/// A shorter value, such as `1` or `C`, cannot be told from ordinary text.
const SHORTEST: usize = 4;
/// The same for the text between two placeholders, which is mostly a piece of a path.
const SHORTEST_PIECE: usize = 10;
/// A message may cut a value short. This much of its start is masked too.
const TELLING_START: usize = 12;

#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn new<'a>(values: impl Iterator<Item = &'a str>, placeholders: &[&str]) -> Self {
        let mut secrets = Vec::new();
        for value in values {
            let marked = template::fill(value, |name| placeholders.contains(&name).then(|| "\n".to_owned()));
            let shortest = if marked == value { SHORTEST } else { SHORTEST_PIECE };
            for piece in marked.lines().filter(|piece| piece.trim().len() >= shortest) {
                secrets.extend(spellings(piece));
                secrets.extend([escape::bytes(piece.as_bytes()), piece.replace('"', "\"\"")]);
            }
        }
        secrets.sort_by(|left, right| right.len().cmp(&left.len()).then(left.cmp(right)));
        secrets.dedup();
        Self(secrets)
    }

    /// Without the values that the scenario itself holds, such as `false`: to meet those is no leak.
    pub fn foreign_to(&self, scenario: &Scenario) -> Self {
        let is_own = |secret: &str| {
            scenario.records().any(|record| record.contains(secret))
                || scenario.runs().any(|run| run.config.path().contains(secret))
                || scenario
                    .existing
                    .values()
                    .any(|entry| matches!(entry, Entry::File { bytes, .. } if bytes.contains_str(secret)))
        };
        Self(self.0.iter().filter(|secret| !is_own(secret)).cloned().collect())
    }

    pub fn masked(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.replaced(text.as_bytes(), |_| MASK.to_vec())).into_owned()
    }

    /// What the sink said. This comes before the judge, whose messages quote and shorten it.
    pub fn mask_replies(&self, observation: &mut Observation) {
        let mut texts = vec![&mut observation.stderr];
        texts.extend(&mut observation.setup_error);
        for step in &mut observation.steps {
            texts.extend(&mut step.warnings);
            if let Outcome::Refused(text) | Outcome::Broke(text) = &mut step.outcome {
                texts.push(text);
            }
        }
        texts.into_iter().for_each(|text| self.mask(text));
    }

    /// What the sink wrote, and what the judge quotes of it. This comes after the judge, which must see the real bytes.
    pub fn mask_data(&self, observation: &mut Observation, judgement: &mut Judgement) {
        if self.0.is_empty() {
            return;
        }
        self.mask_files(&mut observation.files);
        observation.calls.iter_mut().for_each(|call| self.mask(call));
        for step in &mut observation.steps {
            step.files.iter_mut().for_each(|files| self.mask_files(files));
            step.pages.iter_mut().flatten().for_each(|record| self.mask(record));
        }
        for finding in &mut judgement.findings {
            self.mask(&mut finding.message);
            finding.file.iter_mut().for_each(|name| self.mask(name));
            finding.evidence.iter_mut().for_each(|evidence| self.mask_place(&mut evidence.actual));
        }
    }

    fn mask(&self, text: &mut String) {
        if !self.0.is_empty() {
            *text = self.masked(text);
        }
    }

    /// The mark may stand inside a secret, so the length is kept.
    fn mask_place(&self, place: &mut Place) {
        let text = self.replaced(&[&place.before[..], &place.after].concat(), |length| vec![b'*'; length]);
        let (before, after) = text.split_at(place.before.len());
        (place.before, place.after) = (before.to_vec(), after.to_vec());
    }

    fn mask_files(&self, files: &mut Files) {
        for (name, mut entry) in std::mem::take(files) {
            if let Entry::File { bytes, .. } = &mut entry {
                let codec = Codec::by_magic(bytes);
                let members = codec.decode(bytes).members;
                let masked: Vec<_> = members.iter().map(|text| self.replaced(text, |_| MASK.to_vec())).collect();
                if masked != members {
                    *bytes = masked.iter().flat_map(|text| codec.encode(text).unwrap_or_default()).collect();
                }
            }
            files.insert(self.masked(&name), entry);
        }
    }

    /// `mask` is given the length of what it replaces.
    fn replaced(&self, text: &[u8], mask: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
        let mut text = text.to_vec();
        for secret in self.0.iter().map(String::as_bytes) {
            let (mut done, mut rest) = (Vec::new(), &text[..]);
            while let Some(at) = rest.find(&secret[..secret.len().min(TELLING_START)]) {
                let length = rest[at..].iter().zip(secret).take_while(|(found, due)| found == due).count();
                done.extend(rest[..at].iter().copied().chain(mask(length)));
                rest = &rest[at + length..];
            }
            text = [&done, rest].concat();
        }
        text
    }
}
