//! Accepting or refusing a batch.

use std::sync::{LazyLock, Mutex};

use serde_json::Value;

use super::columns::{self, Record};
use super::config::Policy;
use super::{Result, Sink, row};
use crate::catalog::{Mistake::*, Scope};
use crate::switch::{mistake, on, set_scope};

impl Sink {
    pub fn write(&mut self, batch: &[Value]) -> Result<usize> {
        self.check_health()?;
        if batch.is_empty() {
            match mistake() {
                Some(EmptyBatchRefused) => return Err("the batch is empty".into()),
                Some(EmptyBatchFixesColumns) => self.columns = self.columns.take().or(Some(Vec::new())),
                Some(EmptyBatchCreatesFile) => self.store.open_to_append().map(drop)?,
                _ => {}
            }
            return Ok(0);
        }
        set_scope(Scope::LargeBatch, batch.len() > 1000);
        set_scope(Scope::LaterBatch, !self.is_unused());
        if let Err(refusal) = self.accept(batch) {
            match mistake() {
                Some(RefusalDropsPending) => self.waiting.clear(),
                Some(RefusalPoisons) => self.has_failed = true,
                Some(RefusalKeepsEarlierRecords) => {
                    let _ = batch.chunks(1).try_for_each(|record| self.accept(record));
                }
                _ => {}
            }
            return Err(refusal);
        }
        let is_first = self.is_unused();
        self.accepted += batch.len();
        match mistake() {
            Some(CountsRunningTotal) => return Ok(self.accepted),
            Some(CountsHeader) if is_first && self.config.write_headers => return Ok(batch.len() + 1),
            Some(BatchSizeFlushes) if (1..=self.waiting.len()).contains(&self.config.batch_size) => self.flush()?,
            Some(SpillReplacesEarly)
                if self.waiting.iter().flatten().map(|f| f.len() + 1).sum::<usize>() > 64 << 10 =>
            {
                self.flush()?
            }
            Some(MemberPerBatch) => self.flush()?,
            _ => {}
        }
        Ok(batch.len())
    }

    fn accept(&mut self, batch: &[Value]) -> Result<()> {
        let records = objects(batch);
        if records.is_err()
            && (self.columns.is_some() && on(RefusalWidens) || self.is_unused() && on(RefusalKeepsColumns))
        {
            let records: Vec<_> = batch.iter().filter_map(Value::as_object).collect();
            let known = self.columns.get_or_insert_default();
            known.extend(columns::late(known, &records));
        }
        let records = records?;
        self.begin(&columns::late(&[], &records))?;
        let mut names = self.columns.clone().unwrap_or_else(|| columns::first(&records, &self.config));
        let settled_width = names.len();
        let late = columns::late(&names, &records);
        match self.config.policy {
            _ if late.is_empty() => {}
            Policy::Widen if on(WarnsOfKeptField) => {
                self.warn(&late);
                names.extend(late);
            }
            Policy::Widen => names.extend(late),
            Policy::Warn => self.warn(&late),
            Policy::Error => self.refuse(late)?,
        }
        if names.is_empty() && !on(AcceptsNoColumns) {
            return Err("there is no column".into());
        }
        self.first_width.get_or_insert(settled_width);
        if on(HeaderEachBatch) && !self.is_unused() {
            self.queue_header();
        }
        let rows = self.rows(records, &names);
        let position = if on(ReversesBatches) { 0 } else { self.waiting.len() };
        self.waiting.splice(position..position, rows);
        self.columns = Some(names);
        Ok(())
    }

    fn refuse(&mut self, late: Vec<String>) -> Result<()> {
        match mistake() {
            Some(ErrorPolicyDrops) => Ok(()),
            Some(RefusesLateFieldOnce) if late.iter().all(|name| self.reported.contains(name)) => Ok(()),
            Some(ErrorNamesNothing) => Err("?".into()),
            _ => {
                let message = format!("late: {}", late.join(", "));
                self.reported.extend(late);
                Err(message.into())
            }
        }
    }

    fn warn(&mut self, late: &[String]) {
        static EVER_REPORTED: Mutex<Vec<String>> = Mutex::new(Vec::new());
        let mut ever_reported = EVER_REPORTED.lock().expect("there is one thread");
        let reported = if on(WarnsOncePerProcess) { &mut *ever_reported } else { &mut self.reported };
        let mut new: Vec<_> =
            late.iter().filter(|name| on(WarnsEveryBatch) || !reported.contains(name)).cloned().collect();
        reported.extend(new.clone());
        if on(WarningNamesFirstOnly) {
            new.truncate(1);
        }
        if !new.is_empty() && !on(LateSilentlyDropped) {
            self.warnings.push(format!("late: {}", new.join(", ")));
        }
    }

    fn rows(&self, mut records: Vec<&Record>, names: &[String]) -> Vec<Vec<String>> {
        let size = self.config.batch_size;
        match mistake() {
            Some(BatchSizeTruncates) if size > 0 => records.truncate(size),
            Some(BatchSizeZeroWritesNothing) if size == 0 => records.clear(),
            Some(BatchSizeDropsRemainder) if (1..records.len()).contains(&size) => {
                records.truncate(records.len() / size * size)
            }
            Some(CutsBatchAt10000) => records.truncate(10_000),
            Some(DropsRepeatedRows) => records.dedup(),
            Some(SkipsEmptyRecords) => records.retain(|record| !record.is_empty()),
            Some(SkipsAllNullRecords) => records.retain(|r| r.is_empty() || !r.values().all(Value::is_null)),
            Some(WarnDropsRecord) => records.retain(|record| record.keys().all(|key| names.contains(key))),
            _ => {}
        }
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in records {
            let fields = columns::place(record, names).into_iter().enumerate().map(|(index, value)| match value {
                Some(value) if on(LoneNullBare) && names.len() == 1 && *value == "" => "\"\"".into(),
                Some(value) => row::field(value, &self.config),
                None if on(MissingRepeatsLastRow) => rows.last().map(|last| last[index].clone()).unwrap_or_default(),
                None => String::new(),
            });
            let fields: Vec<_> = fields.collect();
            if !(on(SkipsRowLikeHeader) && fields == names) {
                rows.push(fields);
            }
        }
        rows
    }
}

fn objects(batch: &[Value]) -> Result<Vec<&Record>> {
    static EMPTY: LazyLock<Record> = LazyLock::new(Record::new);
    let records = batch.iter().filter(|value| value.is_object() || !on(SkipsNonObjects));
    let records = records.map(|value| match (value, mistake()) {
        (Value::Object(record), _) => Ok(record),
        (Value::Null, Some(NullRecordIsEmpty)) | (Value::Array(_), Some(ArrayRecordIsEmpty)) => Ok(&*EMPTY),
        _ => Err("a record is not an object".into()),
    });
    records.collect()
}
