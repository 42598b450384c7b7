//! Names for the parts of rolling output. Each sorts, byte by byte, after every earlier one of its pattern.

use std::io;
use std::path::Path;

use super::rolling_config::RollingConfig;
use crate::sink::ConfigError;

const TIMESTAMP: &str = "${timestamp}";
const TIMESTAMP_DIGITS: usize = 14;
const NUMBER_DIGITS: usize = 6;
/// What could lead out of the folder, and the sign that encodes it.
const UNSAFE: [char; 5] = ['/', '\\', ':', '$', '%'];

pub struct PartNames {
    /// With `${timestamp}` still in it.
    stem: String,
    extension: String,
    /// The timestamp and number of the latest part.
    last: Option<(String, u32)>,
    before_last: Option<(String, u32)>,
}

impl PartNames {
    pub fn new(config: &RollingConfig) -> Result<Self, ConfigError> {
        let pattern = &config.file_name_pattern;
        let after_placeholders = pattern.rfind('}').unwrap_or(0);
        let dot = pattern[after_placeholders..].find('.').map_or(pattern.len(), |at| after_placeholders + at);
        let (stem, extension) = pattern.split_at(dot);
        let stem = stem
            .replace("${topic}", &file_name_of(&config.topic))
            .replace("${partition}", &config.partition.to_string());
        if stem.is_empty() || pattern.contains(['/', '\\']) || (stem.replace(TIMESTAMP, "") + extension).contains("${")
        {
            return Err(ConfigError::NamePattern(pattern.clone()));
        }
        Ok(Self { stem, extension: extension.to_owned(), last: None, before_last: None })
    }

    pub fn extension(&self) -> &str {
        &self.extension
    }

    /// Goes on after the parts that are in `folder`, even if the clock has gone back since.
    pub fn follow(&mut self, folder: &Path) -> io::Result<()> {
        for entry in std::fs::read_dir(folder)? {
            let found = entry?.file_name().to_str().and_then(|name| self.parse(name));
            self.last = self.last.take().max(found);
        }
        Ok(())
    }

    pub fn next(&mut self) -> io::Result<String> {
        let now = chrono::Utc::now().format("%Y%m%d%H%M%S").to_string();
        let now = if self.stem.contains(TIMESTAMP) { now } else { String::new() };
        self.before_last.clone_from(&self.last);
        let (time, number) = match self.last.take() {
            Some((time, number)) if time >= now => (time, number + 1),
            _ => (now, 0),
        };
        let name = self.name(&time, number);
        self.last = Some((time, number));
        if number.to_string().len() > NUMBER_DIGITS {
            return Err(io::Error::other(format!(
                "its parts have run out of numbers; put {TIMESTAMP} in `file_name_pattern`"
            )));
        }
        Ok(name)
    }

    /// For a part that got no record: its name is free again.
    pub fn take_back(&mut self) {
        self.last = self.before_last.take();
    }

    /// `_` sorts after the `.` of the extension.
    pub fn name(&self, time: &str, number: u32) -> String {
        let number = if number == 0 { String::new() } else { format!("_{number:0NUMBER_DIGITS$}") };
        format!("{}{number}{}", self.stem.replace(TIMESTAMP, time), self.extension)
    }

    /// The timestamp and number of a part of this pattern.
    fn parse(&self, name: &str) -> Option<(String, u32)> {
        let time = self.stem.find(TIMESTAMP).map_or(Some(""), |at| name.get(at..at + TIMESTAMP_DIGITS))?;
        let number = name.strip_suffix(&self.extension)?.rsplit('_').next()?.parse().unwrap_or(0);
        let number = [0, number].into_iter().find(|number| self.name(time, *number) == name)?;
        time.bytes().all(|byte| byte.is_ascii_digit()).then(|| (time.to_owned(), number))
    }
}

/// A topic as part of a file's name: it can neither leave the folder nor hide the file.
pub fn file_name_of(topic: &str) -> String {
    let encode = |(at, character): (usize, char)| {
        let is_unsafe = UNSAFE.contains(&character) || character.is_ascii_control() || (at, character) == (0, '.');
        if is_unsafe { format!("%{:02X}", u32::from(character)) } else { character.to_string() }
    };
    topic.char_indices().map(encode).collect()
}
