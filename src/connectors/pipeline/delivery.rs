//! Moves a source's pages into a sink, and commits them at each bookmark.

use std::path::Path;

use faucet_core::{CancellationToken, FaucetError};
use indexmap::IndexSet;
use serde_json::Value;

use super::error::RunError;
use super::held_parts::HeldParts;
use super::pages::{Page, Pages};
use super::sinks::SinkConfig;
use super::state::State;
use super::stdout;
use super::target::Target;
use crate::connectors::output::with_header;
use crate::connectors::source::feed::{self, Item};
use crate::file::held::Hold;

/// What makes flushed rows final.
pub enum Commits {
    /// The sink's own flush.
    ByFlush,
    /// The end of the run, for rolling parts with no bookmark.
    AtEnd(HeldParts),
    /// Each full part, for rolling parts from a pipe, whose rows could not be read again.
    ByPart {
        parts: HeldParts,
        records_in_part: usize,
    },
    WithBookmark(Box<State>),
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum End {
    Complete,
    Stopped,
}

pub struct Delivery<'a> {
    config: &'a SinkConfig,
    commits: &'a mut Commits,
    /// How many records the sink has accepted.
    accepted: usize,
    /// How many of them are in the output for good.
    pub committed: usize,
    /// Those of the tables with no rows.
    columns: IndexSet<String>,
}

impl Commits {
    pub fn hold(&self) -> Option<&Hold> {
        match self {
            Self::ByFlush => None,
            Self::AtEnd(parts) | Self::ByPart { parts, .. } => Some(&parts.hold),
            Self::WithBookmark(state) => Some(&state.hold),
        }
    }

    /// Removes what a failed or stopped run still holds. Its sink must have been dropped.
    pub fn discard_rest(&mut self) -> Result<(), RunError> {
        match self {
            Self::ByFlush => Ok(()),
            Self::AtEnd(parts) | Self::ByPart { parts, .. } => parts.discard(),
            Self::WithBookmark(state) => state.recover(),
        }
    }
}

impl<'a> Delivery<'a> {
    pub fn new(config: &'a SinkConfig, commits: &'a mut Commits) -> Self {
        Self { config, commits, accepted: 0, committed: 0, columns: IndexSet::new() }
    }

    pub async fn run(&mut self, pages: Pages, sink: &dyn Target, cancel: &CancellationToken) -> Result<End, RunError> {
        let end = self.deliver(pages, sink, cancel).await;
        // Printed rows cannot be taken back, so the rest of those that were accepted follow them.
        if self.config.is_stdout() && self.committed < self.accepted && sink.flush().await.is_ok() {
            self.committed = self.accepted;
        }
        end
    }

    async fn deliver(
        &mut self,
        mut pages: Pages,
        sink: &dyn Target,
        cancel: &CancellationToken,
    ) -> Result<End, RunError> {
        while !cancel.is_cancelled()
            && let Some(next) = cancel.run_until_cancelled(feed::next(&mut pages)).await
        {
            let next = next.map_err(FaucetError::from)?;
            if matches!(next, Some(Item::Bookmark(..)) | None) {
                let Some(sent) = cancel.run_until_cancelled(sink.send_backlog()).await else { break };
                sent?;
            }
            match next {
                Some(Item::Records(page)) => self.write(page, sink).await?,
                Some(Item::EmptyTable(columns)) => self.columns.extend(columns),
                Some(Item::Bookmark(bookmark, is_safe)) => {
                    if !self.has_yet_to_replace() {
                        sink.flush().await?;
                        self.commit(Some(bookmark))?;
                    }
                    let _nobody_waits = is_safe.send(());
                }
                None if cancel.is_cancelled() => break,
                None => return self.finish(sink).await.map(|()| End::Complete),
            }
        }
        Ok(End::Stopped)
    }

    async fn write(&mut self, page: Page, sink: &dyn Target) -> Result<(), RunError> {
        self.accepted += match page {
            Page::Values(records) => sink.write_batch(&feed::adopted(records)).await?,
            Page::JsonLines(lines) => sink.write_lines(lines).await?,
        };
        if let Commits::ByPart { parts, records_in_part } = &self.commits {
            parts.release()?;
            self.committed = self.accepted - (self.accepted - self.committed) % records_in_part;
        }
        Ok(())
    }

    async fn finish(&mut self, sink: &dyn Target) -> Result<(), RunError> {
        // A source with a bookmark gives no record while its files settle, which does not make them empty.
        if matches!(self.commits, Commits::WithBookmark(_)) && self.has_yet_to_replace() {
            return Ok(());
        }
        match self.config {
            SinkConfig::Csv(config) if self.has_yet_to_replace() => {
                let config = SinkConfig::Csv(with_header(config.clone(), self.columns.drain(..).collect()));
                config.build().map_err(FaucetError::Custom)?.end_run().await?;
            }
            _ => sink.end_run().await?,
        }
        self.commit(None)
    }

    /// Until then no bookmark may be stored, or the next run would add to the old output.
    fn has_yet_to_replace(&self) -> bool {
        self.config.replaces() && self.accepted == 0
    }

    fn commit(&mut self, bookmark: Option<Value>) -> Result<(), RunError> {
        match &mut self.commits {
            Commits::ByFlush => {}
            Commits::AtEnd(parts) | Commits::ByPart { parts, .. } => parts.release()?,
            Commits::WithBookmark(state) => {
                if self.config.is_stdout() {
                    stdout::sync().map_err(RunError::output(Path::new("stdout")))?;
                }
                state.commit(bookmark)?;
            }
        }
        self.committed = self.accepted;
        Ok(())
    }
}
