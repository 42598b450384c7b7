//! Decides what has become of a marked file. It gives no record, so a refusal here changes nothing.

use std::path::Path;
use std::time::Duration;

use super::cursor::{Cursor, dry_run};
use super::ledger::Mark;
use super::look::Look;
use super::reading::OnRewrite;
use super::search::Search;
use super::siblings;
use super::upgrade::upgrade;
use crate::connectors::source::{Problem, SourceError};

/// How coarse the times of files can be.
const CLOCK_TICK: Duration = Duration::from_millis(10);

const EDITED: &str = "it was edited or rewritten, and still has rows that were read";
const SAME_START: &str = "another file has taken its name, and starts with the rows of the one before";
const UNVERIFIABLE: &str = "sinkspec 0.2 left a bookmark that cannot tell which of its rows are new";

pub enum Change {
    /// It still starts with all that was read.
    Grown(Box<Cursor>),
    /// There is no file, and no trace of it.
    Missing,
    /// It has been emptied, and nothing says yet whether the old rows or new ones will come.
    Emptied,
    /// Another file has its name, or will have.
    Replaced(Box<Replacement>),
}

#[derive(Default)]
pub struct Replacement {
    /// The marked file, if it was found.
    pub old: Option<Look>,
    /// Files that had the name after it, and were rotated before any look saw them.
    pub unseen: Vec<Look>,
    /// The mark that each later file starts from.
    pub next: Mark,
    /// How many records at the start of the first of them were already given.
    pub given: u64,
}

pub struct Inquiry<'a> {
    pub search: Search<'a>,
    pub mark: &'a mut Mark,
    /// The file that has the name now.
    pub look: Option<&'a Look>,
}

impl Inquiry<'_> {
    pub fn change(mut self) -> Result<Change, SourceError> {
        if !self.is_same_file()
            && let Some(old) = self.search.renamed(self.mark)?
            && !is_backup(&old)
            && (self.mark.position.is_none() || !self.is_link())
        {
            return self.replacement(Some(old)).map(Change::from);
        }
        match self.look {
            None if self.mark.is_gone || self.mark.is_done => Ok(Change::Missing),
            None => self.rewritten(),
            Some(look) if !self.is_same_file() && self.was_gone_before(look) => Ok(Replacement::default().into()),
            Some(look) => self.continued(look),
        }
    }

    /// For a file that may just have grown.
    fn continued(&mut self, look: &Look) -> Result<Change, SourceError> {
        let subject = self.search.subject;
        upgrade(subject, look, self.mark)?;
        if self.mark.version_1.is_some() {
            return if self.mark.status == look.status { Ok(Cursor::End.into()) } else { self.rewritten() };
        }
        if self.mark.position.is_none() {
            let replacement = self.replacement(None)?;
            if replacement.old.is_some() {
                return Ok(replacement.into());
            }
        }
        let Some(cursor) = Cursor::open(subject, look, self.mark)? else { return self.rewritten() };
        let is_waiting = matches!(cursor, Cursor::Waiting);
        if is_waiting || self.mark.records == 0 || !self.may_be_new(look)? {
            return Ok(cursor.into());
        }
        match subject.reading.on_rewrite {
            OnRewrite::Refuse => Err(Problem::Rewritten(SAME_START).into()),
            OnRewrite::ReadRest => Ok(cursor.into()),
            OnRewrite::ReadAll => {
                let old = self.old_file()?;
                self.replacement(old).map(Change::from)
            }
        }
    }

    /// For a name whose file is missing, or no longer starts with what was read.
    fn rewritten(&mut self) -> Result<Change, SourceError> {
        let subject = self.search.subject;
        let old = self.old_file()?;
        if let Some(old) = &old {
            upgrade(subject, old, self.mark)?;
        }
        let replacement = self.replacement(old)?;
        let is_rotation = replacement.old.as_ref().is_some_and(|old| !is_backup(old));
        let successor = match replacement.unseen.first().or(self.look) {
            Some(successor) => successor,
            None => return Ok(if is_rotation { replacement.into() } else { Change::Missing }),
        };
        if subject.reading.on_rewrite == OnRewrite::ReadAll && successor.length() > 0 {
            return Ok(replacement.into());
        }
        let mut trial = replacement.next.clone();
        let has_repeat = dry_run(subject, successor, &mut trial, self.mark, subject.reading.settling_time)?;
        if trial.records == 0 && !is_rotation && replacement.unseen.is_empty() {
            return Ok(Change::Emptied);
        }
        // An edit keeps the header, and leaves no hole.
        let has_same_writer = is_rotation && (trial.start.lacks_header || trial.start.nuls > 0);
        let cause = match self.mark.version_1 {
            Some(_) => UNVERIFIABLE,
            None if has_repeat && !has_same_writer => EDITED,
            None => return Ok(replacement.into()),
        };
        if subject.reading.on_rewrite != OnRewrite::ReadRest {
            return Err(Problem::Rewritten(cause).into());
        }
        // A row that was held back comes again with the rest.
        self.mark.last_row = None;
        Ok(Replacement { old: None, given: self.mark.records, ..replacement }.into())
    }

    fn replacement(&mut self, mut old: Option<Look>) -> Result<Replacement, SourceError> {
        let mut unseen = self.search.later_files(self.mark, old.as_ref())?;
        let identity = self.mark.status.identity;
        let was_renamed =
            self.mark.awaits_file() || old.iter().chain(&unseen).any(|file| file.status.identity == identity);
        // A copy of the present file is an archive of it, and no rotation.
        if let (Some(look), Some(latest)) = (self.look, unseen.last())
            && !was_renamed
            && self.search.starts_with(look, latest)
        {
            let may_be_rotated =
                old.iter().chain(&unseen).filter_map(|file| file.path.as_deref()).any(siblings::is_compressed);
            match self.search.subject.reading.on_rewrite {
                OnRewrite::Refuse if may_be_rotated && !self.is_same_file() && self.has_rows(latest)? => {
                    return Err(Problem::Rewritten(SAME_START).into());
                }
                OnRewrite::ReadAll if may_be_rotated && !self.is_same_file() => {}
                _ => drop(unseen.pop()),
            }
        }
        if self.mark.position.is_none() {
            // So little was read that any of them may hold it, and the oldest does.
            unseen.extend(old);
            unseen.sort_by_key(|file| file.status.stamp.modified);
            old = (!unseen.is_empty()).then(|| unseen.remove(0));
        }
        let is_copy = |old: &Look| old.status.identity != identity && !is_backup(old);
        let was_truncated =
            old.as_ref().is_some_and(is_copy) && (self.is_same_file() || was_renamed || identity.is_none());
        let mut next = self.mark.successor(was_truncated);
        let times = old.iter().chain(&unseen).map(|file| file.status.stamp.modified);
        next.status.changed = times.fold(self.mark.status.changed, Ord::max);
        Ok(Replacement { old, unseen, next, given: 0 })
    }

    /// The marked file or a copy of it, where that does not prove a rotation.
    fn old_file(&mut self) -> Result<Option<Look>, SourceError> {
        if !self.is_same_file()
            && let Some(old) = self.search.renamed(self.mark)?
        {
            return Ok(Some(old));
        }
        self.search.copy(self.mark, self.look.is_some())
    }

    /// A link may be pointed at the next log, or at a newer copy of the same rows.
    fn is_link(&self) -> bool {
        Path::new(self.search.subject.name).is_symlink()
    }

    fn has_rows(&self, look: &Look) -> Result<bool, SourceError> {
        let mut trial = self.mark.successor(false);
        dry_run(self.search.subject, look, &mut trial, &Mark::default(), Duration::ZERO).map(|_| trial.records > 0)
    }

    fn is_same_file(&self) -> bool {
        self.look
            .is_some_and(|look| look.status.identity.is_some() && look.status.identity == self.mark.status.identity)
    }

    /// Whether the marked file had certainly left before this one came. A file that comes back unchanged is not new.
    fn was_gone_before(&self, look: &Look) -> bool {
        let mark = &self.mark;
        let was_cleared = mark.is_done && (mark.status.identity.is_some() || mark.position.is_none());
        (was_cleared || mark.is_gone) && look.status.stamp != mark.status.stamp
    }

    /// Whether there are signs that a file which starts with all that was read has not just grown. Another inode is
    /// none, since rsync and editors rename a newer copy over a file.
    fn may_be_new(&mut self, look: &Look) -> Result<bool, SourceError> {
        if self.is_same_file() {
            return self.was_truncated(look);
        }
        let (now, then) = (look.status.stamp, self.mark.status.stamp);
        if now.bytes != then.bytes && self.was_deleted_first(look) {
            return Ok(true);
        }
        Ok(now != then && self.search.is_in_same_folder(self.mark) && self.old_file()?.is_some())
    }

    /// A backup is the start of its file. A copy that goes on differently was made before a truncation.
    fn was_truncated(&mut self, look: &Look) -> Result<bool, SourceError> {
        for copy in self.search.later_files(self.mark, None)? {
            if self.search.holds(&copy, self.mark)? && !self.search.starts_with(look, &copy) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the marked file seems to have been deleted before `look` was made, and not replaced by a rename.
    fn was_deleted_first(&self, look: &Look) -> bool {
        let Some((now, then)) = look.status.identity.zip(self.mark.status.identity) else { return false };
        let has_freed_inode = now.inode == then.inode;
        // A follower still has the old file open, and deleting a file is its last change.
        let is_born_later =
            self.search.held.as_ref().is_some_and(|old| old.is_deleted && now.born > Some(old.status.changed));
        // If the folder last changed when the file was born, and the file later, no rename has brought it here.
        let folder_time = siblings::folder_time(Path::new(self.search.subject.name));
        let was_made_in_place = now.born.zip(folder_time).is_some_and(|(born, folder_time)| {
            born.abs_diff(folder_time) < CLOCK_TICK && look.status.changed > folder_time + CLOCK_TICK
        });
        has_freed_inode
            || is_born_later
            || was_made_in_place && !self.is_link() && self.search.is_in_same_folder(self.mark)
    }
}

fn is_backup(file: &Look) -> bool {
    file.path.as_deref().is_some_and(siblings::is_backup)
}

impl From<Cursor> for Change {
    fn from(cursor: Cursor) -> Self {
        Self::Grown(Box::new(cursor))
    }
}

impl From<Replacement> for Change {
    fn from(replacement: Replacement) -> Self {
        Self::Replaced(Box::new(replacement))
    }
}
