//! The ways in which a run's calls can be made to fail.

use super::orders::{Failure, IoError};
use super::trace::{Call, Subject, Trace};
use crate::suite::scenario::CallKind;

/// For each call of this kind in turn, the ways to fail it.
pub fn failures(trace: &Trace, kind: CallKind) -> Vec<Vec<Failure>> {
    let calls = trace.calls().filter(|(_, call)| call.kind == kind).enumerate();
    let calls = calls.filter(|(_, (moment, call))| kind != CallKind::Close || loses_data(trace, *moment, call));
    calls.map(|(after, (moment, call))| ways(trace, moment, call, after)).collect()
}

fn ways(trace: &Trace, moment: usize, call: &Call, after: usize) -> Vec<Failure> {
    let way = |cut_at, error, is_for_good| Failure { kind: call.kind, after, cut_at, error, is_for_good };
    let mut ways = Vec::new();
    for error in [IoError::Device, IoError::NoSpace] {
        if error == IoError::Device || call.needs_space() {
            ways.push(way(None, Some(error), false));
            // Most closes have no data to lose, so failing all the later ones would be unfair.
            if call.kind != CallKind::Close {
                ways.push(way(None, Some(error), true));
            }
        }
    }
    if let cut_at @ Some(_) = middle_of_write(trace, moment, call) {
        let full = Some(IoError::NoSpace);
        ways.extend([way(cut_at, None, false), way(cut_at, full, false), way(cut_at, full, true)]);
    }
    ways
}

/// The file's length about halfway through the call, if the call is a write that adds several bytes.
fn middle_of_write(trace: &Trace, moment: usize, call: &Call) -> Option<u64> {
    let (CallKind::Write, Subject::File(inode)) = (call.kind, call.subject) else { return None };
    let before = trace.content(moment, inode).len();
    let content = trace.moments.get(moment + 1)?.contents.get(inode)?;
    // A cut between two rows would tear nothing.
    let mut ends = before.midpoint(content.len()).max(before + 1)..content.len();
    ends.find(|end| content[end - 1] != b'\n').map(|end| end as u64)
}

/// Whether a close is the only call that could report the loss of some data, because no sync ever follows.
fn loses_data(trace: &Trace, moment: usize, call: &Call) -> bool {
    let Subject::File(inode) = call.subject else { return false };
    call.closes(inode)
        && trace.content_after_loss(moment, inode, CallKind::Close) != **trace.content(moment, inode)
        && !trace.moments[moment..].iter().any(|later| later.event.syncs_file(inode))
}
