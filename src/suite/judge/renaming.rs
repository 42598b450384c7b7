//! How a sink makes a column's name from a key.

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

/// Steps that are applied in turn.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Renaming(Vec<Step>);

#[derive(Clone, Debug)]
enum Step {
    Lowercase,
    Uppercase,
    SnakeCase,
    Trim,
    Replace { pattern: Regex, with: String },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Replacement {
    replace: String,
    with: String,
}

impl Renaming {
    pub fn is_declared(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn apply(&self, key: &[u8]) -> Vec<u8> {
        let Ok(key) = str::from_utf8(key) else { return key.to_vec() };
        self.0.iter().fold(key.to_owned(), |name, step| step.apply(&name)).into_bytes()
    }
}

impl Step {
    fn apply(&self, name: &str) -> String {
        match self {
            Self::Lowercase => name.to_lowercase(),
            Self::Uppercase => name.to_uppercase(),
            Self::SnakeCase => snake_case(name),
            Self::Trim => name.trim().to_owned(),
            Self::Replace { pattern, with } => pattern.replace_all(name, with).into_owned(),
        }
    }
}

/// `userID`, `User Id` and `user-id` all become `user_id`.
fn snake_case(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (at, character) in characters.iter().enumerate() {
        let follows_a_capital = at > 0 && characters[at - 1].is_uppercase();
        let precedes_a_small_letter = characters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let starts_a_word = at > 0 && character.is_uppercase() && (!follows_a_capital || precedes_a_small_letter);
        if (starts_a_word || !character.is_alphanumeric()) && !snake.ends_with('_') {
            snake.push('_');
        }
        if character.is_alphanumeric() {
            snake.extend(character.to_lowercase());
        }
    }
    snake
}

impl TryFrom<Value> for Renaming {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let steps = if let Value::Array(steps) = value { steps } else { vec![value] };
        steps.into_iter().map(Step::try_from).collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<Value> for Step {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.as_str() {
            Some("lowercase") => Ok(Self::Lowercase),
            Some("uppercase") => Ok(Self::Uppercase),
            Some("snake_case") => Ok(Self::SnakeCase),
            Some("trim") => Ok(Self::Trim),
            _ => {
                let steps = "`lowercase`, `uppercase`, `snake_case`, `trim` or `{replace: REGEX, with: TEXT}`";
                let Replacement { replace, with } =
                    Replacement::deserialize(&value).map_err(|_| format!("{value} is not {steps}"))?;
                Ok(Self::Replace { pattern: Regex::new(&replace).map_err(|error| error.to_string())?, with })
            }
        }
    }
}
