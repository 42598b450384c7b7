//! Numbers compared by value, with no float between.

/// The exact value of a number: `digits` times ten to the `exponent`, with no zero at either end.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct Decimal {
    is_negative: bool,
    pub digits: String,
    exponent: i64,
}

impl Decimal {
    /// Whether both texts are numbers, and have the same value.
    pub fn is_same(left: &str, right: &str) -> bool {
        Self::parse(left).is_some_and(|number| Self::parse(right) == Some(number))
    }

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

/// Whether this is how a double prints, at its shortest.
pub fn fits_double(number: &str) -> bool {
    number.parse::<f64>().is_ok_and(|double| Decimal::is_same(number, &format!("{double:e}")))
}

/// The numbers in valid JSON text that fit neither a 64-bit integer nor a double.
pub fn long_numbers(text: &str) -> impl Iterator<Item = &str> {
    let fits = |number: &str| number.parse::<i64>().is_ok() || number.parse::<u64>().is_ok() || fits_double(number);
    numbers(text).map(|at| &text[at]).filter(move |number| !fits(number))
}

/// Where the numbers stand in valid JSON text.
pub fn numbers(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let (bytes, mut at, mut in_string) = (text.as_bytes(), 0, false);
    std::iter::from_fn(move || {
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'"' => in_string = !in_string,
                b'\\' => at += 1,
                b'-' | b'0'..=b'9' if !in_string => {
                    let start = at - 1;
                    while matches!(bytes.get(at), Some(b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')) {
                        at += 1;
                    }
                    return Some(start..at);
                }
                _ => {}
            }
        }
        None
    })
}
