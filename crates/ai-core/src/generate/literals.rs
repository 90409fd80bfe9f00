//! How the game's types, conditions and actions are spelt in generated code.

use alloc::{format, string::String};
use core::fmt::Debug;

use serde::Serialize;
use serde_json::Value;

use super::CannotGenerate;

/// One condition or action.
pub struct Spelling {
    /// An expression that gives it.
    pub value: String,
    /// Whether that is a constant.
    pub is_literal: bool,
    /// Its `Debug` text.
    pub text: String,
}

const PRIMITIVES: [&str; 15] = [
    "bool",
    "char",
    "u8",
    "u16",
    "u32",
    "u64",
    "usize",
    "i8",
    "i16",
    "i32",
    "i64",
    "isize",
    "()",
    "&'static str",
    "String",
];

impl Spelling {
    /// That of `leaf`, whose type the code calls `alias`.
    pub fn of<T: Debug + Serialize>(
        alias: &str,
        leaf: &T,
        may_be_literal: bool,
    ) -> Result<Self, CannotGenerate> {
        let (text, own_type) = (format!("{leaf:?}"), type_name::<T>());
        let unfit = |why| CannotGenerate(format!("{text:?} cannot be serialised: {why}"));
        let json = serde_json::to_string(leaf).map_err(unfit)?;
        let literal = match &*own_type {
            "String" => None,
            // The type of a file's own leaves prints as an enum would.
            _ if core::any::type_name::<T>().starts_with("ai_core::") => None,
            own if PRIMITIVES.contains(&own) => Some(text.clone()),
            own => serde_json::from_str(&json)
                .ok()
                .and_then(|json| literal(alias, own, (&text, &json))),
        };
        let literal = literal.filter(|_| may_be_literal || own_type.starts_with('&'));
        let is_literal = literal.is_some();
        Ok(Self {
            value: literal.unwrap_or_else(|| format!("from_json({json:?})")),
            is_literal,
            text,
        })
    }

    /// That of a leaf in a file.
    #[cfg(feature = "files")]
    pub fn of_file(alias: &str, own: &crate::text::format::Unbound, may_be_literal: bool) -> Self {
        let [parameters, local] =
            [&own.leaf, &own.local].map(|own| own.parameters().collect::<alloc::vec::Vec<_>>());
        let name = own.leaf.name();
        let is_literal = may_be_literal && parameters.is_empty() && is_variant(name);
        let local = if local == parameters { "None".into() } else { format!("Some(&{local:?})") };
        let is_checked = may_be_literal && is_variant(name);
        let pattern = if is_checked { format!("{alias}::{name} {{ .. }}") } else { "_".into() };
        let value = match is_literal {
            true => format!("{alias}::{name}"),
            false => format!(
                "from_file({name:?}, &{parameters:?}, {local}, |own| matches!(own, {pattern})) /* needs the feature `files` */"
            ),
        };
        Self { value, is_literal, text: format!("{own:?}") }
    }
}

/// The `Debug` `text` of a value as an expression, if that and its `json` agree that it is a variant or
/// a struct of nothing but numbers and truths.
fn literal(alias: &str, own_type: &str, (text, json): (&str, &Value)) -> Option<String> {
    let (name, fields) = text.split_at(text.find([' ', '(']).unwrap_or(text.len()));
    let is_plain = |word: &str| {
        let is_number = word.parse::<f64>().is_ok_and(f64::is_finite);
        is_number
            || ["", "true", "false"].contains(&word)
            || word.strip_suffix(':').is_some_and(is_name)
    };
    let inside = fields.strip_prefix(" { ").and_then(|own| own.strip_suffix(" }"));
    let inside = inside
        .or_else(|| fields.strip_prefix('(')?.strip_suffix(')'))
        .or(fields.is_empty().then_some(""))?;
    let letters = |own: &str| own.replace(['_', '-'], "").to_lowercase();
    let is_called = |stored: &String| letters(stored) == letters(name);
    match json {
        _ if !is_variant(name) || !inside.split([' ', ',']).all(is_plain) => None,
        Value::Object(_) if name == own_type && fields.starts_with(' ') => {
            Some(format!("{alias}{fields}"))
        }
        Value::Object(all) if all.len() == 1 && all.keys().all(is_called) => {
            Some(format!("{alias}::{text}"))
        }
        Value::String(stored) if is_called(stored) => Some(format!("{alias}::{text}")),
        _ => None,
    }
}

/// The name of `T` without its module.
pub fn type_name<T>() -> String {
    match core::any::type_name::<T>() {
        "&str" => "&'static str".into(),
        generic if generic.contains(['<', ',']) => generic.into(),
        path => path.rsplit("::").next().unwrap_or(path).into(),
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|own: char| own.is_ascii_alphabetic() || own == '_')
        && text.chars().all(|own| own.is_ascii_alphanumeric() || own == '_')
}

/// Every keyword but one begins with a small letter.
fn is_variant(text: &str) -> bool {
    is_name(text) && text.starts_with(char::is_uppercase) && text != "Self"
}

/// How the generated module reaches what the module round it knows by this `path`.
pub fn path(path: &str) -> Result<String, CannotGenerate> {
    let (first, steps) = (path.split("::").next(), path.strip_prefix("::").unwrap_or(path));
    if PRIMITIVES.contains(&path) {
        Ok(path.into())
    } else if !steps.split("::").all(is_name) {
        Err(CannotGenerate(format!(
            "{path:?} is not a plain path, such as `Fact` or `crate::ai::Fact`; give the type an alias, and name that"
        )))
    } else if let Some("" | "crate") = first {
        Ok(path.into())
    } else {
        Ok(format!("super::{}", path.strip_prefix("self::").unwrap_or(path)))
    }
}
