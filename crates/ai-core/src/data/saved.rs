//! How values, variables and expressions are serialised.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};

use super::{DataError, Expr, Term, Value, Var};
use crate::limits::VALUE_DEPTH;

/// The one field of the object that stands for a handle in a text format.
const HANDLE: &str = "$handle";

/// Adds `value` to `words`: a number for its sort, and then what it holds. Run states store this,
/// so the numbers never change.
pub fn pack(value: &Value, words: &mut Vec<u32>) {
    let wide = |sort, bits: u64| [sort, bits as u32, (bits >> 32) as u32];
    match value {
        Value::Unset => words.push(0),
        Value::Null => words.push(7),
        Value::Bool(truth) => words.extend([1, u32::from(*truth)]),
        Value::Number(number) => words.extend(wide(2, number.to_bits())),
        Value::Handle(handle) => words.extend(wide(3, *handle)),
        Value::Text(text) => {
            words.extend([4, text.chars().count() as u32]);
            words.extend(text.chars().map(u32::from));
        }
        Value::List(items) => {
            words.extend([5, items.len() as u32]);
            items.iter().for_each(|item| pack(item, words));
        }
        Value::Record(fields) => {
            words.extend([6, fields.len() as u32]);
            for (key, field) in &**fields {
                pack(&Value::text(key), words);
                pack(field, words);
            }
        }
    }
}

/// Undoes [`pack`], and takes what it reads off `words`.
pub fn unpack(words: &mut &[u32]) -> Option<Value> {
    unpack_within(words, VALUE_DEPTH + 1).filter(Value::is_within_limits)
}

fn unpack_within(words: &mut &[u32], levels: usize) -> Option<Value> {
    let (mut next, levels) = (|| words.split_off_first().copied(), levels.checked_sub(1)?);
    Some(match next()? {
        0 => Value::Unset,
        1 => Value::Bool(next()? != 0),
        2 => Value::Number(f64::from_bits(u64::from(next()?) | u64::from(next()?) << 32)),
        3 => Value::Handle(u64::from(next()?) | u64::from(next()?) << 32),
        4 => {
            Value::text(&(0..next()?).map(|_| char::from_u32(next()?)).collect::<Option<String>>()?)
        }
        5 => {
            Value::List((0..next()?).map(|_| unpack_within(words, levels)).collect::<Option<_>>()?)
        }
        6 => {
            let fields = (0..next()?).map(|_| {
                let key = String::from(unpack_within(words, levels)?.as_text()?);
                Some((key, unpack_within(words, levels)?))
            });
            Value::record(fields.collect::<Option<Vec<_>>>()?)
        }
        7 => Value::Null,
        _ => return None,
    })
}

/// In a text format it is what it looks like: `3`, `"red"`, `[1, 2]`. Unset and null are both
/// `null`, which reads as unset.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !serializer.is_human_readable() => {
                let mut words = Vec::new();
                pack(self, &mut words);
                words.serialize(serializer)
            }
            Self::Unset | Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Number(number) if number.abs() < 9e15 && *number as i64 as f64 == *number => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            // As text, since many readers of JSON lose the low bits of a large number.
            Self::Handle(handle) => serializer.collect_map([(HANDLE, alloc::format!("{handle}"))]),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(&**items),
            Self::Record(fields) => serializer.collect_map(&**fields),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = match deserializer.is_human_readable() {
            true => Some(deserializer.deserialize_any(AnyValue)?).filter(Self::is_within_limits),
            false => unpack(&mut &Vec::deserialize(deserializer)?[..]),
        };
        value.ok_or_else(|| D::Error::custom(DataError::TooLarge))
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Unset)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::text(text))
    }

    fn visit_seq<Q: SeqAccess<'de>>(self, mut items: Q) -> Result<Value, Q::Error> {
        let items = core::iter::from_fn(|| items.next_element::<Value>().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<Value, M::Error> {
        let fields = core::iter::from_fn(|| fields.next_entry::<String, Value>().transpose());
        let fields = fields.collect::<Result<BTreeMap<_, _>, _>>()?;
        let handle = fields.get(HANDLE).and_then(|bits| bits.as_text()?.parse().ok());
        Ok(handle.map_or_else(|| Value::record(fields), Value::Handle))
    }
}

/// The name tells the reader of a file that this is a port.
#[derive(Serialize, Deserialize)]
#[serde(rename = "$variable")]
enum Named<T> {
    #[serde(rename = "$name")]
    Name(T),
}

impl<T> Serialize for Var<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Named::Name(self.name()).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Var<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Named::<String>::deserialize(deserializer).map(|Named::Name(name)| Self::named(name))
    }
}

/// A flat list of terms, each after its operands and with their number, so that no format's limit
/// on nesting refuses it.
impl<C: Serialize> Serialize for Expr<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut rows, mut waiting) = (Vec::new(), alloc::vec![self]);
        while let Some(expr) = waiting.pop() {
            rows.push((expr.term(), expr.operands().len()));
            waiting.extend(expr.operands());
        }
        serializer.collect_seq(rows.iter().rev())
    }
}

impl<'de, C: Deserialize<'de>> Deserialize<'de> for Expr<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wrong = || D::Error::custom("these terms are not one expression");
        let mut done = Vec::new();
        for (term, count) in Vec::<(Term<C>, usize)>::deserialize(deserializer)? {
            let operands = done.split_off(done.len().checked_sub(count).ok_or_else(wrong)?);
            done.push(match term {
                Term::Apply(operator) => Self::apply(operator, operands),
                term if count == 0 => term.into(),
                _ => return Err(wrong()),
            });
        }
        done.pop().filter(|_| done.is_empty()).ok_or_else(wrong)
    }
}
