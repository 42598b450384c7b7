//! `golden`: snapshots of any sink, and the review of changes to them.

use std::io::{self, BufRead};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use globset::GlobMatcher;

use super::golden_store::{Change, Group, HEADER, Store};
use super::selection::{Selection, glob};
use super::subject::{Subject, progress};
use super::{Error, Outcome, Status, interrupt, print};
use crate::common::yaml::FileError;
use crate::suite::judge::Verdict;
use crate::suite::report::counted;
use crate::suite::scenario::{Outline, Spec};
use crate::suite::snapshot::Snapshot;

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
    /// Show one of each group of equal changes, and ask whether to accept the group
    Review(Waiting),
    /// Accept the waiting changes
    Accept(Waiting),
    /// Discard the waiting changes
    Reject(Waiting),
}

#[derive(Args)]
struct Play {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Args)]
struct Waiting {
    /// Only this group, by the name that `golden check` gave it; may be repeated
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
    /// Only ids that match, such as 'append/*'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    filter: Vec<GlobMatcher>,
}

enum Decision {
    Accept,
    Reject,
    Skip,
}

impl Golden {
    pub fn run(&self) -> Outcome {
        match &self.action {
            Action::Record(play) => self.compare(play, true),
            Action::Check(play) => self.compare(play, false),
            Action::Accept(waiting) => self.settle(waiting, |_| Ok(Decision::Accept)),
            Action::Reject(waiting) => self.settle(waiting, |_| Ok(Decision::Reject)),
            Action::Review(waiting) => self.settle(waiting, ask),
        }
    }

    fn compare(&self, play: &Play, records: bool) -> Outcome {
        let store = Store(&self.dir);
        if !records && store.ids(".snap").is_empty() {
            Err(FileError::new(&self.dir, "there is no golden file here; `sinkspec golden record` writes them"))?;
        }
        let spec = play.selection.load()?;
        let mut snapshots = snapshots(play, &spec)?;
        if interrupt::has_come() {
            return Ok(Status::Interrupted);
        }
        let played = snapshots.iter().filter(|(_, text)| !text.is_empty()).count();
        if played == 0 {
            return Err("the sink supports none of these scenarios".into());
        }
        // A golden file whose scenario is gone goes too. Other programs' `.snap` files are left alone.
        let is_orphan = |id: &String| spec.source(id).is_none() && store.read(id, ".snap").is_ok();
        snapshots.extend(store.ids(".snap").into_iter().filter(is_orphan).map(|id| (id, String::new())));
        let mut changes = Vec::new();
        for (id, new) in snapshots {
            let change = Change { old: store.read(&id, ".snap")?, new, id };
            if change.old == change.new {
                store.reject(&change)?;
                continue;
            }
            if records { store.accept(&change) } else { store.keep_for_review(&change) }?;
            changes.push(change);
        }
        let summary = format!("{played} snapshots in {}, {} changed", self.dir.display(), changes.len());
        if records || changes.is_empty() {
            print(summary + "\n")?;
            return Ok(Status::Success);
        }
        let groups = Group::all(changes);
        groups.iter().try_for_each(|group| print(group.shown()))?;
        let groups = counted(groups.len(), "group");
        print(format_args!("{summary}, in {groups}; `sinkspec golden review` goes through them\n"))?;
        Ok(Status::Failure)
    }

    fn settle(&self, waiting: &Waiting, decide: impl Fn(&Group) -> io::Result<Decision>) -> Outcome {
        let store = Store(&self.dir);
        let mut changes = store.waiting()?;
        let total = changes.len();
        changes
            .retain(|change| waiting.filter.is_empty() || waiting.filter.iter().any(|glob| glob.is_match(&change.id)));
        if changes.is_empty() && !waiting.filter.is_empty() {
            return Err("no waiting change matches the filter".into());
        }
        let mut groups = Group::all(changes);
        if let Some(name) = waiting.group.iter().find(|name| groups.iter().all(|group| group.name() != **name)) {
            let names: Vec<String> = groups.iter().map(Group::name).collect();
            return Err(format!("no waiting group is named `{name}`; the groups are: {}", names.join(", ")).into());
        }
        groups.retain(|group| waiting.group.is_empty() || waiting.group.contains(&group.name()));
        let (mut accepted, mut rejected) = (0, 0);
        for group in &groups {
            match decide(group)? {
                Decision::Accept => {
                    group.changes.iter().try_for_each(|change| store.accept(change))?;
                    accepted += group.changes.len();
                }
                Decision::Reject => {
                    group.changes.iter().try_for_each(|change| store.reject(change))?;
                    rejected += group.changes.len();
                }
                Decision::Skip => {}
            }
        }
        let left = total - accepted - rejected;
        print(format_args!("{accepted} accepted, {rejected} rejected, {left} still waiting\n"))?;
        Ok(Status::Success)
    }
}

/// Each scenario's id and snapshot, which is empty if the sink does not support it.
fn snapshots(play: &Play, spec: &Spec) -> Result<Vec<(String, String)>, Error> {
    let (adapter, outlines) = (play.subject.load()?, play.selection.choose(spec)?);
    let (runner, progress) = (play.subject.runner(&adapter)?, progress(outlines.len()));
    runner.probe()?;
    let snapshot = |outline: &Outline<'_>| {
        let scenario = outline.plan()?;
        let mut played = runner.play(&scenario);
        if let (Some(output), Some(run)) = (&adapter.dialect.output, scenario.runs().next()) {
            let seen_in_steps = played.observation.steps.iter_mut().filter_map(|step| step.files.as_mut());
            seen_in_steps
                .chain([&mut played.observation.files])
                .for_each(|files| output.rename_parts(run.config.path(), files));
        }
        progress.inc(1);
        let text = match played.judgement.verdict {
            Verdict::Error => return Err(FileError::new(&scenario.id, &played.judgement.findings[0].message)),
            Verdict::Unsupported => String::new(),
            _ => format!("{HEADER}\n{}", Snapshot(played.scenario(&scenario), &played.observation)),
        };
        Ok((scenario.id, text))
    };
    let snapshots = play.subject.play_each(&runner, &outlines, snapshot).into_iter().collect::<Result<_, _>>()?;
    match runner.never_succeeds() {
        Some(cause) if !interrupt::has_come() => Err(cause.into()),
        _ => Ok(snapshots),
    }
}

fn ask(group: &Group) -> io::Result<Decision> {
    print(format_args!("{}accept, reject or skip this group? [a/r/s] ", group.shown()))?;
    io::Write::flush(&mut io::stdout())?;
    let answer = io::stdin().lock().lines().next().transpose()?.unwrap_or_default();
    Ok(match answer.trim().chars().next() {
        Some('a' | 'A') => Decision::Accept,
        Some('r' | 'R') => Decision::Reject,
        _ => Decision::Skip,
    })
}
