//! Hands a file to the reader of its format.

use std::io::Read;

use serde_json::json;

use super::job::{Body, Job};
use super::json;
use super::options::{Format, ReadOptions};

use crate::Charset;
use crate::connectors::source::batch::Batch;
use crate::connectors::source::feed::Feed;
use crate::connectors::source::input::{self, Bytes};
use crate::connectors::source::{Problem, SourceError, csv};

/// Returns how many records there were. `format` is not `Auto`.
pub fn read(
    body: Body,
    name: &str,
    format: Format,
    options: &ReadOptions,
    feed: &dyn Feed,
) -> Result<u64, SourceError> {
    let job = &mut Job::new(name, format, options, feed);
    let has_pointer = options.json.pointer.as_ref().is_some_and(|pointer| !pointer.is_empty());
    match format {
        Format::Auto => Err(Problem::UnknownFormat)?,
        Format::JsonLines if has_pointer => json::read_document(job.stream(body)?, job)?,
        Format::JsonLines => json::read_lines(job.stream(body)?, job)?,
        Format::JsonArray => json::read_document(job.limited(body)?, job)?,
        Format::RawText => read_text(job.limited(body)?, job)?,
        Format::Csv => read_csv(job.stream(body)?, job)?,
        #[cfg(feature = "xml")]
        Format::Xml => super::xml::read(job.limited(body)?, job)?,
        #[cfg(feature = "excel")]
        Format::Xlsx => super::excel::read(job.seekable(body)?, job)?,
        #[cfg(feature = "avro")]
        Format::Avro => super::avro::read(job.limited_unless_plain(body)?, job)?,
        #[cfg(feature = "orc")]
        Format::Orc => super::orc::read(job.seekable(body)?, job)?,
        #[cfg(feature = "parquet")]
        Format::Parquet => super::parquet::read(job.seekable(body)?, job)?,
        #[allow(unreachable_patterns, reason = "every format may be built in")]
        missing => Err(Problem::NotBuiltIn(if missing == Format::Xlsx { "excel" } else { missing.name() }))?,
    }
    job.send_waiting()?;
    Ok(job.sent())
}

fn read_csv(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let mut reader = csv::Reader::open(bytes, job.name, &job.options.csv, job.options.row_limit())?;
    let columns = reader.names().cloned().collect();
    while let rows = reader.rows(job.batch_size())?
        && rows.count() > 0
    {
        job.send(rows)?;
    }
    job.send(reader.last_row()?)?;
    Ok(job.end_table(columns)?)
}

fn read_text(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let (mut text, _) = input::text(bytes, Charset::UTF_8)?;
    let mut content = Vec::new();
    text.read_to_end(&mut content)?;
    if job.options.format != Some(Format::RawText) && csv::is_table(&content, true) {
        return Err(Problem::TableAsText.into());
    }
    let content = String::from_utf8(content).map_err(|error| {
        let lines = memchr::memchr_iter(b'\n', &error.as_bytes()[..error.utf8_error().valid_up_to()]).count();
        Problem::NotUtf8("raw text").at(lines as u64 + 1)
    })?;
    let mut record = json!({ "path": job.name });
    record["content"] = content.into();
    Ok(job.push(record, 0)?)
}
