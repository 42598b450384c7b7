//! Keeps secrets out of messages.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use serde_json::Value;

use crate::common::mutex::lock;

/// A shorter secret is masked only where it stands as a word, or no message would stay readable.
const MASKED_ANYWHERE: usize = 4;
/// A shorter part of a URL or list is too common a text to be masked by itself.
const SHORTEST_PART: usize = 8;

/// What this process has put into configs from its environment. Nothing says which variables are secret, so all are.
static OF_ENVIRONMENT: Mutex<Secrets> = Mutex::new(Secrets { masks: BTreeMap::new() });

pub fn of_environment() -> MutexGuard<'static, Secrets> {
    lock(&OF_ENVIRONMENT)
}

/// `message` with `${env:NAME}` in place of each value that a config took from the environment.
#[cfg(feature = "cli")]
pub fn without_variables(message: &str) -> String {
    of_environment().masked(message, message.len())
}

#[derive(Clone, Default)]
pub struct Secrets {
    /// Each spelling of a secret, in lower case, and what is shown in its place.
    masks: BTreeMap<String, String>,
}

impl Secrets {
    pub fn add(&mut self, secret: &str, mask: &str) {
        // Logs come a line at a time, so each line of a private key is a secret of its own.
        for line in secret.lines().map(str::trim).filter(|line| !line.is_empty()) {
            // A message may show a URL without its login or query, or one item of a list.
            let parts = line.split(['@', '?', '#', ',']).map(str::trim).filter(|part| part.len() >= SHORTEST_PART);
            for spelling in parts.chain([line]).flat_map(spellings) {
                self.masks.entry(spelling.to_ascii_lowercase()).or_insert_with(|| mask.to_owned());
            }
        }
    }

    /// In bytes.
    pub fn longest(&self) -> usize {
        self.masks.keys().map(String::len).max().unwrap_or(0)
    }

    /// What starts in the first `shown_bytes` of `text`, with every secret masked, in any letter case.
    pub fn masked(&self, text: &str, shown_bytes: usize) -> String {
        let hidden = self.masks_by_byte(text);
        let mut shown = String::new();
        for (start, character) in text.char_indices().take_while(|(start, _)| *start < shown_bytes) {
            match hidden[start] {
                None => shown.push(character),
                Some(mask) if start == 0 || hidden[start - 1] != Some(mask) => shown.push_str(mask),
                Some(_) => {}
            }
        }
        shown
    }

    /// Marking before replacing hides all of two secrets that overlap.
    fn masks_by_byte(&self, text: &str) -> Vec<Option<&str>> {
        let text = text.to_ascii_lowercase().into_bytes();
        let mut hidden = vec![None; text.len()];
        for (secret, mask) in &self.masks {
            let mut from = 0;
            while let Some(offset) = memchr::memmem::find(&text[from..], secret.as_bytes()) {
                let (start, end) = (from + offset, from + offset + secret.len());
                let neighbours = [text[..start].last(), text.get(end)];
                let is_in_word = neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric);
                if secret.len() >= MASKED_ANYWHERE || !is_in_word {
                    hidden[start..end].fill(Some(mask.as_str()));
                }
                from = start + 1;
            }
        }
        hidden
    }
}

/// A secret as it is, and as JSON, Python's `repr` and Rust's `Debug` print it.
pub fn spellings(secret: &str) -> [String; 5] {
    let unquoted = |quoted: String| quoted[1..quoted.len() - 1].to_owned();
    let json = unquoted(Value::from(secret).to_string());
    let ascii_json = json.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    let python = secret.replace('\\', r"\\").replace('\'', r"\'");
    [secret.to_owned(), ascii_json.collect(), json, python, unquoted(format!("{secret:?}"))]
}
