//! Avro object container files.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read};

use apache_avro::schema::{NamesRef, ResolvedSchema};
use apache_avro::schema_compatibility::SchemaCompatibility;
use apache_avro::types::Value as Avro;
use apache_avro::{BigDecimal, Reader, Schema};
use chrono::{DateTime, NaiveTime, SecondsFormat, TimeDelta, Utc};
use serde_json::{Value, json};

use super::json::Lines;
use super::{Job, scalar};
use crate::common::json_text::write_json;
use crate::connectors::source::input::Bytes;
use crate::connectors::source::{Problem, SourceError};

const MARKER_BYTES: usize = 16;
/// Each place of a scale is a digit to print.
const MAX_SCALE: usize = 1000;

/// The library takes an empty block, or a file cut inside a block's count, for the end. A whole file
/// ends with the marker that ends its header, so this keeps the last bytes read.
struct Tracked {
    bytes: BufReader<Bytes>,
    last: Vec<u8>,
    failure: Option<io::Error>,
}

struct Shared<'a>(&'a RefCell<Tracked>);

impl Read for Shared<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let tracked = &mut *self.0.borrow_mut();
        let count = tracked.bytes.read(buffer).map_err(|error| tracked.failure.insert(error).kind())?;
        tracked.last.extend_from_slice(&buffer[count.saturating_sub(MARKER_BYTES)..count]);
        tracked.last.drain(..tracked.last.len().saturating_sub(MARKER_BYTES));
        Ok(count)
    }
}

pub fn read(bytes: Bytes, job: &mut Job<'_>) -> Result<(), SourceError> {
    let file =
        RefCell::new(Tracked { bytes: BufReader::with_capacity(64 << 10, bytes), last: Vec::new(), failure: None });
    let result = read_records(&file, job);
    Ok(file.into_inner().failure.map_or(result, |error| Err(error.into()))?)
}

fn read_records(file: &RefCell<Tracked>, job: &mut Job<'_>) -> Result<(), Problem> {
    let malformed = Problem::malformed("Avro");
    let bad_schema = |error: &dyn std::fmt::Display| Problem::Config(format!("`avro.schema` does not fit: {error}"));
    let given = job.options.avro.schema.as_ref().map(|schema| Schema::parse_str(&schema.to_string())).transpose();
    let given = given.map_err(|error| bad_schema(&error))?;
    let mut reader = Reader::builder(Shared(file)).maybe_reader_schema(given.as_ref()).build().map_err(&malformed)?;
    let schema = given.clone().unwrap_or_else(|| reader.writer_schema().clone());
    if given.is_some() {
        // Resolving each value alone would narrow a number, or misplace a decimal point.
        SchemaCompatibility::can_read(reader.writer_schema(), &schema).map_err(|error| bad_schema(&error))?;
    }
    let (marker, resolved) = (file.borrow().last.clone(), ResolvedSchema::new(&schema).map_err(&malformed)?);
    let (names, mut lines) = (resolved.get_names(), Lines::default());
    loop {
        for record in &mut reader {
            write(&mut lines.text, record.map_err(&malformed)?, &schema, names)?;
            job.check_decoded("a page of its records", lines.text.len() as u64)?;
            lines.end_record(None, job)?;
        }
        let mut file = file.borrow_mut();
        if file.bytes.fill_buf()?.is_empty() {
            return if file.last == marker {
                job.send(lines)
            } else {
                Err(Problem::malformed("Avro")("it is cut off"))
            };
        }
    }
}

/// As JSON text, which another thread parses. The schema is needed for the scale of decimals.
fn write(out: &mut Vec<u8>, value: Avro, schema: &Schema, names: &NamesRef<'_>) -> Result<(), Problem> {
    let mismatch = || Problem::malformed("Avro")("a value does not fit its type");
    let schema = if let Schema::Ref { name } = schema { *names.get(name).ok_or_else(mismatch)? } else { schema };
    match (value, schema) {
        (Avro::Union(index, value), Schema::Union(union)) => {
            write(out, *value, union.variants().get(index as usize).ok_or_else(mismatch)?, names)
        }
        (Avro::Array(items), Schema::Array(array)) => {
            write_all(out, *b"[]", items.into_iter().map(|item| (None, item, &*array.items)), names)
        }
        (Avro::Record(fields), Schema::Record(record)) => {
            let fields = fields.into_iter().zip(&record.fields);
            write_all(out, *b"{}", fields.map(|((name, value), field)| (Some(name), value, &field.schema)), names)
        }
        (Avro::Map(entries), Schema::Map(map)) => {
            // The library forgets their order.
            let sorted: std::collections::BTreeMap<_, _> = entries.into_iter().collect();
            write_all(out, *b"{}", sorted.into_iter().map(|(name, value)| (Some(name), value, &*map.types)), names)
        }
        (Avro::Decimal(digits), Schema::Decimal(kind)) if kind.scale <= MAX_SCALE => {
            write_json(out, &BigDecimal::new(digits.into(), kind.scale as i64).to_plain_string());
            Ok(())
        }
        (value, _) => simple(value).map(|value| write_json(out, &value)).ok_or_else(mismatch),
    }
}

fn write_all<'a>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    members: impl Iterator<Item = (Option<String>, Avro, &'a Schema)>,
    names: &NamesRef<'_>,
) -> Result<(), Problem> {
    out.push(open);
    for (index, (name, value, schema)) in members.enumerate() {
        out.extend((index > 0).then_some(b','));
        if let Some(name) = name {
            write_json(out, &name);
            out.push(b':');
        }
        write(out, value, schema, names)?;
    }
    out.push(close);
    Ok(())
}

fn simple(value: Avro) -> Option<Value> {
    let instant = |time: DateTime<Utc>| time.to_rfc3339_opts(SecondsFormat::AutoSi, true);
    let local = |time: DateTime<Utc>| format!("{:?}", time.naive_utc());
    let of_day = |since_midnight: TimeDelta| (NaiveTime::MIN + since_midnight).to_string();
    Some(match value {
        Avro::Null => Value::Null,
        Avro::Boolean(flag) => flag.into(),
        Avro::Int(number) => number.into(),
        Avro::Long(number) => number.into(),
        Avro::Float(number) => scalar::single(number),
        Avro::Double(number) => scalar::double(number),
        Avro::Bytes(bytes) | Avro::Fixed(_, bytes) => scalar::binary(&bytes),
        Avro::String(text) | Avro::Enum(_, text) => text.into(),
        Avro::Uuid(id) => id.to_string().into(),
        Avro::BigDecimal(number) => number.to_string().into(),
        Avro::Date(days) => DateTime::from_timestamp(i64::from(days) * 86_400, 0)?.date_naive().to_string().into(),
        Avro::TimeMillis(count) => of_day(TimeDelta::milliseconds(count.into())).into(),
        Avro::TimeMicros(count) => of_day(TimeDelta::microseconds(count)).into(),
        Avro::TimestampMillis(count) => instant(DateTime::from_timestamp_millis(count)?).into(),
        Avro::TimestampMicros(count) => instant(DateTime::from_timestamp_micros(count)?).into(),
        Avro::TimestampNanos(count) => instant(DateTime::from_timestamp_nanos(count)).into(),
        Avro::LocalTimestampMillis(count) => local(DateTime::from_timestamp_millis(count)?).into(),
        Avro::LocalTimestampMicros(count) => local(DateTime::from_timestamp_micros(count)?).into(),
        Avro::LocalTimestampNanos(count) => local(DateTime::from_timestamp_nanos(count)).into(),
        Avro::Duration(span) => {
            json!({"months": u32::from(span.months()), "days": u32::from(span.days()), "millis": u32::from(span.millis())})
        }
        _ => return None,
    })
}
