//! What has been sent and confirmed in one run, across the target's restarts.

use std::io::BufRead;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use super::{
    announcer::Announcer,
    backlog::Backlog,
    config::{FlushOn, SingerSinkConfig, WriteMode},
    error::SingerError,
    message::{Checkpoint, Message},
    target::Target,
};

/// About how much of a batch is encoded ahead of the target's reading.
const CHUNK_BYTES: usize = 64 * 1024;

pub(super) struct Run {
    config: SingerSinkConfig,
    /// The table version, under overwrite.
    version: Option<u64>,
    is_activated: bool,
    announcer: Announcer,
    target: Option<Target>,
    backlog: Option<Backlog>,
    unconfirmed: usize,
    started: Duration,
    checkpoints: u64,
    /// The failure that took the unconfirmed records with it.
    lost: Option<String>,
    finished: bool,
}

impl Run {
    pub fn new(config: SingerSinkConfig) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let version = config.activate_version.unwrap_or(started.as_millis() as u64);
        Self {
            version: (config.write_mode == WriteMode::Overwrite).then_some(version),
            config,
            is_activated: false,
            announcer: Announcer::default(),
            target: None,
            backlog: None,
            unconfirmed: 0,
            started,
            checkpoints: 0,
            lost: None,
            finished: false,
        }
    }

    #[cfg(feature = "suite")]
    pub fn prepare_with(&mut self, prepare: super::target::Prepare) {
        self.announcer.prepare_command = Some(prepare);
    }

    pub async fn write(&mut self, records: &[Value]) -> Result<(), SingerError> {
        if self.finished {
            return Err(SingerError::Finished);
        }
        self.catch_up().await?;
        self.check_batch(records)?;
        if records.is_empty() {
            return Ok(());
        }
        if self.config.schema.is_none() {
            records.iter().for_each(|record| self.announcer.widen(record));
        }
        if !self.announcer.has_schema(&self.config) {
            return Err(SingerError::NoFields);
        }
        let taken = match self.config.backlog_memory {
            Some(memory_bytes) => self.keep_back(records, memory_bytes),
            None => self.send_records(records).await,
        };
        self.note(taken)
    }

    /// Sends the records that were kept back, under the schema that fits them all. Cancelling it ends the run.
    pub async fn send_backlog(&mut self) -> Result<(), SingerError> {
        self.catch_up().await?;
        let Some(backlog) = self.backlog.take() else { return Ok(()) };
        self.lost = Some("the run was stopped".into());
        let sent = self.send_text(backlog).await;
        self.lost = None;
        self.note(sent)
    }

    pub async fn flush(&mut self) -> Result<(), SingerError> {
        self.send_backlog().await?;
        if self.unconfirmed == 0 {
            return Ok(());
        }
        if self.config.activates_on_flush && self.activate().await? {
            // Under `flush_on: state` too, since the caller is about to take the table for replaced.
            return self.close().await;
        }
        self.confirm().await
    }

    pub async fn finish(&mut self) -> Result<(), SingerError> {
        if self.finished {
            return Ok(());
        }
        self.send_backlog().await?;
        self.activate().await?;
        self.confirm().await?;
        match self.close().await {
            Err(error) if !self.announcer.has_schema(&self.config) => Err(SingerError::EmptyOverwrite(error.into())),
            closed => closed,
        }?;
        self.finished = true;
        Ok(())
    }

    /// Queues ACTIVATE_VERSION, and says whether it was due.
    ///
    /// It goes to the process that has the records. A target that is started again may begin by emptying its output.
    async fn activate(&mut self) -> Result<bool, SingerError> {
        let (Some(version), false) = (self.version, self.is_activated) else { return Ok(false) };
        if self.config.flush_on == FlushOn::State {
            // Here the old rows can wait until the new ones are safe.
            self.confirm().await?;
        }
        let target = self.announcer.prepare(&mut self.target, &self.config)?;
        target.queue(&Message::ActivateVersion { stream: self.config.stream(), version })?;
        self.is_activated = true;
        Ok(true)
    }

    async fn confirm(&mut self) -> Result<(), SingerError> {
        if self.unconfirmed == 0 {
            return Ok(());
        }
        match self.config.flush_on {
            FlushOn::Exit => self.close().await,
            FlushOn::State => {
                let echoed = self.checkpoint(self.config.timeout()).await?;
                match &mut self.target {
                    Some(target) if !echoed => {
                        let error = target.timed_out("echo the STATE").await;
                        self.note(Err(error))
                    }
                    _ => Ok(()),
                }
            }
        }
    }

    /// Sends a STATE, and says whether it was echoed within `patience`.
    pub async fn checkpoint(&mut self, patience: Duration) -> Result<bool, SingerError> {
        self.catch_up().await?;
        let Some(target) = &mut self.target else {
            return Ok(true);
        };
        self.checkpoints += 1;
        let checkpoint = Checkpoint {
            stream: self.config.stream().to_owned(),
            token: format!("{}-{}", self.started.as_nanos(), self.checkpoints),
        };
        let echoed = target.echoes(checkpoint, patience).await;
        if let Ok(true) = echoed {
            self.unconfirmed = 0;
        }
        self.note(echoed)
    }

    pub async fn kill(&mut self) {
        if let Some(target) = &mut self.target {
            target.kill().await;
        }
    }

    /// Deals with what happened since the last call: a loss, a cancelled flush, a death.
    async fn catch_up(&mut self) -> Result<(), SingerError> {
        if let Some(cause) = &self.lost {
            return Err(SingerError::Lost { records: self.unconfirmed, cause: cause.clone() });
        }
        let alive = match &mut self.target {
            None => return Ok(()),
            Some(target) if target.is_closing() => return self.close().await,
            Some(target) => target.check_alive().await,
        };
        match self.note(alive) {
            Err(error) if self.lost.is_none() => {
                tracing::warn!("no record is lost, but {error}");
                Ok(())
            }
            alive => alive,
        }
    }

    fn check_batch(&self, records: &[Value]) -> Result<(), SingerError> {
        let upsert = self.config.write_mode == WriteMode::Upsert;
        for (record, position) in records.iter().zip(1..) {
            if !record.is_object() {
                return Err(SingerError::NotAnObject { position });
            }
            if upsert && let Some(column) = self.config.key.iter().find(|key| record[key].is_null()) {
                return Err(SingerError::MissingKey { position, column: column.clone() });
            }
        }
        Ok(())
    }

    async fn send_records(&mut self, records: &[Value]) -> Result<(), SingerError> {
        let target = self.announcer.prepare(&mut self.target, &self.config)?;
        for record in records {
            if target.queued_bytes() >= CHUNK_BYTES {
                target.send().await?;
            }
            let (stream, version) = (self.config.stream(), self.version);
            target.queue(&Message::Record { stream, record, version })?;
            self.unconfirmed += 1;
        }
        target.send().await
    }

    fn keep_back(&mut self, records: &[Value], memory_bytes: usize) -> Result<(), SingerError> {
        let backlog = self.backlog.get_or_insert_with(|| Backlog::new(memory_bytes));
        self.unconfirmed += records.len();
        let (stream, version) = (self.config.stream(), self.version);
        let add = |record| backlog.add(&Message::Record { stream, record, version });
        records.iter().try_for_each(add).map_err(SingerError::Backlog)
    }

    async fn send_text(&mut self, backlog: Backlog) -> Result<(), SingerError> {
        let mut text = backlog.into_text().map_err(SingerError::Backlog)?;
        let target = self.announcer.prepare(&mut self.target, &self.config)?;
        while let bytes @ [_, ..] = text.fill_buf().map_err(SingerError::Backlog)? {
            let count = bytes.len();
            target.queue_text(bytes);
            text.consume(count);
            target.send().await?;
        }
        Ok(())
    }

    async fn close(&mut self) -> Result<(), SingerError> {
        if let Some(target) = &mut self.target {
            let closed = target.close().await;
            self.note(closed)?;
            self.target = None;
            self.unconfirmed = 0;
        }
        Ok(())
    }

    /// Gives up a target that has failed, and the run too if it held unconfirmed records.
    fn note<T>(&mut self, outcome: Result<T, SingerError>) -> Result<T, SingerError> {
        if let Err(error) = &outcome {
            self.target = None;
            // The target may not have seen the message, and a second one does no harm.
            self.is_activated = false;
            if self.unconfirmed > 0 {
                self.lost = Some(error.to_string());
            }
        }
        outcome
    }
}
