//! A writer's value as JSON text in the shape of a reader's schema. Without `avro.schema`, the two are the same.

use std::collections::BTreeMap;

use apache_avro::schema::{DecimalSchema, EnumSchema, NamesRef, RecordField, RecordSchema, SchemaKind};
use apache_avro::types::Value as Avro;
use apache_avro::{BigDecimal, Schema};
use serde_json::{Value, json};

use super::matching;
use super::schema::name_of;
use crate::common::json_text::write_json;
use crate::connectors::source::format::scalar::{self, NANOS_IN_SECOND, Time, Unreadable, Zone};

/// Each place of a scale is a digit to print.
const MAX_SCALE: usize = 1000;

/// The named types of the two schemas.
pub struct Resolver<'a> {
    pub writer_names: &'a NamesRef<'a>,
    pub reader_names: &'a NamesRef<'a>,
}

type Written = Result<(), Unreadable>;

impl Resolver<'_> {
    pub fn write(&self, out: &mut Vec<u8>, value: Avro, writer: &Schema, reader: &Schema) -> Written {
        let (writer, reader) = (defined(writer, self.writer_names), defined(reader, self.reader_names));
        let is_same = std::ptr::eq(writer, reader);
        match (value, writer, reader) {
            (Avro::Union(index, value), Schema::Union(union), _) => {
                let variant = union.get_variant(index as usize).map_err(Unreadable::new)?;
                self.write(out, *value, variant, if is_same { variant } else { reader })
            }
            (value, _, Schema::Union(union)) => {
                let variants = union.variants().iter().map(|variant| defined(variant, self.reader_names));
                let variant = matching::variant(writer, variants).ok_or_else(|| no_place_for(writer))?;
                self.write(out, value, writer, variant)
            }
            _ if !is_same && !matching::fits(writer, reader) => Err(no_place_for(writer)),
            (Avro::Record(values), Schema::Record(writer), Schema::Record(reader)) => {
                self.write_record(out, values, writer, reader)
            }
            (Avro::Array(items), Schema::Array(writer), Schema::Array(reader)) => {
                write_all(out, *b"[]", items, |out, item| self.write(out, item, &writer.items, &reader.items))
            }
            (Avro::Map(entries), Schema::Map(writer), Schema::Map(reader)) => {
                // The library forgets their order.
                write_all(out, *b"{}", BTreeMap::from_iter(entries), |out, (key, value)| {
                    write_key(out, &key);
                    self.write(out, value, &writer.types, &reader.types)
                })
            }
            (value, ..) => {
                write_json(out, &if is_same { single(value, writer) } else { resolved(value, writer, reader) }?);
                Ok(())
            }
        }
    }

    fn write_record(
        &self,
        out: &mut Vec<u8>,
        mut values: Vec<(String, Avro)>,
        writer: &RecordSchema,
        reader: &RecordSchema,
    ) -> Written {
        write_all(out, *b"{}", reader.fields.iter().enumerate(), |out, (index, field)| {
            write_key(out, name_of(field));
            let written = if std::ptr::eq(writer, reader) {
                self.write(out, std::mem::replace(&mut values[index].1, Avro::Null), &field.schema, &field.schema)
            } else if let Some(index) = matching::field_index(writer, field) {
                // Copied, since an alias may lead a second field to it.
                self.write(out, values[index].1.clone(), &writer.fields[index].schema, &field.schema)
            } else {
                self.write_default(out, field)
            };
            written.map_err(|cause| cause.inside(name_of(field)))
        })
    }

    fn write_default(&self, out: &mut Vec<u8>, field: &RecordField) -> Written {
        let missing = || Unreadable::new("the file lacks it, and `avro.schema` gives it no default");
        let value = Avro::try_from(field.default.clone().ok_or_else(missing)?)
            .and_then(|value| value.resolve_with_names(&field.schema, self.reader_names))
            .map_err(Unreadable::new)?;
        Resolver { writer_names: self.reader_names, ..*self }.write(out, value, &field.schema, &field.schema)
    }
}

fn defined<'a>(schema: &'a Schema, names: &NamesRef<'a>) -> &'a Schema {
    match schema {
        Schema::Ref { name } => names.get(name).copied().unwrap_or(schema),
        _ => schema,
    }
}

fn write_all<T>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    members: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T) -> Written,
) -> Written {
    out.push(open);
    for (index, member) in members.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, member)?;
    }
    out.push(close);
    Ok(())
}

fn write_key(out: &mut Vec<u8>, key: &str) {
    write_json(out, key);
    out.push(b':');
}

/// A single value under a reader's type that fits. One that the type cannot hold exactly is refused.
fn resolved(value: Avro, writer: &Schema, reader: &Schema) -> Result<Value, Unreadable> {
    match (value, writer, reader) {
        (Avro::Decimal(digits), Schema::Decimal(writer), Schema::Decimal(reader)) => {
            let number = BigDecimal::new(digits.into(), scale(writer)?);
            let rescaled = number.with_scale(scale(reader)?);
            if rescaled == number { Ok(rescaled.to_plain_string().into()) } else { Err(would_round(number)) }
        }
        // The writer's type says what the stored number or bytes mean, whatever the reader's unit is.
        (value, ..) if matching::is_logical(writer) => single(value, writer),
        (Avro::Enum(_, symbol), _, Schema::Enum(reader)) => known_symbol(symbol, reader),
        (Avro::Int(number), _, Schema::Float | Schema::Double) => as_float(number.into(), reader),
        (Avro::Long(number), _, Schema::Float | Schema::Double) => as_float(number, reader),
        (value, ..) => single(value.resolve(reader).map_err(Unreadable::new)?, reader),
    }
}

fn known_symbol(symbol: String, reader: &EnumSchema) -> Result<Value, Unreadable> {
    match &reader.default {
        _ if reader.symbols.contains(&symbol) => Ok(symbol.into()),
        Some(default) => Ok(default.as_str().into()),
        None => Err(Unreadable::new(format_args!("`avro.schema` lacks the symbol {symbol}"))),
    }
}

fn as_float(number: i64, reader: &Schema) -> Result<Value, Unreadable> {
    let float = if matches!(reader, Schema::Float) { f64::from(number as f32) } else { number as f64 };
    if float as i128 == i128::from(number) { Ok(float.into()) } else { Err(would_round(number)) }
}

fn single(value: Avro, schema: &Schema) -> Result<Value, Unreadable> {
    const MILLIS: i64 = 1_000;
    const MICROS: i64 = 1_000_000;
    Ok(match (value, schema) {
        (Avro::Null, _) => Value::Null,
        (Avro::Boolean(flag), _) => flag.into(),
        (Avro::Int(number), _) => number.into(),
        (Avro::Long(number), _) => number.into(),
        (Avro::Float(number), _) => scalar::single(number),
        (Avro::Double(number), _) => scalar::double(number),
        (Avro::Bytes(bytes) | Avro::Fixed(_, bytes), _) => scalar::binary(&bytes),
        (Avro::String(text) | Avro::Enum(_, text), _) => text.into(),
        (Avro::Uuid(id), _) => id.to_string().into(),
        (Avro::Decimal(digits), Schema::Decimal(kind)) => {
            scalar::decimal(BigDecimal::new(digits.into(), 0).into_bigint_and_scale().0, scale(kind)?).into()
        }
        (Avro::BigDecimal(number), _) => match number.into_bigint_and_scale() {
            (digits, scale) if scale.unsigned_abs() <= MAX_SCALE as u64 => scalar::decimal(digits, scale).into(),
            _ => return Err(scale_past_limit()),
        },
        (Avro::Date(days), _) => scalar::date(days)?,
        (Avro::TimeMillis(count), _) => Time::new(count.into(), MILLIS).since_midnight()?,
        (Avro::TimeMicros(count), _) => Time::new(count, MICROS).since_midnight()?,
        (Avro::TimestampMillis(count), _) => Time::new(count, MILLIS).since_1970(Zone::Utc)?,
        (Avro::TimestampMicros(count), _) => Time::new(count, MICROS).since_1970(Zone::Utc)?,
        (Avro::TimestampNanos(count), _) => Time::new(count, NANOS_IN_SECOND).since_1970(Zone::Utc)?,
        (Avro::LocalTimestampMillis(count), _) => Time::new(count, MILLIS).since_1970(Zone::Local)?,
        (Avro::LocalTimestampMicros(count), _) => Time::new(count, MICROS).since_1970(Zone::Local)?,
        (Avro::LocalTimestampNanos(count), _) => Time::new(count, NANOS_IN_SECOND).since_1970(Zone::Local)?,
        (Avro::Duration(span), _) => {
            json!({"months": u32::from(span.months()), "days": u32::from(span.days()), "millis": u32::from(span.millis())})
        }
        _ => return Err(Unreadable::new("a value does not fit its type")),
    })
}

fn scale(kind: &DecimalSchema) -> Result<i64, Unreadable> {
    if kind.scale <= MAX_SCALE { Ok(kind.scale as i64) } else { Err(scale_past_limit()) }
}

fn scale_past_limit() -> Unreadable {
    Unreadable::new(format_args!("a decimal's scale is past the limit of {MAX_SCALE}"))
}

fn no_place_for(writer: &Schema) -> Unreadable {
    let kind = format!("{:?}", SchemaKind::from(writer)).to_lowercase();
    Unreadable::new(format_args!("its type in `avro.schema` cannot hold the file's {kind}"))
}

fn would_round(number: impl std::fmt::Display) -> Unreadable {
    Unreadable::new(format_args!("its type in `avro.schema` would round {number}"))
}
