//! Numbers compared by value, with no float between.

/// The exact value of a number: `digits` times ten to the `exponent`, with no zero at either end.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct Decimal {
    is_negative: bool,
    pub digits: String,
    exponent: i64,
}

impl Decimal {
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = [whole, fraction].concat();
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let trailing_zeros = all.len() - all.trim_end_matches('0').len();
        Some(match all.trim_matches('0') {
            "" => Self::default(),
            digits => Self {
                is_negative: mantissa.starts_with('-'),
                digits: digits.to_owned(),
                exponent: exponent + trailing_zeros as i64 - fraction.len() as i64,
            },
        })
    }
}
