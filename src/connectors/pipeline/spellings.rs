//! Other programs' names for our settings.

use serde_json::Value;

/// A connector's other keys follow a rule: `csv.key.field` is `key_field`.
const IRREGULAR: [(&str, &str); 7] = [
    ("csv.file.path", "path"),
    ("csv.has.header", "has_headers"),
    ("csv.trim.fields", "trim"),
    ("csv.output.path", "path"),
    ("csv.include.header", "write_headers"),
    ("csv.output.mode", "mode"),
    ("topics", "topic"),
];

/// These concern the framework that hosts a connector.
const OF_FRAMEWORK: [&str; 3] = ["connector.class", "name", "tasks.max"];

/// Whether the settings are a CSV connector's, with dotted keys.
pub fn is_dotted(settings: &Value) -> bool {
    settings
        .as_object()
        .is_some_and(|fields| fields.keys().any(|key| key.starts_with("csv.") || key == OF_FRAMEWORK[0]))
}

pub fn undotted(settings: &Value) -> Value {
    let fields = settings.as_object().into_iter().flatten();
    fields
        .filter(|(key, _)| !OF_FRAMEWORK.contains(&key.as_str()))
        .map(|(key, value)| (our_key(key), value.clone()))
        .collect()
}

pub fn our_key(key: &str) -> String {
    let irregular = IRREGULAR.iter().find(|(theirs, _)| *theirs == key).map(|(_, ours)| (*ours).to_owned());
    irregular.unwrap_or_else(|| key.strip_prefix("csv.").unwrap_or(key).replace('.', "_"))
}

/// faucet's SFTP config has `type: password` or `private_key`, with the secrets under `config`.
#[cfg(feature = "sftp")]
pub fn from_faucet_sftp(settings: &mut serde_json::Map<String, Value>) {
    let rename = |fields: &mut serde_json::Map<String, Value>, theirs: &str, ours: &str| {
        let value = fields.shift_remove(theirs);
        fields.extend(value.map(|value| (ours.to_owned(), value)));
    };
    if settings.get("config").is_some_and(Value::is_object)
        && settings.shift_remove("type").is_some()
        && let Some(Value::Object(mut login)) = settings.shift_remove("config")
    {
        rename(&mut login, "path", "private_key");
        settings.extend(login);
    }
    if let Some(Value::Object(policy)) = settings.get_mut("known_hosts") {
        rename(policy, "type", "mode");
        rename(policy, "known_hosts_path", "path");
    }
}
