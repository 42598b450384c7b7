//! Judges a run that a failed call or a crash has hit, and lays what it finds at the mishap's door.

use bstr::ByteSlice;

use super::dialect::Dialect;
use super::finding::{Finding, Judgement};
use super::kind::Kind;
use super::verdict::{Level, Verdict};
use super::verdicts::judge;
use crate::suite::disk::{Loss, Unsynced};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Observation, Outcome};
use crate::suite::scenario::{Action, CallKind, FileSystem, Scenario};

/// [`judge`] or [`judge_confirmed`].
pub type Judging = fn(&Scenario, &Observation, &Dialect, Level) -> Judgement;

pub enum Mishap {
    Failure(CallKind),
    Kill,
    PowerCut {
        system: FileSystem,
        /// `None` if the disk kept all that the sink had done.
        loss: Option<Loss>,
        /// The files were right, and the harm came when the sink was run on them again.
        is_in_next_run: bool,
    },
}

/// Like [`judge`], but a run that did not end well may leave anything after the rows that it owes, except those rows
/// again. A program that meets an error may lose a buffer, write on, and report the error only at its end.
pub fn judge_confirmed(scenario: &Scenario, observation: &Observation, dialect: &Dialect, level: Level) -> Judgement {
    let judgement = judge(scenario, observation, dialect, level);
    let last_end = scenario.steps.iter().zip(&observation.steps).rfind(|(step, _)| step.ends_run());
    let is_closed = last_end
        .is_some_and(|(step, result)| matches!((&step.action, &result.outcome), (Action::Close, Outcome::Done { .. })));
    if is_closed || judgement.verdict != Verdict::Corrupt {
        return judgement;
    }
    let trimmed = without_wreckage(observation, &judgement.findings[0], dialect);
    match trimmed.map(|trimmed| judge(scenario, &trimmed, dialect, level)) {
        Some(milder) if milder.verdict < Verdict::Corrupt => milder,
        _ => judgement,
    }
}

/// The observation with the damaged file cut off before the damaged line, or before the first row that comes again
/// after it. If such a row is owed, it is then found missing.
fn without_wreckage(observation: &Observation, finding: &Finding, dialect: &Dialect) -> Option<Observation> {
    let mut name = finding.file.as_ref()?;
    // A finding about the only part of an output has the path that the sink was given.
    if let Some(output) = &dialect.output
        && let [part] = output.parts(name, &observation.files)[..]
    {
        name = part;
    }
    let mut observation = observation.clone();
    let Entry::File { bytes, .. } = observation.files.get_mut(name)? else { return None };
    let before = bytes.get(..finding.evidence.as_ref()?.actual.offset)?;
    let (whole, wreckage) = bytes.split_at(before.rfind_byte(b'\n').map_or(0, |at| at + 1));
    if Codec::by_magic(bytes) != Codec::Plain {
        return None;
    }
    let is_repeated = |row: &[u8]| wreckage.lines_with_terminator().any(|line| line == row);
    let rows = whole.lines_with_terminator().enumerate();
    let length = rows.take_while(|(index, row)| *index == 0 || !is_repeated(row)).map(|(_, row)| row.len()).sum();
    bytes.truncate(length);
    Some(observation)
}

/// One finding: the gravest, told as the mishap's result. `failure` says which call was made to fail, if one was.
///
/// Which call comes first, and so what is lost, may depend on timing. The finding therefore has no step, and its
/// kind and extent say only what sort of mishap it was.
pub fn blame(mut judgement: Judgement, mishap: &Mishap, failure: Option<&str>) -> Judgement {
    if judgement.verdict == Verdict::Error {
        return judgement;
    }
    let finding = judgement.findings.swap_remove(0);
    let (mut verdict, mut kind) = (finding.verdict, finding.kind);
    let mut clauses: Vec<String> = failure.map(str::to_owned).into_iter().collect();
    let sort = match mishap {
        Mishap::Failure(call) => {
            if verdict == Verdict::Corrupt {
                kind = kind_of_failure(*call);
            }
            format!("{call:?}")
        }
        Mishap::Kill => {
            clauses.push("the sink was killed".to_owned());
            "kill".to_owned()
        }
        Mishap::PowerCut { system, loss, is_in_next_run } => {
            kind = kind_of_cut(loss.as_ref(), *is_in_next_run);
            clauses.push(cut_in_words(*system, loss.as_ref(), *is_in_next_run));
            if *system == FileSystem::Posix {
                verdict = Verdict::Fail;
            }
            format!("{system:?}")
        }
    };
    let message = format!("{}: {}", clauses.join("; "), finding.message);
    Judgement::of(vec![
        Finding { verdict, kind, message, step: None, suspects: Vec::new(), ..finding }.measured_by(sort),
    ])
}

fn kind_of_failure(call: CallKind) -> Kind {
    match call {
        CallKind::Write => Kind::FailedWrite,
        CallKind::Sync => Kind::FailedSync,
        CallKind::Close => Kind::FailedClose,
        CallKind::Open | CallKind::Rename | CallKind::Truncate | CallKind::Remove => Kind::FailedCall,
    }
}

fn kind_of_cut(loss: Option<&Loss>, is_in_next_run: bool) -> Kind {
    match loss.map(|loss| loss.unsynced) {
        _ if is_in_next_run => Kind::NoRecovery,
        Some(Unsynced::Data) => Kind::UnsyncedData,
        Some(Unsynced::RenamedData) => Kind::EarlyRename,
        Some(Unsynced::Folder) => Kind::UnsyncedFolder,
        None => Kind::UnsafeMoment,
    }
}

fn cut_in_words(system: FileSystem, loss: Option<&Loss>, is_in_next_run: bool) -> String {
    let cut = match loss {
        // The next run goes by the sink's helper files too.
        Some(Loss { deed, result, other_result: Some(other), .. }) if is_in_next_run => {
            format!("the sink {deed}; after a power cut here {result}, and {other}")
        }
        Some(Loss { deed, result, .. }) => format!("the sink {deed}; after a power cut here {result}"),
        None => "the power was cut, and the disk kept all that the sink had done".to_owned(),
    };
    let assumption = match system {
        FileSystem::Ext4 => "as ext4's defaults allow",
        FileSystem::Posix => "as POSIX allows, though ext4's defaults do not",
    };
    format!("{cut} ({assumption}){}", if is_in_next_run { ", and after the next run" } else { "" })
}
