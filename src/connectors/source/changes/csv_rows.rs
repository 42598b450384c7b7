//! Reads on in a CSV file. A last row with no line ending is held in the mark until it is known to be whole.

use serde_json::Value;

use super::heading::{self, FirstRow};
use super::ledger::{Heading, LastRow, Mark};
use super::look::Look;
use super::outlet::Outlet;
use super::reading::{OnRewrite, Subject};
use crate::connectors::source::batch::Batch;
use crate::connectors::source::csv::Reader;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Problem, SourceError, or_unlimited};

/// Opens a file of which no whole row has been read, and notes its heading. `None` if it is too early to tell that.
pub fn begin(subject: Subject<'_>, look: &Look, mark: &mut Mark) -> Result<Option<Reader>, SourceError> {
    let (options, nuls) = (&subject.reading.options.csv, mark.start.nuls);
    if let Some(before) = &mark.predecessor
        && options.has_headers
    {
        match heading::first_row(subject, look, nuls, before)? {
            FirstRow::Unfinished => return Ok(None),
            FirstRow::Header => mark.start.lacks_header = false,
            FirstRow::Data => {
                mark.start.lacks_header = true;
                mark.heading.clone_from(&before.heading);
                return open(subject, look, mark).map(Some);
            }
        }
    }
    let is_renamed = options.columns.is_some() && options.has_headers;
    let cells = if is_renamed { heading::cells(subject, look, nuls) } else { None };
    let reader = open(subject, look, mark)?;
    mark.heading = Some(Heading { names: reader.names().cloned().collect(), cells, delimiter: reader.delimiter() });
    Ok(Some(reader))
}

pub fn open(subject: Subject<'_>, look: &Look, mark: &Mark) -> Result<Reader, SourceError> {
    let options = &subject.reading.options.csv;
    let reader = match &mark.heading {
        Some(known) if mark.start.lacks_header => {
            heading::open(subject, look, mark.start.nuls, &heading::options_without(known, options))?
        }
        _ => heading::open(subject, look, mark.start.nuls, options)?,
    };
    Ok(reader)
}

/// Sends up to `limit` whole rows, and says whether more may follow.
pub fn send_rows(
    subject: Subject<'_>,
    reader: &mut Reader,
    mark: &mut Mark,
    outlet: &Outlet<'_>,
    limit: usize,
) -> Result<bool, SourceError> {
    let batch_size = or_unlimited(subject.reading.options.batch_size);
    let (mut has_more, mut has_row) = (true, mark.position.is_some());
    while has_more && outlet.sent() < limit {
        let count = if mark.last_row.is_some() { 1 } else { batch_size.min(limit - outlet.sent()) };
        let rows = reader.rows(count)?;
        if !has_row && rows.count() == 0 {
            return Ok(false);
        }
        if outlet.sent() == 0 {
            subject.reading.source.check_columns(reader.names().cloned().collect())?;
        }
        let batch = subject.reading.source.records_of(subject.name, rows)?;
        has_more = batch.count() > 0;
        if has_more && mark.last_row.is_some() {
            replace_last_row(subject, mark, outlet, batch.into_values()?.remove(0))?;
        } else {
            outlet.records(subject.name, batch)?;
        }
        has_row = true;
    }
    mark.position = Some(reader.position());
    Ok(has_more)
}

/// Sends or holds the row that has no line ending, and says whether the file has been read to its end.
pub fn end(
    subject: Subject<'_>,
    reader: &mut Reader,
    mark: &mut Mark,
    outlet: &Outlet<'_>,
    is_final: &dyn Fn(bool) -> std::io::Result<bool>,
) -> Result<bool, SourceError> {
    let (may_mend, is_cut_off) = (reader.may_be_unfinished(), !reader.has_whole_text());
    let last = reader.last_row().and_then(|rows| subject.reading.source.records_of(subject.name, rows)?.into_values());
    let record = match last.map(|mut records| records.pop()) {
        Ok(None) => return Ok(true),
        Err(error) if !may_mend || is_final(is_cut_off)? => return Err(error),
        Err(_) => return Ok(false),
        Ok(Some(record)) => record,
    };
    subject.reading.source.check_columns(reader.names().cloned().collect())?;
    let is_given = mark.last_row.as_ref().is_some_and(|row| row.is_sent && row.record == record);
    if is_given || is_final(is_cut_off)? {
        replace_last_row(subject, mark, outlet, record.clone())?;
        mark.last_row = Some(LastRow { record, is_sent: true });
        return Ok(true);
    }
    if mark.last_row.as_ref().is_none_or(|held| !held.is_sent && may_grow_into(&held.record, &record)) {
        mark.last_row = Some(LastRow { record, is_sent: false });
    } else if let Some(held) = mark.release_last_row() {
        outlet.records(subject.name, Box::new(vec![held]))?;
        mark.last_row = Some(LastRow { record, is_sent: false });
    }
    Ok(false)
}

/// Sends the record that now stands where an earlier look saw a row with no line ending.
fn replace_last_row(
    subject: Subject<'_>,
    mark: &mut Mark,
    outlet: &Outlet<'_>,
    record: Value,
) -> Result<(), SourceError> {
    let records = match mark.last_row.take() {
        Some(given) if given.is_sent && given.record == record => return Ok(()),
        Some(given) if given.is_sent && may_grow_into(&given.record, &record) => match subject.reading.on_rewrite {
            OnRewrite::Refuse => return Err(Problem::LastRowGrew.into()),
            OnRewrite::ReadAll => vec![record],
            OnRewrite::ReadRest => return Ok(()),
        },
        Some(held) if !held.is_sent && !may_grow_into(&held.record, &record) => vec![held.record, record],
        _ => vec![record],
    };
    Ok(outlet.records(subject.name, Box::new(records))?)
}

/// Whether `record` can be `earlier` with more text at its end. If not, the file was replaced.
fn may_grow_into(earlier: &Value, record: &Value) -> bool {
    let mut fields = earlier.as_object().into_iter().flatten();
    fields.all(|(name, value)| match (value.as_str(), record[name].as_str()) {
        (Some(before), Some(now)) => now.starts_with(before),
        _ => record.get(name).is_some(),
    })
}
