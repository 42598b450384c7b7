//! One run's visits to its files: it reads what is new in each, and keeps the ledger and the bookmarks.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::oneshot;

use super::change::{Change, Inquiry, Replacement};
use super::cursor::Cursor;
use super::held::Held;
use super::ledger::{Entry, Ledger, Mark};
use super::look::{Identity, Look};
use super::outlet::Outlet;
use super::reading::{Reading, Subject};
use super::search::Search;
use super::siblings::{self, Siblings};
use super::system::Writer;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Format, Problem, SourceError};

/// How many rotated files of one name are watched for late rows.
const MAX_ROTATED: usize = 32;

pub struct Tracker<'a> {
    reading: &'a Reading<'a>,
    feed: &'a dyn Feed,
    /// Makes the bookmark that is stored.
    stored: &'a dyn Fn(&Ledger) -> Value,
    ledger: Ledger,
    has_untold_marks: bool,
    untold_records: usize,
    /// How many of the next records were given before their file was rewritten.
    to_skip: Cell<u64>,
    listed: HashMap<Identity, String>,
    siblings: Siblings,
    held: HashMap<Identity, Held>,
    /// Since when a follower has seen a file missing or rewritten. An editor that saves it causes both for a moment.
    in_doubt: HashMap<String, Instant>,
}

/// Which of a name's marks is meant.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Current,
    Rotated(usize),
}

impl<'a> Tracker<'a> {
    pub fn new(
        reading: &'a Reading<'a>,
        feed: &'a dyn Feed,
        ledger: Ledger,
        stored: &'a dyn Fn(&Ledger) -> Value,
    ) -> Self {
        Self {
            reading,
            feed,
            stored,
            ledger,
            has_untold_marks: false,
            untold_records: 0,
            to_skip: Cell::new(0),
            listed: HashMap::new(),
            siblings: Siblings::default(),
            held: HashMap::new(),
            in_doubt: HashMap::new(),
        }
    }

    /// Starts a pass over the `listed` files, and returns the names of those that earlier had another.
    pub fn begin_pass(&mut self, listed: &[&str]) -> HashSet<String> {
        self.siblings = Siblings::default();
        let identified = |name: &&str| Some((Identity::at(Path::new(name))?, (*name).to_owned()));
        self.listed = listed.iter().filter_map(identified).collect();
        let renamed = self.ledger.follow_names(listed);
        self.ledger.forget_departed(&listed.iter().copied().collect());
        self.held.retain(|identity, _| self.ledger.has_mark_for(*identity));
        self.has_untold_marks |= !renamed.is_empty();
        renamed
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.ledger.files.keys()
    }

    pub fn mark(&self, name: &str) -> Option<&Mark> {
        self.ledger.files.get(name).map(|entry| &entry.current)
    }

    pub fn set_mark(&mut self, name: &str, mark: Mark) {
        self.store(name, Slot::Current, mark);
    }

    pub fn untold_records(&self) -> usize {
        self.untold_records
    }

    pub fn has_news(&self) -> bool {
        self.has_untold_marks || self.untold_records > 0
    }

    /// Gives a bookmark. The receiver gets its answer once the records so far are safe.
    pub fn tell(&mut self) -> Result<oneshot::Receiver<()>, Problem> {
        (self.has_untold_marks, self.untold_records) = (false, 0);
        self.feed.bookmark((self.stored)(&self.ledger))
    }

    /// Sends what is new under `name`, where `look` is the file that has that name now.
    pub fn visit(&mut self, name: &str, format: Format, look: Option<&Look>) -> Result<(), SourceError> {
        let subject = Subject { name, format, reading: self.reading };
        self.read_rotated(subject, Vec::new())?;
        if let Some(look) = look {
            if self.is_unchanged(name, look)? {
                return Ok(());
            }
            if let Some(cursor) = self.resume_held(subject, Slot::Current, look)? {
                return self.read(subject, Slot::Current, look, cursor);
            }
        } else if self.mark(name).is_none() {
            return Ok(());
        }
        let held = self.held_look(name, Slot::Current)?;
        if let Some(deleted) = held.as_ref().filter(|held| held.is_deleted) {
            self.read_on(subject, Slot::Current, deleted)?;
        }
        let mut mark = self.slot(name, Slot::Current);
        let search = Search { subject, siblings: &mut self.siblings, ledger: &self.ledger, held };
        let inquiry = Inquiry { search, mark: &mut mark, look };
        match (inquiry.change(), look) {
            (Err(SourceError { problem: Problem::Rewritten(_), .. }), _) if self.waits(name, look) => Ok(()),
            (Err(error), _) => Err(error),
            (Ok(Change::Grown(cursor)), Some(look)) => {
                self.store(name, Slot::Current, mark);
                self.read(subject, Slot::Current, look, *cursor)
            }
            (Ok(Change::Replaced(replacement)), _) => self.replace(subject, mark, *replacement, look),
            (Ok(Change::Missing), _) if !self.waits(name, None) => self.note_gone(subject, mark),
            (Ok(_), _) => Ok(()),
        }
    }

    /// Sends what has been added to the file of `name`'s mark, wherever that file is now.
    pub fn finish(&mut self, name: &str, format: Format, look: &Look) -> Result<(), SourceError> {
        self.read_on(Subject { name, format, reading: self.reading }, Slot::Current, look).map(drop)
    }

    fn is_unchanged(&self, name: &str, look: &Look) -> Result<bool, SourceError> {
        let Some(mark) = self.mark(name).filter(|mark| mark.status == look.status && !mark.is_gone) else {
            return Ok(false);
        };
        let has_tried = look.status.identity.is_some_and(|identity| self.held.contains_key(&identity));
        Ok(!mark.has_more || has_tried && !look.has_settled(self.reading.settling_time)?)
    }

    /// Whether a follower should look again before it believes that a file is gone or was edited.
    fn waits(&mut self, name: &str, look: Option<&Look>) -> bool {
        let Some(since) = self.in_doubt.get(name) else {
            self.in_doubt.insert(name.to_owned(), Instant::now());
            return self.reading.follows;
        };
        since.elapsed() < self.reading.settling_time && look.is_some_and(|look| look.writer() == Writer::Open)
    }

    fn note_gone(&mut self, subject: Subject<'_>, mut mark: Mark) -> Result<(), SourceError> {
        self.release_last_row(subject, &mut mark)?;
        if mark.is_done {
            mark = Mark::cleared();
        } else {
            mark.is_gone = mark.status.identity.is_some() || mark.version_1.is_some();
        }
        self.store(subject.name, Slot::Current, mark);
        Ok(())
    }

    fn replace(
        &mut self,
        subject: Subject<'_>,
        mut old_mark: Mark,
        Replacement { old, unseen, next, given }: Replacement,
        look: Option<&Look>,
    ) -> Result<(), SourceError> {
        let mut found = Vec::new();
        match old {
            Some(old) => found.push((Mark { has_more: true, ..old_mark }, old)),
            None => self.release_last_row(subject, &mut old_mark)?,
        }
        found.extend(unseen.into_iter().map(|look| (Mark { has_more: true, ..next.clone() }, look)));
        self.store(subject.name, Slot::Current, next);
        self.to_skip.set(given);
        self.read_rotated(subject, found)?;
        look.map(|look| self.read_on(subject, Slot::Current, look)).transpose()?;
        self.to_skip.set(0);
        Ok(())
    }

    /// Reads on in the files that had the subject's name: those just `found`, or else the ones that were known.
    fn read_rotated(&mut self, subject: Subject<'_>, found: Vec<(Mark, Look)>) -> Result<(), SourceError> {
        let name = subject.name;
        let known = self.ledger.files.get(name).map_or(0, |entry| entry.rotated.len());
        let slots = if found.is_empty() { 0..known } else { known..known + found.len() };
        if slots.is_empty() {
            return Ok(());
        }
        // All are in the ledger before any is read, so that a bookmark in between leaves none out.
        let mut looks = Vec::new();
        for (mark, look) in found {
            self.entry(name).rotated.push(Mark { status: look.status, ..mark });
            looks.push(look);
        }
        let (mut looks, mut dropped) = (looks.into_iter(), Vec::new());
        for index in slots {
            let slot = Slot::Rotated(index);
            let look = looks.next().map_or_else(|| self.locate(subject, slot), |look| Ok(Some(look)))?;
            let is_found = match &look {
                Some(look) if self.slot(name, slot).status == look.status && !self.slot(name, slot).has_more => true,
                Some(look) => self.read_on(subject, slot, look).map_err(|error| error.in_file(shown(look, name)))?,
                None => false,
            };
            let mut mark = self.slot(name, slot);
            if let Some(own_name) = mark.status.identity.and_then(|identity| self.listed.get(&identity))
                && is_found
                && own_name != name
            {
                self.ledger.put(own_name, mark);
                dropped.push(index);
            } else if !is_found {
                self.release_last_row(subject, &mut mark)?;
                dropped.push(index);
            } else if let Some(deleted) = look.filter(|look| look.is_deleted) {
                self.held.retain(|identity, _| Some(*identity) != deleted.status.identity);
            }
        }
        self.has_untold_marks |= !dropped.is_empty();
        let rotated = &mut self.entry(name).rotated;
        dropped.into_iter().rev().for_each(|index| drop(rotated.remove(index)));
        rotated.drain(..rotated.len().saturating_sub(MAX_ROTATED));
        Ok(())
    }

    fn locate(&mut self, subject: Subject<'_>, slot: Slot) -> Result<Option<Look>, SourceError> {
        let (mark, held) = (self.slot(subject.name, slot), self.held_look(subject.name, slot)?);
        Search { subject, siblings: &mut self.siblings, ledger: &self.ledger, held }.anywhere(&mark)
    }

    fn held_look(&self, name: &str, slot: Slot) -> Result<Option<Look>, SourceError> {
        let held = self.slot(name, slot).status.identity.and_then(|identity| self.held.get(&identity));
        Ok(held.map(|held| held.look.again()).transpose()?)
    }

    fn resume_held(&mut self, subject: Subject<'_>, slot: Slot, look: &Look) -> Result<Option<Cursor>, SourceError> {
        let mark = self.slot(subject.name, slot);
        match look.status.identity.and_then(|identity| self.held.get_mut(&identity)) {
            Some(held) if held.look.status == mark.status && mark.position.is_some() => Ok(held.resume(subject, look)?),
            _ => Ok(None),
        }
    }

    /// Reads `look` from the slot's mark, and says whether it still starts with what that mark has read.
    fn read_on(&mut self, subject: Subject<'_>, slot: Slot, look: &Look) -> Result<bool, SourceError> {
        let mut mark = self.slot(subject.name, slot);
        // The file before this one may have been unread when this one's mark was made.
        if let Some(before) = mark.predecessor.as_mut().filter(|before| before.heading.is_none()) {
            before.heading = self.entry(subject.name).rotated.iter().rev().find_map(|mark| mark.heading.clone());
        }
        let resumed = self.resume_held(subject, slot, look)?;
        let cursor = if resumed.is_some() { resumed } else { Cursor::open(subject, look, &mut mark)? };
        let Some(cursor) = cursor else { return Ok(false) };
        self.store(subject.name, slot, mark);
        self.read(subject, slot, look, cursor).map(|()| true)
    }

    fn read(&mut self, subject: Subject<'_>, slot: Slot, look: &Look, mut cursor: Cursor) -> Result<(), SourceError> {
        let (name, reading) = (subject.name, self.reading);
        self.in_doubt.remove(name);
        let held = if reading.follows { Some(Held::new(look)?) } else { None };
        let mut mark = self.slot(name, slot);
        (mark.is_gone, mark.is_done, mark.has_more) = (false, false, true);
        mark.folder = look.path.as_ref().and_then(|_| siblings::folder_inode(Path::new(name)));
        if !matches!(cursor, Cursor::Waiting) || mark.position.is_none() {
            mark.status = look.status;
        }
        // Only a writer that still has a rotated file open can add to it.
        let has_left = slot != Slot::Current && look.writer() == Writer::Closed;
        let settling_time = if has_left { Duration::ZERO } else { reading.settling_time };
        let between = if reading.checkpoints_inside_files { reading.checkpoint_records } else { usize::MAX };
        loop {
            let outlet = Outlet::new(self.feed, &mark, &self.to_skip);
            let room = between.saturating_sub(self.untold_records).max(1);
            let is_at_end = !cursor.send(subject, look, &mut mark, &outlet, room)?;
            if is_at_end {
                mark.has_more = !cursor.end(subject, look, &mut mark, &outlet, settling_time)?;
            }
            self.untold_records += outlet.close(&mut mark);
            self.store(name, slot, mark.clone());
            if self.untold_records >= between {
                self.tell()?;
            }
            if is_at_end {
                break;
            }
        }
        self.to_skip.set(0);
        if mark.has_more && !reading.follows {
            warn_of_rest(shown(look, name), &cursor);
        }
        if let Some((identity, held)) = look.status.identity.zip(held) {
            self.held.insert(identity, held.with(cursor));
        }
        Ok(())
    }

    fn release_last_row(&mut self, subject: Subject<'_>, mark: &mut Mark) -> Result<(), Problem> {
        let Some(record) = mark.release_last_row() else { return Ok(()) };
        let outlet = Outlet::new(self.feed, mark, &self.to_skip);
        outlet.records(subject.name, Box::new(vec![record]))?;
        self.untold_records += outlet.close(mark);
        Ok(())
    }

    fn entry(&mut self, name: &str) -> &mut Entry {
        self.ledger.files.entry(name.to_owned()).or_default()
    }

    fn slot(&self, name: &str, slot: Slot) -> Mark {
        match (self.ledger.files.get(name), slot) {
            (None, _) => Mark::default(),
            (Some(entry), Slot::Current) => entry.current.clone(),
            (Some(entry), Slot::Rotated(index)) => entry.rotated[index].clone(),
        }
    }

    fn store(&mut self, name: &str, slot: Slot, mark: Mark) {
        let entry = self.entry(name);
        let place = match slot {
            Slot::Current => &mut entry.current,
            Slot::Rotated(index) => &mut entry.rotated[index],
        };
        let has_changed = *place != mark;
        *place = mark;
        self.has_untold_marks |= has_changed;
    }
}

fn shown(look: &Look, name: &str) -> String {
    look.path.as_ref().map_or_else(|| name.to_owned(), |path| path.display().to_string())
}

fn warn_of_rest(file: String, cursor: &Cursor) {
    match cursor {
        Cursor::Waiting => tracing::warn!("{file} is still being written, so it is left for the next run"),
        _ => tracing::warn!(
            "{file}: the last row has no line ending and may still be being written, so it is left for the next run; \
             `settle_secs: 0` reads it as soon as its writer has closed the file"
        ),
    }
}
