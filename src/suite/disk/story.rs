//! A trace in words.

use std::ops::Range;

use super::orders::{Failure, IoError};
use super::states::State;
use super::trace::{Call, Event, Node, Subject, Trace};
use crate::suite::scenario::CallKind;

const MAX_SHOWN_CALLS: usize = 6;

/// What the sink had left unsynced, so that a power cut could take it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Unsynced {
    Data,
    /// The data of a file that it had already renamed.
    RenamedData,
    Folder,
}

/// Why a state differs from what the sink had made.
pub struct Loss {
    pub unsynced: Unsynced,
    /// What the sink did, as words to follow "the sink".
    pub deed: String,
    /// What the cut makes of it.
    pub result: String,
    /// The same for another entry that differs.
    pub other_result: Option<String>,
}

/// The last few calls before the moment `now`, each as a phrase.
pub fn calls_before(trace: &Trace, now: usize) -> Vec<String> {
    let mut phrases: Vec<String> = phrases(trace, 0..now).collect();
    phrases.split_off(phrases.len().saturating_sub(MAX_SHOWN_CALLS))
}

/// The call at the moment `now`, with a few on each side.
pub fn calls_around(trace: &Trace, now: usize) -> Vec<String> {
    let mut before = calls_before(trace, now);
    before.drain(..before.len().saturating_sub(MAX_SHOWN_CALLS / 2));
    before.into_iter().chain(phrases(trace, now..trace.moments.len())).take(MAX_SHOWN_CALLS + 1).collect()
}

/// Opens for reading, closes and calls that change nothing tell little, unless they fail.
fn phrases(trace: &Trace, moments: Range<usize>) -> impl Iterator<Item = String> {
    let is_telling = |moment: usize, call: &Call| match call.kind {
        _ if call.has_failed => true,
        CallKind::Open => call.can_change,
        CallKind::Remove => trace.moments[moment].names.contains_key(&call.name),
        kind => kind != CallKind::Close,
    };
    let calls = trace.calls().filter(move |(moment, call)| moments.contains(moment) && is_telling(*moment, call));
    calls.map(|(moment, call)| call_in_words(trace, moment, call))
}

fn call_in_words(trace: &Trace, moment: usize, call: &Call) -> String {
    let name = subject_in_words(call);
    let lengths = match call.subject {
        Subject::File(inode) if moment + 1 < trace.moments.len() => {
            Some((trace.content(moment, inode).len(), trace.content(moment + 1, inode).len()))
        }
        _ => None,
    };
    match (call.kind, lengths) {
        (CallKind::Write, Some((before, after))) if call.has_failed && after > before => {
            format!("wrote only {} to {name}: the write was cut short", bytes(after - before))
        }
        _ if call.has_failed => format!("{} failed", attempt_in_words(call)),
        (CallKind::Open, _) if call.subject == Subject::Folder => format!("made {name}"),
        (CallKind::Open, _) if trace.moments[moment].names.contains_key(&call.name) => format!("opened {name}"),
        (CallKind::Open, _) => format!("created {name}"),
        (CallKind::Write, Some((before, after))) if after > before => {
            format!("wrote {} to {name}", bytes(after - before))
        }
        (CallKind::Write, _) => format!("wrote to {name}"),
        (CallKind::Sync, _) => format!("synced {name}"),
        (CallKind::Rename, _) => match &call.old_name {
            Some(old_name) => format!("renamed {old_name} to {name}"),
            None => format!("gave a file the name {name}"),
        },
        (CallKind::Truncate, Some((_, after))) => format!("set the length of {name} to {after}"),
        (CallKind::Truncate, None) => format!("set the length of {name}"),
        (CallKind::Close, _) => format!("closed {name}"),
        (CallKind::Remove, _) => format!("removed {name}"),
    }
}

fn bytes(count: usize) -> String {
    if count == 1 { "1 byte".to_owned() } else { format!("{count} bytes") }
}

fn subject_in_words(call: &Call) -> String {
    match call.subject {
        Subject::FileSystem => "the file system".to_owned(),
        _ if call.name.is_empty() => "the folder".to_owned(),
        Subject::Folder => format!("the folder {}", call.name),
        Subject::Name | Subject::File(_) => call.name.clone(),
    }
}

fn attempt_in_words(call: &Call) -> String {
    let attempt = match call.kind {
        CallKind::Open if call.subject == Subject::Folder => "making",
        CallKind::Open => "an open of",
        CallKind::Write => "a write to",
        CallKind::Sync => "a sync of",
        CallKind::Rename => "a rename to",
        CallKind::Truncate => "setting the length of",
        CallKind::Close => "a close of",
        CallKind::Remove => "removing",
    };
    format!("{attempt} {}", subject_in_words(call))
}

/// The moment of the first call that was made to fail, and what happened to it. `None` if the run never came to it.
pub fn failure_in_words(trace: &Trace, failure: Failure) -> Option<(usize, String)> {
    let (moment, call) = trace.calls().find(|(_, call)| call.has_failed)?;
    let error = failure.error.map(|error| if error == IoError::Device { "EIO" } else { "ENOSPC" });
    let fate = match (failure.cut_at, error) {
        (None, Some(error)) => format!("failed with {error}"),
        (Some(_), Some(error)) => format!("was cut short, and the next failed with {error}"),
        (_, None) => "was cut short".to_owned(),
    };
    let sequel = match failure.kind {
        _ if failure.is_for_good => ", as did each later one",
        CallKind::Sync | CallKind::Close if call.subject != Subject::Folder => ", and its unsynced data was dropped",
        _ => "",
    };
    Some((moment, format!("{} {fate}{sequel}", attempt_in_words(call))))
}

/// Why `state` differs from the folder at the moment `now`.
/// It speaks of the entry `name`, or of a folder above it, if one of those differs. `None` if nothing does.
pub fn loss(trace: &Trace, now: usize, state: &State, name: Option<&str>) -> Option<Loss> {
    let leads_to_name = |other: &&String| name.is_some_and(|name| format!("{name}/").starts_with(&format!("{other}/")));
    let all = || trace.moments[now].names.keys().chain(state.names.keys());
    // A sink's hidden files are its work in progress, and seldom the ones that matter.
    let visible = all().filter(|name| !format!("/{name}").contains("/."));
    let mut losses =
        all().filter(leads_to_name).chain(visible).chain(all()).filter_map(|name| difference(trace, now, state, name));
    let first = losses.next()?;
    let other_result = losses.map(|other| other.result).find(|result| *result != first.result);
    Some(Loss { other_result, ..first })
}

fn difference(trace: &Trace, now: usize, state: &State, name: &str) -> Option<Loss> {
    let (due, found) = (trace.moments[now].names.get(name), state.names.get(name));
    let last_change = (0..now).rfind(|moment| trace.moments[*moment].names.get(name) != due);
    let changing_call = last_change.and_then(|moment| match &trace.moments[moment].event {
        Event::Call(call) => Some((moment, call)),
        _ => None,
    });
    if due != found {
        let deed = changing_call.map_or(format!("changed {name}"), |(moment, call)| call_in_words(trace, moment, call));
        let result = match (due, found) {
            (_, None) => "is missing",
            (None, _) => "is back",
            _ => "is the earlier file",
        };
        let deed = format!("{deed} and had not synced its folder");
        return Some(Loss { unsynced: Unsynced::Folder, deed, result: format!("{name} {result}"), other_result: None });
    }
    let Some(Node::File(inode)) = due else { return None };
    let (due, found) = (trace.content(now, *inode), state.contents.get(inode)?);
    let result = match found.len() {
        _ if due == found => return None,
        0 => format!("{name} is empty"),
        _ if found.ends_with(&[0]) && !due.ends_with(&[0]) => format!("{name} ends in zeros"),
        length if due.starts_with(found) => format!("{name} has {length} of its {} bytes", due.len()),
        _ => format!("{name} has older bytes"),
    };
    let (unsynced, deed) = match changing_call {
        Some((moment, call)) if call.kind == CallKind::Rename && trace.content(moment, *inode) == due => {
            (Unsynced::RenamedData, format!("{} before its data was synced", call_in_words(trace, moment, call)))
        }
        _ => (Unsynced::Data, format!("wrote to {name} and had not synced it")),
    };
    Some(Loss { unsynced, deed, result, other_result: None })
}
