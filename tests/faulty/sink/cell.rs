//! The text of a value, before quoting.

use serde_json::Value;

use crate::catalog::Mistake::*;
use crate::switch::{mistake, on};

pub fn text(value: &Value) -> String {
    match (value, mistake()) {
        (Value::Null, Some(NullAsWord)) => "null".into(),
        (Value::Null, _) => String::new(),
        (_, Some(FalsyIsEmpty)) if *value == false || *value == 0 => String::new(),
        (Value::Bool(flag), Some(BooleansAsDigits)) => u8::from(*flag).to_string(),
        (Value::Bool(flag), Some(CapitalBooleans)) => if *flag { "True" } else { "False" }.into(),
        (Value::Bool(flag), _) => flag.to_string(),
        (Value::Number(digits), _) => number(digits.as_str()),
        (Value::String(text), _) => string(text),
        (Value::Array(items), Some(NestedEmptyIsBlank)) if items.is_empty() => String::new(),
        (Value::Object(members), Some(NestedEmptyIsBlank)) if members.is_empty() => String::new(),
        (_, Some(NestedAsPython)) => nested(value, 0).replace('"', "'"),
        _ => nested(value, 0),
    }
}

fn string(text: &str) -> String {
    match mistake() {
        Some(TrimsText) => text.trim().into(),
        Some(NumericStringsParsed) => text.parse::<i64>().map_or(text.into(), |number| number.to_string()),
        Some(NullWordsEmptied) if ["NA", "NaN", "null"].contains(&text) => String::new(),
        Some(BooleanWordsLowered) if ["TRUE", "True", "FALSE", "False"].contains(&text) => text.to_lowercase(),
        Some(RewritesTimestamps) if text.get(4..5) == Some("-") && text.get(10..11) == Some("T") => {
            text.replacen('T', " ", 1)
        }
        Some(NormalisesNewlines) => text.replace("\r\n", "\n"),
        Some(EscapesBackslashes) => text.replace('\\', "\\\\"),
        Some(StopsAtNul) => text.chars().take_while(|&c| c != '\0').collect(),
        Some(DropsControls) => text.replace(|c: char| c.is_control() && !"\t\r\n".contains(c), ""),
        Some(ReplacesAstral) => text.replace(|c| c > '\u{ffff}', "\u{fffd}"),
        Some(ComposesAccents) => text.replace("e\u{301}", "\u{e9}"),
        Some(StripsFeff) => text.trim_start_matches('\u{feff}').into(),
        Some(CompactsJsonStrings) if text.starts_with(['{', '[']) => {
            serde_json::from_str::<Value>(text).map_or(text.into(), |value| value.to_string())
        }
        Some(CutsCellAt32K) => text.chars().take(32_767).collect(),
        Some(CutsCellAt1M) => text[..text.floor_char_boundary(1 << 20)].into(),
        _ => text.into(),
    }
}

fn number(digits: &str) -> String {
    let Some(mistake) = mistake() else { return digits.into() };
    let is_integer = !digits.contains(['.', 'e', 'E']);
    let fits_64_bits = digits.parse::<i64>().is_ok() || digits.parse::<u64>().is_ok();
    let double: f64 = digits.parse().unwrap_or(f64::NAN);
    match mistake {
        IntegersThroughDouble if fits_64_bits => double.to_string(),
        UnsignedWraps => digits.parse::<u64>().map_or(digits.into(), |number| number.cast_signed().to_string()),
        SixDecimals if !is_integer => format!("{double:.6}").trim_end_matches('0').trim_end_matches('.').into(),
        FifteenDigits if !is_integer => format!("{double:.14e}").parse().unwrap_or(double).to_string(),
        WholeDoublesSaturate if !is_integer && double.fract() == 0.0 => (double as i64).to_string(),
        TrimsExponentZeros if digits.contains('.') => digits.trim_end_matches('0').trim_end_matches('.').into(),
        BigIntegersRounded if is_integer && !fits_64_bits => double.to_string(),
        LongDecimalsRounded if !is_integer => double.to_string(),
        IntegersStopAt128Bits if is_integer && digits.parse::<i128>().is_err() => double.to_string(),
        TinyNumbersAreZero if !is_integer && double == 0.0 => "0".into(),
        IntegersWithPoint if is_integer => format!("{digits}.0"),
        OtherExponents => match digits.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                let padding = if mantissa.contains('.') { "" } else { ".0" };
                format!("{mantissa}{padding}E{}", exponent.trim_start_matches('+'))
            }
            None => digits.into(),
        },
        _ => digits.into(),
    }
}

fn nested(value: &Value, depth: usize) -> String {
    let (comma, colon) = if on(NestedSpaced) { (", ", ": ") } else { (",", ":") };
    match value {
        _ if on(NestedDepthLimit) && depth > 16 => "null".into(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| nested(item, depth + 1)).collect::<Vec<_>>().join(comma))
        }
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            match mistake() {
                Some(NestedSorted) => members.sort_by_key(|(key, _)| *key),
                Some(NestedDropsNulls) => members.retain(|(_, value)| !value.is_null()),
                _ => {}
            }
            let members = members.into_iter().map(|(key, value)| {
                let key = if on(NestedKeysRaw) { format!("\"{key}\"") } else { json_string(key) };
                format!("{key}{colon}{}", nested(value, depth + 1))
            });
            format!("{{{}}}", members.collect::<Vec<_>>().join(comma))
        }
        Value::String(text) => json_string(text),
        Value::Number(number) if on(NestedNumbersRounded) => number.as_f64().unwrap_or(f64::NAN).to_string(),
        _ => value.to_string(),
    }
}

fn json_string(text: &str) -> String {
    let in_hex = |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    let escaped = text.chars().map(|c| match (c, mistake()) {
        ('"' | '\\', _) => format!("\\{c}"),
        ('\u{8}', _) => "\\b".into(),
        ('\u{c}', _) => "\\f".into(),
        ('\n', _) => "\\n".into(),
        ('\r', _) => "\\r".into(),
        ('\t', _) => "\\t".into(),
        (..' ', Some(NestedControlsRaw)) => c.into(),
        (..' ', Some(NestedUpperHex)) => format!("\\u{:04X}", u32::from(c)),
        (..' ', _) | ('\u{80}'.., Some(NestedAsciiOnly)) | ('<' | '>' | '&', Some(NestedEscapesHtml)) => in_hex(c),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
