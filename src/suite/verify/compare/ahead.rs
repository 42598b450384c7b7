//! Looks ahead on one side without losing the place.

use std::collections::VecDeque;

use crate::suite::verify::read::{Entry, Parser, Side, VerifyError};

/// How much of one side is held. A look past that reads the file a second time.
const MAX_HELD_BYTES: usize = 8 << 20;

pub struct Ahead<'s, S> {
    pub side: &'s mut S,
    pub held: VecDeque<Entry>,
    weight: usize,
    /// Nothing follows what is held.
    pub is_ended: bool,
}

/// How far a look has got.
pub struct Look<S> {
    index: usize,
    fork: Option<S>,
}

impl<'s, S: Side> Ahead<'s, S> {
    pub fn new(side: &'s mut S) -> Self {
        Self { side, held: VecDeque::new(), weight: 0, is_ended: false }
    }

    /// Holds this many entries, if there are as many and they fit.
    pub fn hold(&mut self, count: usize, parser: &mut Parser<'_>) -> Result<(), VerifyError> {
        while self.held.len() < count && !self.is_ended && (self.weight < MAX_HELD_BYTES || self.held.len() < 2) {
            match self.side.next_entry(parser)? {
                Some(entry) => {
                    self.weight += entry.weight();
                    self.held.push_back(entry);
                }
                None => self.is_ended = true,
            }
        }
        Ok(())
    }

    pub fn pop(&mut self, parser: &mut Parser<'_>) -> Result<Option<Entry>, VerifyError> {
        self.hold(1, parser)?;
        Ok(self.held.pop_front().inspect(|entry| self.weight -= entry.weight()))
    }

    /// The key of the look's next entry. `None` at the end or, unless it `goes_far`, at the end of what can be held.
    pub fn next_key(
        &mut self,
        look: &mut Look<S>,
        goes_far: bool,
        parser: &mut Parser<'_>,
        key: impl Fn(&Entry) -> u64,
    ) -> Result<Option<u64>, VerifyError> {
        look.index += 1;
        self.hold(look.index, parser)?;
        match self.held.get(look.index - 1) {
            Some(entry) => Ok(Some(key(entry))),
            None if self.is_ended || !goes_far => Ok(None),
            None => Ok(look.fork.get_or_insert_with(|| self.side.fork()).next_entry(parser)?.as_ref().map(key)),
        }
    }
}

impl<S> Look<S> {
    pub fn new() -> Self {
        Self { index: 0, fork: None }
    }
}
