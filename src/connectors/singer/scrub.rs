//! Makes a line of the target's stderr fit to show.

use serde_json::Value;

use super::config::SingerSinkConfig;
use crate::common::secrets::{self, Secrets};

/// The most bytes of one line that are shown.
const SHOWN: usize = 2048;
const MASK: &str = "***";

pub(super) struct Scrubber {
    secrets: Secrets,
}

impl Scrubber {
    pub fn new(config: &SingerSinkConfig) -> Self {
        let mut secrets = secrets::of_environment().clone();
        for value in config.env.values() {
            secrets.add(value, MASK);
        }
        for argument in &config.args {
            secrets.add(without_flag(argument), MASK);
        }
        let mut unvisited = Vec::from_iter(config.target_config.values());
        while let Some(value) = unvisited.pop() {
            match value {
                Value::String(text) => secrets.add(text, MASK),
                Value::Number(number) => secrets.add(&number.to_string(), MASK),
                Value::Array(values) => unvisited.extend(values),
                Value::Object(fields) => unvisited.extend(fields.values()),
                Value::Null | Value::Bool(_) => {}
            }
        }
        Self { secrets }
    }

    /// How much of a line [`Self::scrub`] needs to see a secret that straddles the cut.
    pub fn lookahead(&self) -> usize {
        SHOWN + 1 + self.secrets.longest()
    }

    /// The start of `line`, with secrets masked and control characters escaped.
    pub fn scrub(&self, line: &[u8]) -> String {
        let line = String::from_utf8_lossy(line);
        let mut shown = String::new();
        for character in self.secrets.masked(&line, SHOWN).chars() {
            if character.is_control() {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        if line.len() > SHOWN {
            shown.push_str("...");
        }
        shown
    }
}

/// The value in `--flag=value` or `-fvalue`. A flag's name is no secret, and a target's complaint about it should be read.
fn without_flag(argument: &str) -> &str {
    if argument.starts_with("--") {
        argument.split_once('=').map_or("", |(_, value)| value)
    } else if argument.starts_with('-') {
        argument.get(2..).unwrap_or(argument)
    } else {
        argument
    }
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
    #[case::other_letter_case(&["Hunter2"], "HUNTER2", "***")]
    #[case::part_of_a_url(&["https://me:pw@example.org/t0ken?a=1"], "GET https://example.org/t0ken", "GET https://***")]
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
