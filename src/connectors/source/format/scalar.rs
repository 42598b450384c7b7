//! Values that JSON has no type for, spelled the same way whatever the format.

use std::fmt::Display;

use base64::Engine;
use chrono::{DateTime, NaiveTime, SecondsFormat};
use serde_json::Value;

use crate::connectors::source::Problem;

pub const SECONDS_IN_DAY: i64 = 86_400;
pub const NANOS_IN_SECOND: i64 = 1_000_000_000;

/// Why a value cannot be given as the file has it.
pub struct Unreadable {
    /// The names that lead to it, innermost first.
    path: Vec<String>,
    cause: String,
}

impl Unreadable {
    pub fn new(cause: impl Display) -> Self {
        Self { path: Vec::new(), cause: cause.to_string() }
    }

    pub fn inside(mut self, name: &str) -> Self {
        self.path.push(name.to_owned());
        self
    }
}

impl From<Unreadable> for Problem {
    fn from(mut value: Unreadable) -> Self {
        value.path.reverse();
        Self::Column { name: value.path.join("."), cause: value.cause }
    }
}

/// Whether a timestamp is a moment in UTC, or a reading of some local clock.
#[derive(Clone, Copy)]
pub enum Zone {
    Utc,
    Local,
}

/// A count of seconds, or of smaller units.
#[derive(Clone, Copy)]
pub struct Time {
    pub seconds: i64,
    /// To be added to the seconds, even if those are negative.
    pub nanos: u32,
}

impl Time {
    pub fn new(count: i64, units_in_second: i64) -> Self {
        let nanos = count.rem_euclid(units_in_second) * (NANOS_IN_SECOND / units_in_second);
        Self { seconds: count.div_euclid(units_in_second), nanos: nanos as u32 }
    }

    pub fn since_1970(self, zone: Zone) -> Result<Value, Unreadable> {
        let moment = DateTime::from_timestamp(self.seconds, self.nanos).ok_or_else(outside_calendar)?;
        Ok(match zone {
            Zone::Utc => moment.to_rfc3339_opts(SecondsFormat::AutoSi, true).into(),
            Zone::Local => format!("{:?}", moment.naive_utc()).into(),
        })
    }

    pub fn since_midnight(self) -> Result<Value, Unreadable> {
        // SQL has a time for the end of the day.
        if (self.seconds, self.nanos) == (SECONDS_IN_DAY, 0) {
            return Ok("24:00:00".into());
        }
        let seconds = u32::try_from(self.seconds).ok();
        let time = seconds.and_then(|seconds| NaiveTime::from_num_seconds_from_midnight_opt(seconds, self.nanos));
        Ok(time.ok_or_else(|| Unreadable::new("a time of day lies outside the day"))?.to_string().into())
    }
}

pub fn date(days_since_1970: i32) -> Result<Value, Unreadable> {
    let midnight = DateTime::from_timestamp(i64::from(days_since_1970) * SECONDS_IN_DAY, 0);
    Ok(midnight.ok_or_else(outside_calendar)?.date_naive().to_string().into())
}

fn outside_calendar() -> Unreadable {
    Unreadable::new("a date is infinite, or more than 260,000 years away")
}

pub fn binary(bytes: &[u8]) -> Value {
    base64::engine::general_purpose::STANDARD.encode(bytes).into()
}

#[cfg(any(feature = "orc", feature = "parquet"))]
pub fn utf_8(bytes: &[u8]) -> Result<Value, Unreadable> {
    str::from_utf8(bytes).map(Value::from).map_err(|_| Unreadable::new("its text is not valid UTF-8"))
}

/// `unscaled` is a whole number, whose last `scale` digits stand after the point.
pub fn decimal(unscaled: impl Display, scale: i64) -> String {
    let mut text = unscaled.to_string();
    let places = scale.unsigned_abs() as usize;
    if scale > 0 {
        let sign = usize::from(text.starts_with('-'));
        let missing_zeros = (places + 1).saturating_sub(text.len() - sign);
        text.insert_str(sign, &"0".repeat(missing_zeros));
        text.insert(text.len() - places, '.');
    } else if text != "0" {
        text += &"0".repeat(places);
    }
    text
}

pub fn double(number: f64) -> Value {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ if number.is_nan() => "NaN".into(),
        _ => number.into(),
    }
}

/// By way of its shortest spelling, so that 0.1 does not become 0.10000000149011612.
pub fn single(number: f32) -> Value {
    double(number.to_string().parse().unwrap_or(number.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_keeps_its_sign_and_scale() {
        let cases = [(1250, 2, "12.50"), (-5, 2, "-0.05"), (0, 1, "0.0"), (7, 0, "7"), (-7, -2, "-700"), (0, -2, "0")];
        for (unscaled, scale, wanted) in cases {
            assert_eq!(decimal(unscaled, scale), wanted);
        }
    }
}
