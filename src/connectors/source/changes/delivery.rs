//! Sends a file's records from its mark on, and keeps the ledger and the bookmarks in step with what was sent.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::oneshot;

use super::cursor::Cursor;
use super::held::Held;
use super::ledger::{Entry, Ledger, Mark};
use super::look::{Identity, Look};
use super::outlet::Outlet;
use super::reading::Subject;
use super::siblings;
use super::system::Writer;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Problem, SourceError};

pub struct Delivery<'a> {
    feed: &'a dyn Feed,
    /// Makes the bookmark that is stored.
    stored: &'a dyn Fn(&Ledger) -> Value,
    pub ledger: Ledger,
    pub has_untold_marks: bool,
    untold_records: usize,
    /// How many records at the start of the next file were given before it was rewritten.
    pub to_skip: Cell<u64>,
    pub held: HashMap<Identity, Held>,
}

/// Which of a name's marks is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Current,
    Rotated(usize),
}

impl<'a> Delivery<'a> {
    pub fn new(feed: &'a dyn Feed, ledger: Ledger, stored: &'a dyn Fn(&Ledger) -> Value) -> Self {
        let (to_skip, held) = (Cell::new(0), HashMap::new());
        Self { feed, stored, ledger, has_untold_marks: false, untold_records: 0, to_skip, held }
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

    pub fn held_look(&self, name: &str, slot: Slot) -> Result<Option<Look>, SourceError> {
        let held = self.slot(name, slot).status.identity.and_then(|identity| self.held.get(&identity));
        Ok(held.map(|held| held.look.again()).transpose()?)
    }

    pub fn resume_held(
        &mut self,
        subject: Subject<'_>,
        slot: Slot,
        look: &Look,
    ) -> Result<Option<Cursor>, SourceError> {
        let mark = self.slot(subject.name, slot);
        match look.status.identity.and_then(|identity| self.held.get_mut(&identity)) {
            Some(held) if held.look.status == mark.status && mark.position.is_some() => Ok(held.resume(subject, look)?),
            _ => Ok(None),
        }
    }

    /// Reads `look` from the slot's mark, and says whether it still starts with what that mark has read.
    pub fn read_on(&mut self, subject: Subject<'_>, slot: Slot, look: &Look) -> Result<bool, SourceError> {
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

    pub fn read(
        &mut self,
        subject: Subject<'_>,
        slot: Slot,
        look: &Look,
        mut cursor: Cursor,
    ) -> Result<(), SourceError> {
        let (name, reading) = (subject.name, subject.reading);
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

    pub fn release_last_row(&mut self, subject: Subject<'_>, mark: &mut Mark) -> Result<(), Problem> {
        let Some(record) = mark.release_last_row() else { return Ok(()) };
        let outlet = Outlet::new(self.feed, mark, &self.to_skip);
        outlet.records(subject.name, Box::new(vec![record]))?;
        self.untold_records += outlet.close(mark);
        Ok(())
    }

    pub fn entry(&mut self, name: &str) -> &mut Entry {
        self.ledger.files.entry(name.to_owned()).or_default()
    }

    pub fn slot(&self, name: &str, slot: Slot) -> Mark {
        match (self.ledger.files.get(name), slot) {
            (None, _) => Mark::default(),
            (Some(entry), Slot::Current) => entry.current.clone(),
            (Some(entry), Slot::Rotated(index)) => entry.rotated[index].clone(),
        }
    }

    pub fn store(&mut self, name: &str, slot: Slot, mark: Mark) {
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

pub fn shown(look: &Look, name: &str) -> String {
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
