//! Arrays of single values. Each type is spelled here on purpose, or refused.

use std::fmt::{Display, Write};

use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, Decimal128Type, Decimal256Type, Float32Type, Float64Type, Int64Type, UInt64Type};
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, TimeUnit};
use serde_json::Value;

use crate::connectors::source::format::scalar::{self, NANOS_IN_SECOND, SECONDS_IN_DAY, Time, Unreadable, Zone};

/// What the file says of a column, where the column's Arrow type does not.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(all(feature = "orc", feature = "parquet")), expect(dead_code, reason = "each format has its own"))]
pub enum Meaning {
    #[default]
    Plain,
    /// Bytes that are UTF-8.
    Text,
    Uuid,
    /// A small integer that stands for true or false.
    Flag,
    /// Parquet's 12 bytes of months, days and milliseconds.
    Interval,
    /// Parquet's 12 bytes of nanoseconds and a Julian day.
    Int96(Zone),
    /// A decimal whose digits count nanoseconds since 1970.
    Nanoseconds(Zone),
}

type Values = Result<Vec<Value>, Unreadable>;

pub fn values(array: &dyn Array, meaning: Meaning) -> Values {
    use DataType::*;

    let via = |kind: &DataType| values(&cast(array, kind)?, meaning);
    match array.data_type() {
        Null => Ok(vec![Value::Null; array.len()]),
        Boolean => each(array.as_boolean(), Value::from),
        Int64 => each(array.as_primitive::<Int64Type>(), Value::from),
        UInt64 => each(array.as_primitive::<UInt64Type>(), Value::from),
        Int8 if matches!(meaning, Meaning::Flag) => via(&Boolean),
        Int8 | Int16 | Int32 | UInt8 | UInt16 | UInt32 => via(&Int64),
        Float64 => each(array.as_primitive::<Float64Type>(), scalar::double),
        Float32 => each(array.as_primitive::<Float32Type>(), scalar::single),
        Float16 => via(&Float32),
        Utf8 => each(array.as_string::<i32>(), Value::from),
        LargeUtf8 => each(array.as_string::<i64>(), Value::from),
        Utf8View => each(array.as_string_view(), Value::from),
        LargeBinary => try_each(array.as_binary::<i64>(), |bytes| of_bytes(bytes, meaning)),
        Binary | BinaryView | FixedSizeBinary(_) => via(&LargeBinary),
        Dictionary(_, kind) => via(kind),
        Decimal32(precision, scale) | Decimal64(precision, scale) => via(&Decimal128(*precision, *scale)),
        Decimal128(_, scale) => try_each(array.as_primitive::<Decimal128Type>(), |digits| match meaning {
            Meaning::Nanoseconds(zone) => of_nanoseconds(digits).since_1970(zone),
            _ => Ok(decimal(digits, *scale)),
        }),
        Decimal256(_, scale) => each(array.as_primitive::<Decimal256Type>(), |digits| decimal(digits, *scale)),
        Date32 => try_each(array.as_primitive::<Date32Type>(), scalar::date),
        Date64 => each_count(array, date_in_milliseconds),
        Time32(unit) | Time64(unit) => each_count(array, |count| Time::new(count, in_second(unit)).since_midnight()),
        Timestamp(unit, zone) => {
            let zone = if zone.is_some() { Zone::Utc } else { Zone::Local };
            each_count(array, |count| Time::new(count, in_second(unit)).since_1970(zone))
        }
        Duration(unit) => each_count(array, |count| {
            let sign = if count < 0 { "-" } else { "" };
            Ok(format!("{sign}{}", period(0, 0, count.unsigned_abs(), in_second(unit).unsigned_abs())).into())
        }),
        other => Err(Unreadable::new(format_args!("the type {other} is not read"))),
    }
}

pub fn cast(array: &dyn Array, kind: &DataType) -> Result<ArrayRef, Unreadable> {
    // By default a value that does not fit would become null.
    let options = arrow_cast::CastOptions { safe: false, ..Default::default() };
    arrow_cast::cast_with_options(array, kind, &options).map_err(Unreadable::new)
}

fn each<T>(items: impl IntoIterator<Item = Option<T>>, value: impl Fn(T) -> Value) -> Values {
    Ok(items.into_iter().map(|item| item.map_or(Value::Null, &value)).collect())
}

fn try_each<T>(items: impl IntoIterator<Item = Option<T>>, value: impl Fn(T) -> Result<Value, Unreadable>) -> Values {
    let items = items.into_iter();
    let mut values = Vec::with_capacity(items.size_hint().0);
    for item in items {
        values.push(item.map_or(Ok(Value::Null), &value)?);
    }
    Ok(values)
}

/// For the types that count units of time.
fn each_count(array: &dyn Array, value: impl Fn(i64) -> Result<Value, Unreadable>) -> Values {
    let counts = match array.data_type() {
        DataType::Time32(_) => cast(&cast(array, &DataType::Int32)?, &DataType::Int64)?,
        _ => cast(array, &DataType::Int64)?,
    };
    try_each(counts.as_primitive::<Int64Type>(), value)
}

fn in_second(unit: &TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => NANOS_IN_SECOND,
    }
}

fn decimal(digits: impl Display, scale: i8) -> Value {
    scalar::decimal(digits, scale.into()).into()
}

fn date_in_milliseconds(count: i64) -> Result<Value, Unreadable> {
    const IN_DAY: i64 = SECONDS_IN_DAY * 1000;
    match i32::try_from(count / IN_DAY) {
        Ok(days) if count % IN_DAY == 0 => scalar::date(days),
        _ => Time::new(count, 1000).since_1970(Zone::Local),
    }
}

fn of_nanoseconds(count: i128) -> Time {
    // Nearly all fit in 64 bits, which divide far faster.
    if let Ok(count) = i64::try_from(count) {
        return Time::new(count, NANOS_IN_SECOND);
    }
    let seconds = i64::try_from(count.div_euclid(NANOS_IN_SECOND.into())).unwrap_or(i64::MAX);
    Time { seconds, nanos: count.rem_euclid(NANOS_IN_SECOND.into()) as u32 }
}

fn of_bytes(bytes: &[u8], meaning: Meaning) -> Result<Value, Unreadable> {
    match (meaning, bytes.as_chunks::<4>()) {
        (Meaning::Text, _) => scalar::utf_8(bytes),
        (Meaning::Uuid, ([_, _, _, _], [])) => Ok(uuid(bytes).into()),
        (Meaning::Interval, (&[months, days, millis], [])) => {
            let [months, days, millis] = [months, days, millis].map(u32::from_le_bytes);
            Ok(period(months, days, millis.into(), 1000).into())
        }
        (Meaning::Int96(zone), (&[low, high, julian_day], [])) => {
            const JULIAN_DAY_OF_1970: i64 = 2_440_588;
            let nanos = i64::from(i32::from_le_bytes(high)) << 32 | i64::from(u32::from_le_bytes(low));
            let mut time = Time::new(nanos, NANOS_IN_SECOND);
            time.seconds += (i64::from(i32::from_le_bytes(julian_day)) - JULIAN_DAY_OF_1970) * SECONDS_IN_DAY;
            time.since_1970(zone)
        }
        _ => Ok(scalar::binary(bytes)),
    }
}

fn uuid(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(36);
    for (index, byte) in bytes.iter().enumerate() {
        let dash = if [4, 6, 8, 10].contains(&index) { "-" } else { "" };
        let _cannot_fail = write!(text, "{dash}{byte:02x}");
    }
    text
}

/// An ISO 8601 duration, such as `P14M3DT0.5S`. `count` is in units of which a second has `in_second`.
fn period(months: u32, days: u32, count: u64, in_second: u64) -> String {
    let mut text = String::from("P");
    if months > 0 {
        text += &format!("{months}M");
    }
    if days > 0 || months == 0 && count == 0 {
        text += &format!("{days}D");
    }
    if count > 0 {
        let fraction = format!(".{:0width$}", count % in_second, width = in_second.ilog10() as usize);
        text += &format!("T{}{}S", count / in_second, fraction.trim_end_matches('0').trim_end_matches('.'));
    }
    text
}
