//! Makes a line of the target's stderr fit to show.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use serde_json::Value;

use super::SingerSinkConfig;

/// The most bytes of one line that are shown.
const SHOWN: usize = 2048;
/// A shorter secret is masked only where it stands as a word, or no line would stay readable.
const MASKED_ANYWHERE: usize = 4;

pub(super) struct Scrubber {
    secrets: BTreeSet<String>,
}

impl Scrubber {
    pub fn new(config: &SingerSinkConfig) -> Self {
        let mut strings = Vec::from_iter(config.env.values().map(String::as_str));
        let mut unvisited = Vec::from_iter(config.target_config.values());
        while let Some(value) = unvisited.pop() {
            match value {
                Value::String(text) => strings.push(text),
                Value::Array(values) => unvisited.extend(values),
                Value::Object(fields) => unvisited.extend(fields.values()),
                _ => {}
            }
        }
        // stderr is scrubbed a line at a time, so each line of a private key is a secret of its own.
        let lines = strings.into_iter().flat_map(str::lines).map(str::trim);
        let secrets = lines.filter(|line| !line.is_empty()).flat_map(spellings).collect();
        Self { secrets }
    }

    /// How much of a line [`Self::scrub`] needs to see a secret that straddles the cut.
    pub fn lookahead(&self) -> usize {
        SHOWN + 1 + self.secrets.iter().map(String::len).max().unwrap_or(0)
    }

    /// The start of `line`, with secrets masked and control characters escaped.
    pub fn scrub(&self, line: &[u8]) -> String {
        // Marking before replacing hides all of two secrets that overlap.
        let mut hidden = vec![false; line.len()];
        for secret in &self.secrets {
            let mut from = 0;
            while let Some(offset) = line[from..].find(secret) {
                let (start, end) = (from + offset, from + offset + secret.len());
                let neighbours = [line[..start].last(), line.get(end)];
                let in_word = neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric);
                if secret.len() >= MASKED_ANYWHERE || !in_word {
                    hidden[start..end].fill(true);
                }
                from = start + 1;
            }
        }

        let mut shown = String::new();
        for (start, _, character) in line.char_indices() {
            if start >= SHOWN {
                shown.push_str("...");
                break;
            } else if hidden[start] {
                if start == 0 || !hidden[start - 1] {
                    shown.push_str("***");
                }
            } else if character.is_control() {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        shown
    }
}

/// A secret as it is, and as a target that dumps its config in JSON or Python's `repr` prints it.
fn spellings(secret: &str) -> [String; 4] {
    let quoted = Value::from(secret).to_string();
    let json = &quoted[1..quoted.len() - 1];
    let ascii_json = json.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    let python = secret.replace('\\', r"\\").replace('\'', r"\'");
    [secret.to_owned(), json.to_owned(), ascii_json.collect(), python]
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    fn scrubber(secrets: &[&str]) -> Scrubber {
        let mut config = SingerSinkConfig::new("target");
        config.target_config.insert("nested".into(), json!({ "list": secrets }));
        Scrubber::new(&config)
    }

    #[rstest]
    #[case::inside_a_word(&["hunter2"], "xhunter2x", "x***x")]
    #[case::overlapping(&["abcdef", "defghi"], "<abcdefghi>", "<***>")]
    #[case::overlapping_itself(&["abab"], "<ababab>", "<***>")]
    #[case::short(&["us"], "status: us", "status: ***")]
    #[case::empty(&["", " "], "a b", "a b")]
    #[case::one_line_of_many(&["first\r\nsecond\n"], "got second", "got ***")]
    #[case::json(&[r#"pa"ss\"#], r#"{"p":"pa\"ss\\"}"#, r#"{"p":"***"}"#)]
    #[case::ascii_json(&["clé😀"], r"<cl\u00e9\ud83d\ude00>", "<***>")]
    #[case::python(&[r#"a'b"c"#], r#"'a\'b"c'"#, "'***'")]
    #[case::control_characters(&[], "\x1b[2J\r", r"\u{1b}[2J\r")]
    fn scrubs(#[case] secrets: &[&str], #[case] line: &str, #[case] shown: &str) {
        assert_eq!(scrubber(secrets).scrub(line.as_bytes()), shown);
    }

    #[test]
    fn a_secret_that_straddles_the_cut_is_masked() {
        let scrubber = scrubber(&["hunter2"]);
        let padding = "x".repeat(SHOWN - 3);
        let line = format!("{padding}hunter2{padding}");
        let shown = scrubber.scrub(&line.as_bytes()[..scrubber.lookahead()]);
        assert_eq!(shown, format!("{padding}***..."));
    }
}
