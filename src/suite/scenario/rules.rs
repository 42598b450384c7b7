//! Reads rules from the specification's Markdown, which is their only copy.

use serde::{Deserialize, Serialize};

use crate::common::yaml::FileError;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rule {
    pub id: String,
    pub strength: Strength,
    pub origin: Origin,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Strength {
    Must,
    Should,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The documented contract of the sink that the specification grew from
    Seed,
    /// Added by sinkspec
    Sinkspec,
    /// Added by a team, in its own folder of scenarios
    Local,
}

impl std::fmt::Display for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (strength, origin) = (format!("{:?}", self.strength), format!("{:?}", self.origin));
        write!(formatter, "{} ({}, {}) {}", self.id, strength.to_uppercase(), origin.to_lowercase(), self.text)
    }
}

/// Each paragraph of the form `**ID-1** (MUST, seed) text` is a rule.
pub fn parse(file: &str, markdown: &str) -> Result<Vec<Rule>, FileError> {
    let (mut rules, mut lines) = (Vec::new(), markdown.lines().zip(1..));
    while let Some((line, number)) = lines.next() {
        let Some((id, rest)) = line.strip_prefix("**").and_then(|line| line.split_once("** (")) else { continue };
        let mistake = || {
            FileError::new(
                file,
                format!("write the rule as `**{id}** (MUST or SHOULD, seed or sinkspec or local) text`"),
            )
            .at(number)
        };
        let (labels, first_line) = rest.split_once(')').ok_or_else(mistake)?;
        let labels: Vec<&str> = labels.split(',').map(str::trim).collect();
        let (strength, origin) = serde_json::from_value(labels.into()).map_err(|_| mistake())?;
        let more = lines.by_ref().map(|(line, _)| line.trim()).take_while(|line| !line.is_empty());
        let text = more.fold(first_line.trim().to_owned(), |text, line| text + " " + line);
        rules.push(Rule { id: id.to_owned(), strength, origin, text });
    }
    Ok(rules)
}
