//! Decimal times, read and written exactly.

use std::{format, string::String};

/// In nanoseconds.
pub const MILLISECOND: u64 = 1_000_000;
/// In nanoseconds.
pub const SECOND: u64 = 1_000_000_000;

/// The nanoseconds in a decimal number of `unit`s, if it is one, and a whole number of them.
pub fn parse_time(text: &str, unit: u64) -> Option<u64> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = || whole.chars().chain(fraction.chars());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let scale = 10u64.checked_pow(fraction.len().try_into().ok()?);
    let scale = scale.filter(|&scale| unit.is_multiple_of(scale))?;
    let number =
        |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse::<u64>().ok() };
    number(whole)?.checked_mul(unit)?.checked_add(number(fraction)? * (unit / scale))
}

/// `nanos` as a decimal number of `unit`s.
pub fn write_time(nanos: u64, unit: u64) -> String {
    let text = format!("{}.{:02$}", nanos / unit, nanos % unit, unit.ilog10() as usize);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_and_written_exactly() {
        for (text, nanos) in
            [("0", 0), ("0.1", 100_000_000), ("10", 10 * SECOND), ("0.000000001", 1)]
        {
            assert_eq!(parse_time(text, SECOND), Some(nanos));
            assert_eq!(write_time(nanos, SECOND), text);
        }
        assert_eq!(parse_time(" .50 ", MILLISECOND), Some(500_000));
    }

    #[test]
    fn what_is_not_an_exact_time_is_refused() {
        for text in ["", ".", "-1", "+1", "1,5", "1e3", "1.2.3", "0.0000000001", "99999999999999"] {
            assert_eq!(parse_time(text, SECOND), None, "{text}");
        }
    }
}
