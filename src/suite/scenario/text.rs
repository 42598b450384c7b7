//! Expands TEXT into bytes.

use super::forms::{Part, Pieces, Short, Text};
use crate::common::template;

const MAX_GENERATED: usize = 256 << 20;
const USUAL_COUNTER: &str = "n";

/// The counters in force, and how much one scenario has generated.
#[derive(Default)]
pub struct Expander {
    counters: Vec<(String, u64)>,
    generated: usize,
}

/// The keys of a part, which a file may also carry as its own.
pub struct PartKeys<'a> {
    pub text: Option<&'a Text>,
    pub hex: Option<&'a str>,
    pub repeat: Option<u64>,
    pub from: Option<u64>,
    pub counter: Option<&'a str>,
}

impl Expander {
    pub fn text(&mut self, text: &Text) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        self.add_text(text, &mut bytes).map(|()| bytes)
    }

    pub fn filled(&mut self, text: &str) -> Result<String, String> {
        let filled = self.with_counts(text);
        self.spend(filled.len()).map(|()| filled)
    }

    fn with_counts(&self, text: &str) -> String {
        template::fill(text, |name| {
            self.counters.iter().rfind(|counter| counter.0 == name).map(|counter| counter.1.to_string())
        })
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.generated += bytes;
        if self.generated > MAX_GENERATED { Err("the scenario generates more than 256 MiB".into()) } else { Ok(()) }
    }

    pub fn push_counter(&mut self, name: Option<&str>, value: u64) {
        self.counters.push((name.unwrap_or(USUAL_COUNTER).to_owned(), value));
    }

    pub fn pop_counter(&mut self) {
        self.counters.pop();
    }

    fn add_text(&mut self, text: &Text, bytes: &mut Vec<u8>) -> Result<(), String> {
        match text {
            Short::Bare(pieces) => self.add_pieces(pieces, bytes),
            Short::Keys(part) => {
                let Part { text, repeat, from, counter, hex } = &**part;
                let (text, hex, counter) = (text.as_ref(), hex.as_deref(), counter.as_deref());
                self.add_part(&PartKeys { text, hex, repeat: *repeat, from: *from, counter }, bytes)
            }
        }
    }

    pub fn add_pieces(&mut self, pieces: &Pieces, bytes: &mut Vec<u8>) -> Result<(), String> {
        match pieces {
            Pieces::One(text) => self.filled(text).map(|text| bytes.extend_from_slice(text.as_bytes())),
            Pieces::Many(texts) => texts.iter().try_for_each(|text| self.add_text(text, bytes)),
        }
    }

    pub fn add_part(&mut self, part: &PartKeys<'_>, bytes: &mut Vec<u8>) -> Result<(), String> {
        let Some(times) = part.repeat else { return self.add_once(part, bytes) };
        if times > MAX_GENERATED as u64 {
            return self.spend(MAX_GENERATED + 1);
        }
        if let (Some(Short::Bare(Pieces::One(text))), None) = (part.text, part.hex) {
            return self.add_repeats(text, times, part, bytes);
        }
        for turn in 0..times {
            self.push_counter(part.counter, part.from.unwrap_or(1).saturating_add(turn));
            self.spend(1).and_then(|()| self.add_once(part, bytes))?;
            self.pop_counter();
        }
        Ok(())
    }

    /// What `add_part` does for one plain text, which is searched for counters only once.
    fn add_repeats(&mut self, text: &str, times: u64, part: &PartKeys<'_>, bytes: &mut Vec<u8>) -> Result<(), String> {
        let own_counter = format!("{{{}}}", part.counter.unwrap_or(USUAL_COUNTER));
        let between: Vec<String> = text.split(&own_counter).map(|piece| self.with_counts(piece)).collect();
        let fixed_bytes: usize = between.iter().map(String::len).sum();
        self.spend(fixed_bytes.saturating_mul(times as usize).min(MAX_GENERATED + 1))?;
        if let [whole] = &between[..] {
            bytes.extend_from_slice(whole.repeat(times as usize).as_bytes());
            return Ok(());
        }
        for turn in 0..times {
            let count = part.from.unwrap_or(1).saturating_add(turn).to_string();
            self.spend(count.len() * (between.len() - 1))?;
            bytes.extend_from_slice(between.join(&count).as_bytes());
        }
        Ok(())
    }

    fn add_once(&mut self, part: &PartKeys<'_>, bytes: &mut Vec<u8>) -> Result<(), String> {
        match (part.text, part.hex) {
            (Some(text), None) => self.add_text(text, bytes),
            (None, Some(digits)) => {
                bytes
                    .extend(hex::decode(digits.replace([' ', '\n'], "")).map_err(|error| format!("bad hex: {error}"))?);
                self.spend(digits.len() / 2)
            }
            _ => Err("give either `text` or `hex`".into()),
        }
    }
}
