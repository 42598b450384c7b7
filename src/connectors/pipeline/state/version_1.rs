//! Bookmark files of version 1. They hold only the source's bookmark, and do not say whose it is.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use crate::connectors::pipeline::paths::is_same_place;
use crate::file::claim::{folder_of, if_present, rename_to_new};
use crate::file::staged::replace_file;

/// What a pipeline may have stored under version 1.
pub struct OldBookmark {
    pub keys: Vec<String>,
    /// The files of a CSV source. Its key was the same whatever they were, so pipelines may have shared a bookmark.
    pub csv_files: Option<Vec<PathBuf>>,
}

impl OldBookmark {
    /// Moves it to `path`, so that the first pipeline to ask is the only one to get it.
    pub fn take_over(&self, path: &Path) -> io::Result<()> {
        for name in self.keys.iter().flat_map(|key| file_names(key)) {
            let old_path = folder_of(path).join(name);
            let Some(text) = if_present(fs::read(&old_path))? else { continue };
            return match self.rest_of(&text) {
                None => rename_to_new(&old_path, path),
                Some(rest) => {
                    replace_file(path, &text)?;
                    replace_file(&old_path, rest.to_string().as_bytes())
                }
            };
        }
        Ok(())
    }

    /// The bookmark without this pipeline's files, if it has others.
    fn rest_of(&self, text: &[u8]) -> Option<Value> {
        let own_files = self.csv_files.as_ref()?;
        let mut bookmark = without_envelope(serde_json::from_slice(text).ok()?);
        let files = bookmark.get_mut("files")?.as_object_mut()?;
        files.retain(|file, _| !own_files.iter().any(|own| is_same_place(own, Path::new(file))));
        if files.is_empty() { None } else { Some(bookmark) }
    }
}

/// The source's bookmark in the file at `path`, which holds `stored`, with the time that it was stored.
pub fn bookmark_of(stored: Value, path: &Path) -> io::Result<Value> {
    let mut bookmark = without_envelope(stored);
    if let Some(fields) = bookmark.as_object_mut() {
        let stored_at = fs::metadata(path)?.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        fields.insert("stored_at".into(), json!(stored_at));
    }
    Ok(bookmark)
}

/// A build with faucet-core 1.16 put its bookmarks into one.
fn without_envelope(mut stored: Value) -> Value {
    if stored["faucet_state"] == 1 { stored["data"].take() } else { stored }
}

/// faucet-core 1.0 encodes the colons of a key, and 1.16 its capitals as well.
fn file_names(key: &str) -> [String; 2] {
    [false, true].map(|encodes_capitals| {
        let encoded = key.chars().map(|letter| {
            if letter == ':' || encodes_capitals && letter.is_ascii_uppercase() {
                format!("%{:02X}", u32::from(letter))
            } else {
                letter.to_string()
            }
        });
        encoded.collect::<String>() + ".json"
    })
}
