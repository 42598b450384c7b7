//! One run's visits to its files: for each name, it finishes the files that had it before, and reads what is new.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use super::change::{Change, Inquiry, Replacement};
use super::delivery::{Delivery, Slot, shown};
use super::ledger::Mark;
use super::look::{Identity, Look};
use super::reading::{Reading, Subject};
use super::search::Search;
use super::siblings::Siblings;
use super::system::Writer;
use crate::connectors::source::{Format, Problem, SourceError};

/// An editor that saves a file leaves it missing or half-written for less than this.
const SAVING_TIME: Duration = Duration::from_secs(1);
/// How many rotated files of one name are watched for late rows.
const MAX_ROTATED: usize = 32;

pub struct Tracker<'a> {
    reading: &'a Reading<'a>,
    pub delivery: Delivery<'a>,
    listed: HashMap<Identity, String>,
    siblings: Siblings,
    /// Since when a follower has seen a file missing or edited.
    in_doubt: HashMap<String, Instant>,
}

impl<'a> Tracker<'a> {
    pub fn new(reading: &'a Reading<'a>, delivery: Delivery<'a>) -> Self {
        Self { reading, delivery, listed: HashMap::new(), siblings: Siblings::default(), in_doubt: HashMap::new() }
    }

    /// Starts a pass over the `listed` files, and returns the names of those that earlier had another.
    pub fn begin_pass(&mut self, listed: &[&str]) -> HashSet<String> {
        self.siblings = Siblings::default();
        let identified = |name: &&str| Some((Identity::at(Path::new(name))?, (*name).to_owned()));
        self.listed = listed.iter().filter_map(identified).collect();
        let renamed = self.delivery.ledger.follow_names(listed);
        self.delivery.ledger.forget_departed(&listed.iter().copied().collect());
        self.delivery.held.retain(|identity, _| self.delivery.ledger.has_mark_for(*identity));
        self.delivery.has_untold_marks |= !renamed.is_empty();
        renamed
    }

    /// Sends what is new under `name`, where `look` is the file that has that name now.
    pub fn visit(&mut self, name: &str, format: Format, look: Option<&Look>) -> Result<(), SourceError> {
        let subject = Subject { name, format, reading: self.reading };
        let doubted_since = self.in_doubt.remove(name).unwrap_or_else(Instant::now);
        self.read_rotated(subject, Vec::new())?;
        if let Some(look) = look {
            if self.is_unchanged(name, look)? {
                return Ok(());
            }
            if let Some(cursor) = self.delivery.resume_held(subject, Slot::Current, look)? {
                return self.delivery.read(subject, Slot::Current, look, cursor);
            }
        } else if self.delivery.mark(name).is_none() {
            return Ok(());
        }
        let held = self.delivery.held_look(name, Slot::Current)?;
        if let Some(deleted) = held.as_ref().filter(|held| held.is_deleted)
            && self.delivery.mark(name).is_some_and(|mark| mark.status != deleted.status)
        {
            self.delivery.read_on(subject, Slot::Current, deleted)?;
        }
        let mut mark = self.delivery.slot(name, Slot::Current);
        let search =
            Search { subject, siblings: &mut self.siblings, ledger: &self.delivery.ledger, held: held.clone() };
        match (Inquiry { search, mark: &mut mark, look }.change(), look) {
            (Ok(Change::Missing) | Err(SourceError { problem: Problem::Rewritten(_), .. }), _)
                if self.may_be_being_saved(doubted_since, look) =>
            {
                self.in_doubt.insert(name.to_owned(), doubted_since);
                Ok(())
            }
            (Err(error), _) => Err(error),
            (Ok(Change::Replaced(replacement)), _) => self.replace(subject, mark, *replacement, look),
            (Ok(Change::Grown(cursor)), Some(look)) => {
                self.delivery.set_mark(name, mark);
                self.delivery.read(subject, Slot::Current, look, *cursor)
            }
            // A writer may still be adding to a file that was deleted.
            (Ok(Change::Missing), _) if held.is_none_or(|held| held.writer() != Writer::Open) => {
                self.note_gone(subject, mark)
            }
            (Ok(_), _) => Ok(()),
        }
    }

    /// Sends what has been added to the file of `name`'s mark, wherever that file is now.
    pub fn finish(&mut self, name: &str, format: Format, look: &Look) -> Result<(), SourceError> {
        self.delivery.read_on(Subject { name, format, reading: self.reading }, Slot::Current, look).map(drop)
    }

    fn is_unchanged(&self, name: &str, look: &Look) -> Result<bool, SourceError> {
        let Some(mark) = self.delivery.mark(name).filter(|mark| mark.status == look.status && !mark.is_gone) else {
            return Ok(false);
        };
        let has_tried = look.status.identity.is_some_and(|identity| self.delivery.held.contains_key(&identity));
        Ok(!mark.has_more || has_tried && !look.has_settled(self.reading.settling_time)?)
    }

    /// Whether a follower should look again before it believes that a file is gone or was edited.
    fn may_be_being_saved(&self, since: Instant, look: Option<&Look>) -> bool {
        let has_writer = || look.is_some_and(|look| look.writer() == Writer::Open);
        self.reading.follows
            && (since.elapsed() < SAVING_TIME || since.elapsed() < self.reading.settling_time && has_writer())
    }

    fn note_gone(&mut self, subject: Subject<'_>, mut mark: Mark) -> Result<(), SourceError> {
        self.delivery.release_last_row(subject, &mut mark)?;
        self.delivery.held.retain(|identity, _| Some(*identity) != mark.status.identity);
        if mark.is_done {
            mark = Mark::cleared();
        } else {
            mark.is_gone = mark.status.identity.is_some() || mark.version_1.is_some();
        }
        self.delivery.store(subject.name, Slot::Current, mark);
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
            None => self.delivery.release_last_row(subject, &mut old_mark)?,
        }
        found.extend(unseen.into_iter().map(|look| (Mark { has_more: true, ..next.clone() }, look)));
        self.delivery.store(subject.name, Slot::Current, next);
        self.delivery.to_skip.set(given);
        self.read_rotated(subject, found)?;
        look.map(|look| self.delivery.read_on(subject, Slot::Current, look)).transpose()?;
        self.delivery.to_skip.set(0);
        Ok(())
    }

    /// Reads on in the files that had the subject's name: those just `found`, or else the ones that were known.
    fn read_rotated(&mut self, subject: Subject<'_>, found: Vec<(Mark, Look)>) -> Result<(), SourceError> {
        let name = subject.name;
        let known = self.delivery.ledger.files.get(name).map_or(0, |entry| entry.rotated.len());
        let slots = if found.is_empty() { 0..known } else { known..known + found.len() };
        if slots.is_empty() {
            return Ok(());
        }
        // All are in the ledger before any is read, so that a bookmark in between leaves none out.
        let mut looks = Vec::new();
        for (mark, look) in found {
            self.delivery.entry(name).rotated.push(Mark { status: look.status, ..mark });
            looks.push(look);
        }
        let (mut looks, mut dropped) = (looks.into_iter(), Vec::new());
        for index in slots {
            let slot = Slot::Rotated(index);
            let look = looks.next().map_or_else(|| self.locate(subject, slot), |look| Ok(Some(look)))?;
            let is_found = match &look {
                Some(look)
                    if self.delivery.slot(name, slot).status == look.status
                        && !self.delivery.slot(name, slot).has_more =>
                {
                    true
                }
                Some(look) => {
                    self.delivery.read_on(subject, slot, look).map_err(|error| error.in_file(shown(look, name)))?
                }
                None => false,
            };
            let mut mark = self.delivery.slot(name, slot);
            // A file that the source lists in its own right goes on under that name.
            if let Some(own_name) = mark.status.identity.and_then(|identity| self.listed.get(&identity))
                && is_found
                && look.as_ref().is_some_and(|look| look.is_at(Path::new(own_name)))
            {
                self.delivery.ledger.put(own_name, mark);
                dropped.push(index);
            } else if !is_found {
                self.delivery.release_last_row(subject, &mut mark)?;
                dropped.push(index);
            } else if let Some(deleted) = look.filter(|look| look.is_deleted) {
                self.delivery.held.retain(|identity, _| Some(*identity) != deleted.status.identity);
            }
        }
        self.delivery.has_untold_marks |= !dropped.is_empty();
        let rotated = &mut self.delivery.entry(name).rotated;
        dropped.into_iter().rev().for_each(|index| drop(rotated.remove(index)));
        rotated.drain(..rotated.len().saturating_sub(MAX_ROTATED));
        Ok(())
    }

    fn locate(&mut self, subject: Subject<'_>, slot: Slot) -> Result<Option<Look>, SourceError> {
        let (mark, held) = (self.delivery.slot(subject.name, slot), self.delivery.held_look(subject.name, slot)?);
        Search { subject, siblings: &mut self.siblings, ledger: &self.delivery.ledger, held }.anywhere(&mark)
    }
}
