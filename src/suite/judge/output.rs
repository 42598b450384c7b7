//! Where a sink that names its own files puts a table.

use std::path::Path;

use globset::Glob;
use serde::Deserialize;

use crate::common::{escape, template};
use crate::suite::observation::{Entry, Files};

const MAX_LISTED_FILES: usize = 5;

/// The files that match a glob. Together they are one table.
#[derive(Clone, Debug)]
pub struct Output {
    pattern: String,
    pub(super) order: PartOrder,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum PartOrder {
    /// Byte by byte, as a shell's `*` lists them in the C locale.
    #[default]
    Name,
    /// Any row may be in any part. Each part keeps the order of its own rows.
    Any,
}

impl Output {
    /// The names that a glob may hold in braces.
    pub const PLACEHOLDERS: [&str; 4] = ["output", "output_dir", "output_name", "output_stem"];

    pub fn new(pattern: &str, order: PartOrder) -> Result<Self, String> {
        let pattern = pattern.strip_prefix("{output_dir}/").unwrap_or(pattern).trim_start_matches("./");
        if pattern.is_empty() || pattern.starts_with('/') || pattern.split('/').any(|name| name == "..") {
            return Err("`output` is a glob under {output_dir}, such as `part-*.csv`".into());
        }
        let output = Self { pattern: pattern.to_owned(), order };
        output.glob("out.csv").map_err(|error| error.to_string())?;
        Ok(output)
    }

    /// The parts of the output of a run that was given `path`, in the order of their names.
    pub fn parts<'a>(&self, path: &str, files: &'a Files) -> Vec<&'a String> {
        let Ok(glob) = self.glob(path).map(|glob| glob.compile_matcher()) else { return Vec::new() };
        // As in a shell. Hidden files are checksums, or work in progress.
        let is_part = |name: &str| glob.is_match(name) && (is_hidden(&self.pattern) || !is_hidden(name));
        plain_files(files).filter(|name| is_part(name)).collect()
    }

    /// Names the parts after `path`, so that a snapshot does not show the time or chance in their own names.
    pub fn rename_parts(&self, path: &str, files: &mut Files) {
        let names: Vec<String> = self.parts(path, files).into_iter().cloned().collect();
        let parts: Vec<Entry> = names.iter().filter_map(|name| files.remove(name)).collect();
        for (entry, number) in parts.into_iter().zip(1..) {
            files.insert(if names.len() == 1 { path.to_owned() } else { format!("{path} (part {number:03})") }, entry);
        }
    }

    /// Says that the glob finds nothing, and what it might have found.
    pub(super) fn no_match(&self, files: &Files) -> String {
        let names: Vec<String> = plain_files(files).map(|name| escape::quoted(name.as_bytes())).collect();
        let found = match names.len() {
            0 => "no file".to_owned(),
            1..=MAX_LISTED_FILES => names.join(", "),
            count => format!("{} and {} more", names[..MAX_LISTED_FILES].join(", "), count - MAX_LISTED_FILES),
        };
        format!(
            "the glob {} of `output` matches nothing; the sink left {found}",
            escape::quoted(self.pattern.as_bytes())
        )
    }

    fn glob(&self, path: &str) -> Result<Glob, globset::Error> {
        let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path);
        Glob::new(&template::fill(&self.pattern, |name| match name {
            "output" | "output_name" => Some(globset::escape(path)),
            "output_stem" => Some(globset::escape(stem)),
            _ => None,
        }))
    }
}

fn plain_files(files: &Files) -> impl Iterator<Item = &String> {
    files.iter().filter(|(_, entry)| matches!(entry, Entry::File { .. })).map(|(name, _)| name)
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}
