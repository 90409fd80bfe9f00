//! One parameter of a leaf, read from its text through serde.

use core::{
    cell::{OnceCell, RefCell},
    fmt,
};
use std::{format, string::String, vec::Vec};

use serde::{
    Deserializer,
    de::{
        self, IntoDeserializer, Visitor,
        value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::Value;

use super::{
    Leaf,
    leaf::{VALUE, VARIABLE_MARK, key_of},
    mismatch::Mismatch,
    vocabulary::Type,
};

/// A variable that a leaf's port names.
pub struct PortUse {
    /// As the leaf's own subtree knows it.
    pub variable: String,
    /// Whether the leaf may write it.
    pub is_output: bool,
}

/// What the ports of one leaf share while it is read.
pub(super) struct Ports<'a> {
    pub local: &'a Leaf,
    pub used: RefCell<Vec<PortUse>>,
    /// The first type that a parameter was read as, unless that is text.
    pub asked: OnceCell<Type>,
}

impl<'a> Ports<'a> {
    pub fn of(local: &'a Leaf) -> Self {
        Self { local, used: RefCell::default(), asked: OnceCell::new() }
    }
}

/// One parameter's text, read as whatever type is asked for.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub key: &'a str,
    pub text: &'a str,
    pub ports: &'a Ports<'a>,
}

impl<'a> Text<'a> {
    fn blackboard_key(self) -> Option<&'a str> {
        self.text
            .trim()
            .strip_prefix('{')?
            .strip_suffix('}')
            .filter(|key| !key.is_empty() && !key.contains('"'))
    }

    /// The variable that it names in its own subtree.
    pub fn variable(self) -> Option<&'a str> {
        let local = self.ports.local.parameters().find(|&(key, _)| key == self.key);
        let name = local.and_then(|(key, text)| key_of(key, text)).filter(|own| !own.contains('}'));
        Some(name.or(self.blackboard_key())?.trim_start_matches(VARIABLE_MARK).trim())
    }

    fn note(self, asked: impl FnOnce() -> Type) {
        self.ports.asked.get_or_init(asked);
    }

    fn is_not(self, what: &str) -> Mismatch {
        let message = match self.blackboard_key() {
            Some(_) => format!(
                "`{}` is a variable or a blackboard key, which only an `Input`, an `Output`, a `Port` or a string can hold",
                self.text
            ),
            None => format!("`{}` is not {what}", self.text),
        };
        de::Error::custom(message)
    }

    /// Reads it as JSON, for values with parts.
    fn json<T>(self, read: impl FnOnce(Value) -> serde_json::Result<T>) -> Result<T, Mismatch> {
        let json = serde_json::from_str(self.text).map_err(|_| self.is_not("JSON").of(self.key))?;
        self.blame(read(json).map_err(de::Error::custom))
    }

    fn blame<T>(self, result: Result<T, Mismatch>) -> Result<T, Mismatch> {
        result.map_err(|mismatch| mismatch.of(self.key))
    }
}

impl IntoDeserializer<'_, Mismatch> for Text<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! parsed {
    ($($method:ident $visit:ident $what:literal $asked:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            self.note(|| $asked);
            let value = self.text.trim().to_ascii_lowercase().parse().map_err(|_| self.is_not($what));
            self.blame(value.and_then(|value| visitor.$visit(value)))
        }
    )*};
}

impl<'de> Deserializer<'de> for Text<'_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.blame(visitor.visit_str(self.text))
    }

    parsed! {
        deserialize_bool visit_bool "true or false" Type::truth();
        deserialize_i8 visit_i64 "a whole number" Type::Integer;
        deserialize_i16 visit_i64 "a whole number" Type::Integer;
        deserialize_i32 visit_i64 "a whole number" Type::Integer;
        deserialize_i64 visit_i64 "a whole number" Type::Integer;
        deserialize_i128 visit_i128 "a whole number" Type::Integer;
        deserialize_u8 visit_u64 "a whole number from 0" Type::Integer;
        deserialize_u16 visit_u64 "a whole number from 0" Type::Integer;
        deserialize_u32 visit_u64 "a whole number from 0" Type::Integer;
        deserialize_u64 visit_u64 "a whole number from 0" Type::Integer;
        deserialize_u128 visit_u128 "a whole number from 0" Type::Integer;
        deserialize_f32 visit_f32 "a number" Type::Number;
        deserialize_f64 visit_f64 "a number" Type::Number;
    }

    /// Groot writes a port that was left alone as an empty attribute.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.text.is_empty() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    /// A JSON array, or values between semicolons as BehaviorTree.CPP writes them.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.note(|| Type::List);
        if self.text.trim_start().starts_with('[') {
            return self.json(|json| json.deserialize_seq(visitor));
        }
        let items = self.text.split_terminator(';').map(|text| Text { text, ..self });
        self.blame(SeqDeserializer::new(items).deserialize_any(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.json(|json| json.deserialize_map(visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match serde_json::from_str::<Value>(self.text) {
            Ok(Value::Object(map)) => {
                match map.keys().find(|key| !fields.contains(&key.as_str())) {
                    Some(key) => self.blame(Err(de::Error::unknown_field(key, fields))),
                    None => self.json(|json| json.deserialize_struct(name, fields, visitor)),
                }
            }
            // A struct whose only field happens to be called `value`.
            _ if self.key == VALUE && fields.contains(&VALUE) => {
                visitor.visit_map(MapDeserializer::new([(VALUE, self)].into_iter()))
            }
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if name == "$port" {
            let entry = self
                .blackboard_key()
                .map_or(("$value", self), |text| ("$key", Text { text, ..self }));
            AsEnum(visitor).visit_map(MapDeserializer::new([entry].into_iter()))
        } else if name == "$input" || name == "$variable" {
            let (is_output, mut used) = (name == "$variable", self.ports.used.borrow_mut());
            if is_output {
                self.note(|| Type::Output);
            }
            let Some(variable) = self.variable() else {
                drop(used);
                return match is_output {
                    true => self.blame(Err(self.is_not("a variable, which is written in braces"))),
                    false => AsEnum(visitor)
                        .visit_map(MapDeserializer::new([("$value", self)].into_iter())),
                };
            };
            used.push(PortUse { variable: variable.into(), is_output });
            let named = serde_json::json!({"$name": variable});
            let json = if is_output { named } else { serde_json::json!({"$read": named}) };
            json.deserialize_enum(name, variants, visitor).map_err(de::Error::custom)
        } else if self.text.starts_with("{\"") {
            self.json(|json| json.deserialize_enum(name, variants, visitor))
        } else {
            self.note(|| Type::choice(variants));
            self.blame(visitor.visit_enum(self.text.trim().into_deserializer()))
        }
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

/// Hands a map of one entry to an enum's visitor.
pub(super) struct AsEnum<V>(pub V);

impl<'de, V: Visitor<'de>> Visitor<'de> for AsEnum<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<V::Value, M::Error> {
        self.0.visit_enum(MapAccessDeserializer::new(map))
    }
}
