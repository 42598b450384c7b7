//! `${env:NAME}` and `${now.date}` in a config's text.

use serde_json::Value;

use crate::common::secrets;
use crate::common::yaml::Mistake;

/// The rolling sink fills these itself.
const LEFT_FOR_LATER: [&str; 3] = ["topic", "partition", "timestamp"];

/// One pass, so that a variable's value is never read as a variable. `$${` is a plain `${`.
pub fn fill(value: &mut Value, today: &str) -> Result<(), Mistake> {
    match value {
        Value::String(text) => *text = filled(text, today).map_err(Mistake::new)?,
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, today))?,
        Value::Object(fields) => {
            fields.iter_mut().try_for_each(|(key, value)| fill(value, today).map_err(|mistake| mistake.under(key)))?
        }
        _ => {}
    }
    Ok(())
}

/// In UTC.
pub fn today() -> String {
    chrono::Utc::now().date_naive().to_string()
}

/// Wherever a message would show the value, it shows the variable.
fn from_environment(variable: &str) -> Result<String, String> {
    let value = std::env::var(variable).map_err(|_| format!("the variable {variable} is not set"))?;
    secrets::of_environment().add(&value, &format!("${{env:{variable}}}"));
    Ok(value)
}

fn filled(mut text: &str, today: &str) -> Result<String, String> {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once("${")
        && let Some((name, after)) = rest.split_once('}')
    {
        result += before;
        text = after;
        result += &match name.strip_prefix("env:") {
            _ if before.ends_with('$') => format!("{{{name}}}"),
            Some(variable) => from_environment(variable)?,
            None if name == "now.date" => today.to_owned(),
            None if LEFT_FOR_LATER.contains(&name) => format!("${{{name}}}"),
            None => return Err("only ${env:NAME} and ${now.date} are known; write $${ for a plain ${".into()),
        };
    }
    Ok(result + text)
}
