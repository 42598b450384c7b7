//! Runs the binary as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub use crate::folder::Folder;

pub const SINKSPEC: &str = env!("CARGO_BIN_EXE_sinkspec");

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(SINKSPEC);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, "")
    }

    pub fn run_with(&self, line: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        std::thread::spawn(move || pipe.write_all(&bytes));
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { status: output.status.code().unwrap(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// `spec/a/one.yaml`, which wants one row, and `sink.yaml`, a command that prints `output.csv`.
    pub fn with_printer(output: &str) -> Self {
        let folder = Self::new();
        folder.write("spec/a/one.yaml", ONE_ROW).write("output.csv", output);
        folder.write("sink.yaml", "name: printer\nkind: command\ncommand: [cat, '{dir}/output.csv']\n");
        folder
    }
}

pub const ONE_ROW: &str = "title: One row\nrules: [ROW-1]\nsteps:\n  - write: [{ id: 1, t: a }]\n  - close\nexpect:\n  out.csv: \"id,t\\n1,a\\n\"\n";

impl Ran {
    /// Asserts the exit status, and that stdout or stderr holds each text.
    #[track_caller]
    pub fn says(&self, status: i32, texts: &[&str]) -> &Self {
        let has = |text: &&str| self.stdout.contains(text) || self.stderr.contains(text);
        assert!(
            self.status == status && texts.iter().all(has),
            "wanted {status} and {texts:?}, got {}:\n{}{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    pub fn verdicts(&self) -> Vec<String> {
        self.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result["verdict"].as_str().unwrap().to_owned())
            .collect()
    }
}
