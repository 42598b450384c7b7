//! Avro object container files.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read};

use apache_avro::schema::{NamesRef, ResolvedSchema};
use apache_avro::schema_compatibility::SchemaCompatibility;
use apache_avro::types::Value as Avro;
use apache_avro::{BigDecimal, Reader, Schema};
use chrono::{DateTime, NaiveTime, SecondsFormat, TimeDelta, Utc};
use serde_json::{Value, json};

use super::{Job, scalar};
use crate::source::batch::Shape;
use crate::source::input::Bytes;
use crate::source::{Problem, SourceError};

const MARKER_BYTES: usize = 16;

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
    let mut decoder = Decoder { names: resolved.get_names(), bytes: 0 };
    let shape = match &schema {
        Schema::Record(record) => Shape::new(record.fields.iter().map(|field| field.name.as_str()))?,
        _ => Shape::default(),
    };
    loop {
        for record in &mut reader {
            let record = match (record.map_err(&malformed)?, &schema) {
                (Avro::Record(fields), Schema::Record(kind)) => {
                    let values = fields
                        .into_iter()
                        .zip(&kind.fields)
                        .map(|((_, value), field)| decoder.json(value, &field.schema));
                    shape.record(values.collect::<Result<Vec<_>, _>>()?)
                }
                (other, _) => decoder.json(other, &schema)?,
            };
            job.push(record, std::mem::take(&mut decoder.bytes))?;
        }
        let mut file = file.borrow_mut();
        if file.bytes.fill_buf()?.is_empty() {
            return if file.last == marker { Ok(()) } else { Err(Problem::malformed("Avro")("it is cut off")) };
        }
    }
}

struct Decoder<'a> {
    names: &'a NamesRef<'a>,
    /// Roughly the memory that the values so far take.
    bytes: usize,
}

impl<'a> Decoder<'a> {
    /// The schema is needed for the scale of decimals.
    fn json(&mut self, value: Avro, schema: &'a Schema) -> Result<Value, Problem> {
        let mismatch = || Problem::malformed("Avro")("a value does not fit its type");
        let schema =
            if let Schema::Ref { name } = schema { *self.names.get(name).ok_or_else(mismatch)? } else { schema };
        let json = match (value, schema) {
            (Avro::Union(index, value), Schema::Union(union)) => {
                return self.json(*value, union.variants().get(index as usize).ok_or_else(mismatch)?);
            }
            (Avro::Array(items), Schema::Array(array)) => {
                items.into_iter().map(|item| self.json(item, &array.items)).collect::<Result<_, _>>()?
            }
            (Avro::Record(fields), Schema::Record(record)) => {
                self.object(fields.into_iter().zip(record.fields.iter().map(|field| &field.schema)))?
            }
            (Avro::Map(entries), Schema::Map(map)) => {
                // The library forgets their order.
                let sorted: std::collections::BTreeMap<_, _> = entries.into_iter().collect();
                self.object(sorted.into_iter().map(|entry| (entry, &*map.types)))?
            }
            (Avro::Decimal(digits), Schema::Decimal(kind)) if kind.scale <= 1000 => {
                BigDecimal::new(digits.into(), kind.scale as i64).to_plain_string().into()
            }
            (value, _) => simple(value).ok_or_else(mismatch)?,
        };
        self.bytes += size_of::<Value>() + json.as_str().map_or(0, str::len);
        Ok(json)
    }

    fn object(&mut self, fields: impl Iterator<Item = ((String, Avro), &'a Schema)>) -> Result<Value, Problem> {
        fields.map(|((name, value), schema)| Ok((name, self.json(value, schema)?))).collect()
    }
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
