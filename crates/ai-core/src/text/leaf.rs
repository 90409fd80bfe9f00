//! Conditions and actions as files name them.

use core::fmt;
use std::{
    string::{String, ToString},
    vec::Vec,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error, ser::SerializeMap};
use serde_json::Value;

/// The parameter that holds what a variant without named fields carries.
pub(super) const VALUE: &str = "value";

/// Stands before the name of a variable in a leaf that is to be written, to tell it from a key of the
/// game's blackboard. No file can hold it.
pub const VARIABLE_MARK: char = '\0';

/// The key in `value`, if that is `{key}`. `{=}` is the key that has the name of its `port`.
pub fn key_of<'a>(port: &'a str, value: &'a str) -> Option<&'a str> {
    let key = value.trim().strip_prefix('{')?.strip_suffix('}')?;
    Some(if key == "=" { port } else { key }).filter(|key| !key.is_empty() && !key.contains('"'))
}

/// A condition or an action of no particular game: a name and parameters, all text.
///
/// Read a file with `Leaf` for both types to draw, trace or verify it without its game.
/// It prints as a guard writes it: `GoTo(place=kitchen)`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leaf {
    name: String,
    /// Sorted, so that the order in a file does not matter.
    parameters: Vec<(String, String)>,
}

impl Leaf {
    /// A leaf with `parameters` as pairs of key and value.
    pub fn new(
        name: impl Into<String>,
        parameters: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let mut parameters: Vec<_> = parameters.into_iter().collect();
        parameters.sort();
        Self { name: name.into(), parameters }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its keys and values, sorted by key.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// A parameter's `value` as a guard writes it.
    #[doc(hidden)]
    pub fn quoted(value: &str) -> String {
        if is_identifier(value) {
            return value.into();
        }
        std::format!("'{}'", value.replace('\\', "\\\\").replace('\'', "\\'"))
    }

    /// The leaf for an enum variant in serde's usual JSON form.
    pub(super) fn from_json(value: Value) -> Option<Self> {
        let (name, payload) = match value {
            Value::Object(map) if map.len() == 1 => map.into_iter().next()?,
            Value::Object(_) | Value::Array(_) | Value::Null => return None,
            scalar => return Some(Self::new(text_of(scalar)?, [])),
        };
        let parameters: Vec<_> = match payload {
            Value::Object(fields) if !fields.keys().any(|key| key.starts_with('$')) => {
                fields.into_iter().collect()
            }
            other => std::vec![(VALUE.into(), other)],
        };
        Some(Self::new(name, parameters.into_iter().filter_map(|(k, v)| Some((k, text_of(v)?)))))
    }
}

/// A parameter's text: a string as it is, a port as files write it, and anything else as JSON.
fn text_of(mut value: Value) -> Option<String> {
    if let Some(Value::String(key)) = value.get("$key") {
        return Some(std::format!("{{{key}}}"));
    }
    if let Some(Value::String(name)) = value.get("$read").unwrap_or(&value).get("$name") {
        return Some(std::format!("{{{VARIABLE_MARK}{name}}}"));
    }
    match value.get_mut("$value").map(Value::take).unwrap_or(value) {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// Whether `text` can stand in a guard without quotes.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_char)
}

pub(super) fn is_name_char(c: char) -> bool {
    // Accents may be signs of their own.
    c.is_alphanumeric() || unicode_ident::is_xid_continue(c) || matches!(c, '_' | '.' | ':' | '-')
}

impl fmt::Display for Leaf {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        for (index, (key, value)) in self.parameters().enumerate() {
            out.write_str(if index == 0 { "(" } else { ", " })?;
            if key != VALUE || self.parameters.len() > 1 {
                write!(out, "{key}=")?;
            }
            out.write_str(&Self::quoted(value))?;
        }
        out.write_str(if self.parameters.is_empty() { "" } else { ")" })
    }
}

impl fmt::Debug for Leaf {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Leaf {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A binary format could not tell the two forms below apart.
        if !serializer.is_human_readable() {
            return (&self.name, &self.parameters).serialize(serializer);
        }
        if self.parameters.is_empty() {
            return serializer.serialize_str(&self.name);
        }
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry(
            &self.name,
            &self.parameters().collect::<std::collections::BTreeMap<_, _>>(),
        )?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Leaf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let (name, parameters): (String, Vec<_>) = Deserialize::deserialize(deserializer)?;
            return Ok(Self::new(name, parameters));
        }
        let expected =
            r#"expected a name such as "Walk", or an object such as {"Walk": {"to": 3}}"#;
        Self::from_json(Value::deserialize(deserializer)?).ok_or_else(|| D::Error::custom(expected))
    }
}

/// A parameter that a file gives either as a value or as `{key}`, an entry of the game's own
/// blackboard. The key has already been followed through every subtree's remapping.
///
/// For the brain's own variables, use an [`Input`](crate::data::Input) or an
/// [`Output`](crate::data::Output).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "$port")]
pub enum Port<T> {
    /// The value itself.
    #[serde(rename = "$value")]
    Value(T),
    /// The key, without its braces.
    #[serde(rename = "$key")]
    Key(String),
}
