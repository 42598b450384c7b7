//! How long an implementation may take.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

const CALL: Duration = Duration::from_secs(10);
/// Enough for a JVM on a busy machine.
const STARTUP: Duration = Duration::from_secs(60);
const PREPARE: Duration = Duration::from_secs(30 * 60);

/// `None` is the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timeouts {
    pub call: Option<Duration>,
    pub startup: Option<Duration>,
    pub prepare: Option<Duration>,
}

/// A time limit, and what sets it.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub duration: Duration,
    pub setting: &'static str,
}

/// A number of seconds, or text such as `90s` or `2m`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Seconds(pub Duration);

impl Timeouts {
    /// For a program that is started anew in each run, the call includes its start-up. One that is given only a
    /// `timeout` is held to that.
    pub fn of_call(self, includes_startup: bool) -> Limit {
        let startup = match (self.startup, self.call) {
            _ if !includes_startup => Duration::ZERO,
            (Some(startup), _) => startup,
            (None, Some(_)) => Duration::ZERO,
            (None, None) => STARTUP,
        };
        let setting = if startup.is_zero() {
            "`timeout` in the adapter file, or --timeout"
        } else {
            "`timeout` plus `startup_timeout` in the adapter file, or --timeout"
        };
        Limit { duration: self.call.unwrap_or(CALL).saturating_add(startup), setting }
    }

    pub fn of_startup(self) -> Limit {
        let duration = self.startup.unwrap_or(STARTUP.max(self.call.unwrap_or(CALL)));
        Limit { duration, setting: "`startup_timeout` in the adapter file" }
    }

    pub fn of_prepare(self) -> Limit {
        Limit { duration: self.prepare.unwrap_or(PREPARE), setting: "`prepare_timeout` in the adapter file" }
    }
}

impl std::str::FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0)];
        let with_unit = units.into_iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
        let (number, unit) = with_unit.unwrap_or((text, 1.0));
        match number.trim().parse::<f64>().map(|number| Duration::try_from_secs_f64(number * unit)) {
            Ok(Ok(duration)) if !duration.is_zero() => Ok(Self(duration)),
            _ => Err("give a number of seconds above 0"),
        }
    }
}

impl TryFrom<Value> for Seconds {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
