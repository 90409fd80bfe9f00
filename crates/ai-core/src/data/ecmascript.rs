//! ECMAScript's conversions and operators, which a chart's expressions follow.
//!
//! Lists and records are values, so an assignment copies them and `==` compares what they hold.
//! Text is counted in characters, where ECMAScript counts UTF-16 units.

use alloc::{format, string::String, vec::Vec};
use core::cmp::Ordering;

use super::{
    Data, DataError,
    Operator::{self, *},
    Value,
    operator::{self, within_limits},
};
use crate::limits::VALUE_BYTES;

/// Whether `value` counts as true.
pub fn is_true(value: &Value) -> bool {
    match value {
        Value::Unset | Value::Null => false,
        Value::Bool(truth) => *truth,
        Value::Number(number) => *number != 0.0 && !number.is_nan(),
        Value::Text(text) => !text.is_empty(),
        Value::Handle(_) | Value::List(_) | Value::Record(_) => true,
    }
}

/// `Number(value)`
pub fn number(value: &Value) -> f64 {
    match value {
        Value::Null => 0.0,
        Value::Bool(truth) => u8::from(*truth).into(),
        Value::Number(number) => *number,
        Value::Text(text) => number_in(text.trim()).unwrap_or(f64::NAN),
        Value::List(_) => number(&primitive(value)),
        Value::Unset | Value::Handle(_) | Value::Record(_) => f64::NAN,
    }
}

pub(super) fn number_in(text: &str) -> Option<f64> {
    let radix = |prefix: &str, radix| {
        let digits = text.get(2..).filter(|_| text[..2].eq_ignore_ascii_case(prefix))?;
        Some(u64::from_str_radix(digits, radix).ok()? as f64)
    };
    match text {
        "" => Some(0.0),
        // Rust would also read `inf` and `nan`.
        _ if text.contains(['n', 'N']) && !text.ends_with("Infinity") => None,
        _ => radix("0x", 16).or(radix("0o", 8)).or(radix("0b", 2)).or(text.parse().ok()),
    }
}

/// `String(value)`
pub fn text(value: &Value) -> String {
    match value {
        Value::Unset => "undefined".into(),
        Value::Text(text) => String::from(&**text),
        &Value::Number(number) => match number.abs() {
            0.0 => "0".into(),
            f64::INFINITY => format!("{number}").replace("inf", "Infinity"),
            ..1e-6 => format!("{number:e}"),
            1e21.. => format!("{number:e}").replace('e', "e+"),
            _ => format!("{number}"),
        },
        Value::List(items) => join(items, ","),
        Value::Record(_) => "[object Object]".into(),
        Value::Null | Value::Bool(_) | Value::Handle(_) => format!("{value}"),
    }
}

/// It stops once the text is too long for a value.
pub(super) fn join(items: &[Value], joint: &str) -> String {
    let mut all = String::new();
    for (place, item) in items.iter().enumerate() {
        if all.len() <= VALUE_BYTES {
            all += if place == 0 { "" } else { joint };
            all += &if is_nothing(item) { String::new() } else { text(item) };
        }
    }
    all
}

/// A number as a value. There is one NaN, so that equal variables make equal run states.
pub(super) fn of_number(number: f64) -> Value {
    Value::Number(if number.is_nan() { f64::NAN } else { number })
}

pub(super) fn is_nothing(value: &Value) -> bool {
    matches!(value, Value::Unset | Value::Null)
}

fn is_object(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Record(_) | Value::Handle(_))
}

fn primitive(value: &Value) -> Value {
    if is_object(value) { Value::text(&text(value)) } else { value.clone() }
}

/// The 32 bits that the bitwise operators work on.
fn bits(value: &Value) -> i32 {
    (libm::trunc(number(value)) % 4_294_967_296.0) as i64 as i32
}

/// `one === other`
pub(super) fn are_identical(one: &Value, other: &Value) -> bool {
    if let (Value::Number(one), Value::Number(other)) = (one, other) {
        one == other
    } else {
        one == other
    }
}

fn are_equal(one: &Value, other: &Value) -> bool {
    match (one, other) {
        _ if is_nothing(one) || is_nothing(other) => is_nothing(one) && is_nothing(other),
        _ if is_object(one) && is_object(other) => one == other,
        _ => order(one, other) == Some(Ordering::Equal),
    }
}

fn order(one: &Value, other: &Value) -> Option<Ordering> {
    match (primitive(one), primitive(other)) {
        (Value::Text(one), Value::Text(other)) => Some(str::cmp(&one, &other)),
        (one, other) => number(&one).partial_cmp(&number(&other)),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Unset => "undefined",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::Text(_) => "string",
        Value::Null | Value::Handle(_) | Value::List(_) | Value::Record(_) => "object",
    }
}

/// The value of `operator` for two operands. One with a single operand is given that twice.
pub(super) fn apply(operator: Operator, one: &Value, other: &Value) -> Result<Value, DataError> {
    let is_text = |own: &Value| is_object(own) || matches!(own, Value::Text(_));
    let is = |wanted: fn(Ordering) -> bool| order(one, other).is_some_and(wanted).to_value();
    let whole = |result: fn(i32, i32) -> i32| result(bits(one), bits(other)).to_value();
    let real = |result: fn(f64, f64) -> f64| of_number(result(number(one), number(other)));
    Ok(match operator {
        Equal | NotEqual => Value::Bool(are_equal(one, other) == (operator == Equal)),
        Identical | NotIdentical => {
            Value::Bool(are_identical(one, other) == (operator == Identical))
        }
        Less => is(Ordering::is_lt),
        AtMost => is(Ordering::is_le),
        Greater => is(Ordering::is_gt),
        AtLeast => is(Ordering::is_ge),
        Has => Value::Bool(has(other, one)?),
        Member => member(one, other)?,
        TypeOf => Value::name(type_of(one)),
        Add if !is_text(one) && !is_text(other) => real(|one, other| one + other),
        Add | Join => within_limits(Value::text(&(text(one) + &text(other))))?,
        Subtract => real(|one, other| one - other),
        Multiply => real(|one, other| one * other),
        Divide => real(|one, other| one / other),
        Remainder => real(|one, other| one % other),
        Negate => real(|one, _| -one),
        Plus => real(|one, _| one),
        BitOr => whole(|one, other| one | other),
        BitXor => whole(|one, other| one ^ other),
        BitAnd => whole(|one, other| one & other),
        Complement => whole(|one, _| !one),
        ShiftLeft => whole(|one, by| one.wrapping_shl(by as u32)),
        ShiftRight => whole(|one, by| one.wrapping_shr(by as u32)),
        ShiftUnsigned => (bits(one) as u32).wrapping_shr(bits(other) as u32).to_value(),
        Statements | Create | Assign | Choose | Or | And | Not | List | Record | Increment
        | Decrement | Call(_) | Fail => unreachable!("the evaluator works out {operator:?} itself"),
    })
}

/// The place in a list or a text that `key` is.
fn index(key: &Value) -> Option<usize> {
    if let Value::Number(_) = key { usize::from_value(key) } else { key.as_text()?.parse().ok() }
}

/// `key in whole`
pub(super) fn has(whole: &Value, key: &Value) -> Result<bool, DataError> {
    match whole {
        Value::Record(fields) => Ok(fields.contains_key(&text(key))),
        Value::List(items) => {
            Ok(index(key).map_or(key.as_text() == Some("length"), |at| at < items.len()))
        }
        _ => Err(DataError::expected("a list or a record", whole)),
    }
}

/// `whole[key]`
pub(super) fn member(whole: &Value, key: &Value) -> Result<Value, DataError> {
    let found = match (whole, key.as_text()) {
        (Value::Unset | Value::Null, _) => {
            return Err(DataError::WrongType(format!("{whole:#} has no member {}", key.brief())));
        }
        (Value::List(_) | Value::Text(_), Some("length")) => operator::member(whole, key).ok(),
        (Value::List(items), _) => index(key).and_then(|at| items.get(at).cloned()),
        (Value::Text(text), _) => index(key)
            .and_then(|at| Some(Value::text(text.chars().nth(at)?.encode_utf8(&mut [0; 4])))),
        (_, Some(name)) => whole.field(name).cloned(),
        (_, None) => whole.field(&text(key)).cloned(),
    };
    Ok(found.unwrap_or_default())
}

/// `whole` after `whole[key] = new`. A list grows as far as it must.
pub(super) fn with_member(whole: Value, key: &Value, new: Value) -> Result<Value, DataError> {
    let Value::List(items) = &whole else {
        return operator::with_member(whole, &Value::text(&text(key)), new);
    };
    let (mut items, is_length) = (Vec::from(&**items), key.as_text() == Some("length"));
    let place = index(if is_length { &new } else { key });
    let place = place.ok_or_else(|| DataError::NoSuchMember(key.brief()))?.min(VALUE_BYTES);
    items.resize(if is_length { place } else { items.len().max(place + 1) }, Value::Unset);
    if !is_length {
        items[place] = new;
    }
    within_limits(Value::List(items.into()))
}
