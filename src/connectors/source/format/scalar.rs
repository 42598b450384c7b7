//! Values that JSON has no type for, spelled the same way whatever the format.

use base64::Engine;
use serde_json::Value;

pub fn binary(bytes: &[u8]) -> Value {
    base64::engine::general_purpose::STANDARD.encode(bytes).into()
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
