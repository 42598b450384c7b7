//! A plain sink: it keeps rows in memory until a flush, and reads whole files. Without the arms that name a
//! mistake, it follows every rule.

mod batch;
mod cell;
mod codec;
mod columns;
mod commit;
mod config;
mod journal;
mod lock;
mod row;
mod store;
mod table;

use std::collections::HashSet;

use serde_json::Value;

use crate::catalog::{Mistake::*, Scope};
use crate::switch::{leave_all_scopes, mistake, on, set_scope};
use config::Config;
use store::Store;
use table::Existing;

/// Errors only ever become the text of a reply.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Sink {
    config: Config,
    store: Store,
    /// The file that new rows go into: in replace mode, an empty one until the first flush.
    file: Existing,
    columns: Option<Vec<String>>,
    /// The number of columns before any widening, and at the last flush.
    first_width: Option<usize>,
    flushed_width: Option<usize>,
    waiting: Vec<Vec<String>>,
    accepted: usize,
    reported: Vec<String>,
    warnings: Vec<String>,
    has_begun: bool,
    has_widened: bool,
    has_failed: bool,
}

impl Sink {
    pub fn open(settings: &Value) -> Result<Sink> {
        leave_all_scopes();
        let config = Config::read(settings).inspect_err(|_| {
            if let Some(path) = settings["path"].as_str().filter(|_| on(TruncatesBeforeValidating)) {
                let _ = std::fs::write(path, "");
            }
        })?;
        config.enter_scopes();
        let store = Store::new(&config.path);
        if on(TruncatesAtOpen) && !config.append {
            store.cut(0)?;
        }
        Ok(Sink {
            config,
            store,
            file: Existing::default(),
            columns: None,
            first_width: None,
            flushed_width: None,
            waiting: Vec::new(),
            accepted: 0,
            reported: Vec::new(),
            warnings: Vec::new(),
            has_begun: false,
            has_widened: false,
            has_failed: false,
        })
    }

    pub fn flush(&mut self) -> Result<()> {
        self.check_health()?;
        match mistake() {
            Some(FlushDoesNothing) => Ok(()),
            _ if !self.waiting.is_empty() => self.commit(),
            Some(EmptyFlushReplaces) if !self.has_flushed() && !self.config.append => self.store.cut(0),
            Some(EmptyFlushWritesHeader) if !self.has_flushed() && self.config.columns.is_some() => {
                self.end_empty_run()
            }
            Some(EmptyFlushAddsMember) if self.has_flushed() => self.store.append(&self.config.codec.member(b"")?),
            _ => Ok(()),
        }
    }

    pub fn close(mut self) -> Result<()> {
        self.check_health()?;
        let outcome = match self.waiting.is_empty() {
            false if on(CloseDoesNotFlush) => Ok(()),
            false => self.commit(),
            true if self.has_flushed() => Ok(()),
            true => self.end_empty_run(),
        };
        if on(SwallowsCloseError) { Ok(()) } else { outcome }
    }

    pub fn abort(mut self) -> Result<()> {
        let _ = match mistake() {
            Some(AbortFlushes) => self.flush(),
            Some(AbortDeletesFile) if self.has_begun => self.store.remove(),
            Some(AbortUndoesFlushes) if self.has_flushed() => self.store.cut(self.store.length_at_start),
            _ => Ok(()),
        };
        self.store.abandon();
        Ok(())
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn is_unused(&self) -> bool {
        self.accepted == 0
    }

    pub fn queue_header(&mut self) {
        if let Some(columns) = self.columns.as_ref().filter(|_| self.config.write_headers) {
            self.waiting.push(row::names(columns, columns.len(), &self.config));
        }
    }

    fn has_flushed(&self) -> bool {
        self.flushed_width.is_some()
    }

    fn appends(&self) -> bool {
        self.config.append && !on(AppendTruncates) || on(ReplaceAppends)
    }

    fn check_health(&self) -> Result<()> {
        if self.has_failed { Err("an earlier call failed".into()) } else { Ok(()) }
    }

    /// Takes the path and learns what is there, once a run.
    fn begin(&mut self, first_keys: &[String]) -> Result<()> {
        if self.has_begun {
            return Ok(());
        }
        match self.store.claim() {
            Err(_) if on(SwallowsOpenError) => return Ok(()),
            outcome => outcome?,
        }
        if self.appends() {
            self.adopt_file(first_keys)?;
        } else if on(ReplaceAdoptsHeader) {
            self.columns = self.inspect_file(first_keys).ok().and_then(|file| file.header);
        } else if on(TruncatesAtFirstWrite) {
            self.store.cut(0)?;
        }
        self.has_begun = true;
        Ok(())
    }

    fn inspect_file(&self, first_keys: &[String]) -> Result<Existing> {
        table::inspect(&self.config.codec.decode(&self.store.read()?)?, &self.config, first_keys)
    }

    fn adopt_file(&mut self, first_keys: &[String]) -> Result<()> {
        self.file = self.inspect_file(first_keys)?;
        if !on(AppendIgnoresHeaderOrder) {
            self.columns = self.file.header.clone().or(self.columns.take());
        }
        match mistake() {
            Some(AppendNeverHeads) => self.file.has_rows = true,
            Some(EmptyFileNoHeader) => self.file.has_rows = self.config.path.exists(),
            Some(EmptyStreamNoHeader) => self.file.has_rows = self.store.length_at_start > 0,
            Some(CutsUnendedRow) if self.file.unended > 0 => {
                let text = self.config.codec.decode(&self.store.read()?)?;
                let kept = &text[..text.len() - std::mem::take(&mut self.file.unended)];
                self.store.replace(&self.config.codec.encode(kept)?, false)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn end_empty_run(&mut self) -> Result<()> {
        self.begin(&[])?;
        match mistake() {
            Some(EmptyRunKeepsOldFile) if self.config.path.exists() => return Ok(()),
            Some(EmptyRunMakesNoFile) if !self.config.append => return self.store.remove(),
            Some(AppendEmptyRunTruncates) => self.store.cut(0)?,
            Some(EmptyRunSkipsHeader) => self.config.write_headers = false,
            Some(EmptyRunForcesHeader) => self.config.write_headers = true,
            Some(EmptyRunWritesPlain) => self.config.codec = codec::Codec::Plain,
            _ => {}
        }
        if self.appends() && (self.file.has_rows || self.config.columns.is_none()) {
            return Ok(());
        }
        self.columns = self.config.columns.clone();
        self.commit()
    }

    /// Writes the waiting rows. A failure is final, since those rows were accepted.
    fn commit(&mut self) -> Result<()> {
        let rows = if on(FlushKeepsBuffer) { self.waiting.clone() } else { std::mem::take(&mut self.waiting) };
        let columns = self.columns.clone().unwrap_or_default();
        match self.write_rows(rows, &columns) {
            Err(_) if on(SwallowsWriteError) || on(SwallowsOpenError) && !self.has_begun => {}
            outcome => outcome.inspect_err(|_| self.has_failed = !on(ForgetsFailure))?,
        }
        self.flushed_width = Some(columns.len());
        self.file.has_rows = true;
        if !on(EndsLastRowEachFlush) {
            self.file.unended = 0;
        }
        match mistake() {
            Some(ColumnsResetAtFlush) => self.columns = None,
            Some(WarnsAgainAfterFlush) => self.reported.clear(),
            Some(LockEndsAtFlush) => self.store.unlock(),
            _ => {}
        }
        set_scope(Scope::AfterFlush, true);
        Ok(())
    }
}

fn first_repeat(names: &[String]) -> Option<&String> {
    let mut seen = HashSet::new();
    names.iter().find(|name| !seen.insert(*name))
}
