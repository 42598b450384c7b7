//! `golden`: snapshots of any sink. A changed one waits beside the old as `.snap.new` until it is reviewed.

use std::fs;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::{Args, Subcommand};
use similar::TextDiff;

use super::selection::Selection;
use super::subject::{Subject, progress};
use super::{Error, Outcome, Status, interrupt, print, write_file};
use crate::common::yaml::{self, FileError};
use crate::suite::judge::Verdict;
use crate::suite::scenario::{Outline, Spec};
use crate::suite::snapshot::Snapshot;

const HEADER: &str = "sinkspec snapshot, version 1\n";
const MAX_DIFF_LINES: usize = 60;

#[derive(Args)]
pub struct Golden {
    /// The folder of golden files
    #[arg(long, global = true, default_value = "snapshots")]
    dir: PathBuf,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write what the sink does now as the golden files
    Record(Play),
    /// Compare the sink with the golden files, and keep each change for review
    Check(Play),
    /// Show each waiting change, and ask whether to accept it
    Review,
    /// Accept every waiting change
    Accept,
    /// Discard every waiting change
    Reject,
}

#[derive(Args)]
struct Play {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    selection: Selection,
}

/// A golden file's path, and what it should hold. Empty text means that it should not exist.
type Wanted = (PathBuf, String);

impl Golden {
    pub fn run(&self) -> Outcome {
        match &self.action {
            Action::Record(play) => self.compare(play, true),
            Action::Check(play) => self.compare(play, false),
            Action::Accept => self.settle(|_| Ok(Some(true))),
            Action::Reject => self.settle(|_| Ok(Some(false))),
            Action::Review => self.settle(|diff| {
                print(format_args!("{diff}accept, reject or skip? [a/r/s] "))?;
                io::Write::flush(&mut io::stdout())?;
                let answer = io::stdin().lock().lines().next().transpose()?.unwrap_or_default().trim().to_lowercase();
                Ok(answer.starts_with(['a', 'r']).then(|| answer.starts_with('a')))
            }),
        }
    }

    fn compare(&self, play: &Play, records: bool) -> Outcome {
        if !records && self.files(".snap").is_empty() {
            Err(FileError::new(&self.dir, "there is no golden file here; `sinkspec golden record` writes them"))?;
        }
        let spec = play.selection.load()?;
        let mut wanted = self.play(play, &spec)?;
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        let played = wanted.iter().filter(|(_, text)| !text.is_empty()).count();
        if played == 0 {
            return Err("the sink supports none of these scenarios".into());
        }
        wanted.extend(self.orphans(&spec).into_iter().map(|path| (path, String::new())));
        let mut changed = 0;
        for (path, new) in wanted {
            let (old, waiting) = (stored(&path)?, path.with_added_extension("new"));
            replace(&waiting, "")?;
            if old != new {
                changed += 1;
                if records {
                    replace(&path, &new)?
                } else {
                    write_file(&waiting, &new).map(|()| print(diff(&path, &old, &new)))??
                }
            }
        }
        let advice = if changed > 0 && !records { "; `sinkspec golden review` goes through them" } else { "" };
        print(format_args!("{played} snapshots in {}, {changed} changed{advice}\n", self.dir.display()))?;
        Ok(Status::failure_if(changed > 0 && !records))
    }

    fn play(&self, play: &Play, spec: &Spec) -> Result<Vec<Wanted>, Error> {
        let (adapter, outlines) = (play.subject.load()?, play.selection.choose(spec)?);
        let (runner, progress) = (play.subject.runner(&adapter)?, progress(outlines.len()));
        runner.probe()?;
        let snapshot = |outline: &Outline<'_>| {
            let scenario = outline.plan()?;
            let played = runner.play(&scenario);
            progress.inc(1);
            let text = match played.judgement.verdict {
                Verdict::Error => return Err(FileError::new(&scenario.id, &played.judgement.findings[0].message)),
                Verdict::Unsupported => String::new(),
                _ => format!("{HEADER}\n{}", Snapshot(&scenario, &played.observation)),
            };
            Ok((self.dir.join(format!("{}.snap", scenario.id)), text))
        };
        Ok(runner.in_parallel(&outlines, play.subject.jobs(), snapshot).into_iter().collect::<Result<_, _>>()?)
    }

    /// Golden files whose scenario is gone. Other programs' `.snap` files are left alone.
    fn orphans(&self, spec: &Spec) -> Vec<PathBuf> {
        let id = |path: &Path| path.strip_prefix(&self.dir).unwrap_or(path).with_extension("").display().to_string();
        self.files(".snap")
            .into_iter()
            .filter(|path| spec.source(&id(path)).is_none() && stored(path).is_ok())
            .collect()
    }

    /// `decide` sees each diff, and says whether to accept it. `None` leaves it waiting.
    fn settle(&self, mut decide: impl FnMut(&str) -> io::Result<Option<bool>>) -> Outcome {
        let (mut accepted, mut rejected, mut left) = (0, 0, 0);
        for waiting in self.files(".snap.new") {
            let (path, new) = (waiting.with_extension(""), stored(&waiting)?);
            match decide(&diff(&path, &stored(&path)?, &new))? {
                None => left += 1,
                Some(true) => replace(&path, &new).and_then(|()| replace(&waiting, "")).map(|()| accepted += 1)?,
                Some(false) => replace(&waiting, "").map(|()| rejected += 1)?,
            }
        }
        print(format_args!("{accepted} accepted, {rejected} rejected, {left} still waiting\n"))?;
        Ok(Status::Success)
    }

    fn files(&self, suffix: &str) -> Vec<PathBuf> {
        let paths = walkdir::WalkDir::new(&self.dir)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path);
        paths.filter(|path| path.to_string_lossy().ends_with(suffix)).collect()
    }
}

/// Empty if there is no file. A CR in a snapshot is always escaped, so a raw one came from a checkout.
fn stored(path: &Path) -> Result<String, FileError> {
    let text = if path.exists() { yaml::read_text(path)?.replace("\r\n", "\n") } else { String::new() };
    if text.is_empty() || text.starts_with(HEADER) {
        Ok(text)
    } else {
        Err(FileError::new(path, "this is not a version 1 sinkspec snapshot").at(1))
    }
}

fn replace(path: &Path, text: &str) -> Result<(), FileError> {
    match text {
        "" if path.exists() => fs::remove_file(path).map_err(|error| FileError::new(path, error)),
        "" => Ok(()),
        text => write_file(path, text),
    }
}

fn diff(path: &Path, old: &str, new: &str) -> String {
    let unified = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(old, new)
        .unified_diff()
        .to_string();
    let coloured = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", crate::common::escape::prose(line))
    };
    let more = if unified.lines().count() > MAX_DIFF_LINES { "…\n" } else { "" };
    format!("{}\n{}{more}\n", path.display(), unified.lines().take(MAX_DIFF_LINES).map(coloured).collect::<String>())
}
