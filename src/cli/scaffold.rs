//! `init` and `export`, which write embedded files out.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::workflow::Workflow;
use super::{Outcome, Status, print, shell_line, write_file};
use crate::common::yaml::{self, FileError};
use crate::suite::scenario::Spec;

#[derive(Args)]
pub struct Init {
    #[arg(value_enum)]
    template: Template,
    /// Where to write it
    #[arg(default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    workflow: Workflow,
}

#[derive(Args)]
pub struct Export {
    folder: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    /// A Python function that writes records to a path
    Python,
    /// A Node.js function that writes records to a path
    Node,
    /// A whole sink, in Python, that speaks the protocol
    Process,
    /// A sink in Rust that speaks the protocol
    Rust,
    /// A one-shot tool that turns JSON Lines into CSV
    Command,
    /// A Singer target
    Singer,
}

macro_rules! template {
    ($folder:literal: $($name:literal),*) => {
        vec![$(($name, include_str!(concat!("../../templates/", $folder, "/", $name)))),*]
    };
}

impl Init {
    pub fn run(&self) -> Outcome {
        let mut files = match self.template {
            Template::Python => template!("python": "adapter.yaml", "writer.py"),
            Template::Node => template!("node": "adapter.yaml", "writer.mjs"),
            Template::Process => template!("process": "adapter.yaml", "sink.py"),
            Template::Rust => template!("rust": "adapter.yaml", "sink/Cargo.toml.in", "sink/src/main.rs"),
            Template::Command => template!("command": "adapter.yaml", "tool.py"),
            Template::Singer => template!("singer": "adapter.yaml", "target.py"),
        };
        let workflow = self.workflow.text()?;
        files.extend([("baseline.yaml", "version: 2\ncauses:\n"), (".github/workflows/sinkspec.yml", &workflow)]);
        // A manifest under its own name would keep its folder out of this crate's package.
        let files: Vec<_> =
            files.into_iter().map(|(name, text)| (name.trim_end_matches(".in").to_owned(), text)).collect();
        write_new_files(&self.folder, &files)?;
        let names: String = files.iter().map(|(name, _)| format!("  {name}\n")).collect();
        let adapter = self.folder.join("adapter.yaml").display().to_string();
        print(format_args!(
            "Wrote\n{names}\n{}Next: {}\n",
            self.workflow.advice(),
            shell_line(["sinkspec", "check", "--adapter", adapter.trim_start_matches("./")])
        ))?;
        Ok(Status::Success)
    }
}

impl Export {
    pub fn run(&self) -> Outcome {
        let files: Vec<_> = Spec::embedded_files().collect();
        write_new_files(&self.folder, &files)?;
        print(format_args!("Wrote {} files to {}\n", files.len(), self.folder.display()))?;
        Ok(Status::Success)
    }
}

/// Writes all of them or, if one would replace a different file, none.
fn write_new_files(folder: &Path, files: &[(String, &str)]) -> Result<(), FileError> {
    for (path, text) in files.iter().map(|(name, text)| (folder.join(name), text)) {
        if path.symlink_metadata().is_ok() && yaml::read_text(&path).ok().as_deref() != Some(text) {
            return Err(FileError::new(path, "this file exists and differs, so nothing was written"));
        }
    }
    files.iter().try_for_each(|(name, text)| write_file(&folder.join(name), text))
}
