use std::path::Path;

/// A mistake in a user's file, or a failure to read or write it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct FileError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self { file: file.as_ref().display().to_string(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// `; did you mean ...?`, or nothing if no name is near.
pub(crate) fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    let nearest = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}
